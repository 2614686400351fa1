/** The two rules against repeating moves. Both rest on public facts only, so the seats agree on them. */

import { fromOf, type MoveCode, toOf } from '../move-code.js';
import type { Board } from './board.js';
import { type Cell, EMPTY, identityIn, sideIn } from './cell.js';
import type { Trail } from './trail.js';

/** How many turns in a row a piece may cross one border. */
export const MAX_CROSSINGS = 3;

/** Whether the side to move has used one piece for so long that Two Squares may apply. */
export function isShuttling(trail: Trail): boolean {
  const identity = identityIn(trail.mover(2));
  for (let turn = MAX_CROSSINGS; turn > 0; turn--) {
    const mover = trail.mover(2 * turn);
    if (identityIn(mover) !== identity || mover === EMPTY) return false;
  }
  return true;
}

export function breaksTwoSquares(board: Board, trail: Trail, move: MoveCode): boolean {
  const identity = identityIn(board.at(fromOf(move)));
  if (identity !== identityIn(trail.mover(2)) || !isShuttling(trail)) return false;
  const line = lineOf(board, move);
  let low = Math.min(fromOf(move), toOf(move));
  let high = Math.max(fromOf(move), toOf(move));
  for (let turn = 1; turn <= MAX_CROSSINGS; turn++) {
    const earlier = trail.move(2 * turn);
    if (lineOf(board, earlier) !== line) return false;
    low = Math.max(low, Math.min(fromOf(earlier), toOf(earlier)));
    high = Math.min(high, Math.max(fromOf(earlier), toOf(earlier)));
  }
  return low < high;
}

/** A number for the row or the column that a move follows. */
function lineOf(board: Board, move: MoveCode): number {
  const from = fromOf(move);
  const along = Math.abs(from - toOf(move)) < board.width;
  return along ? (board.lookups.rows[from] ?? 0) : -1 - (from % board.width);
}

/** How many threats in a row the side to move has made, if the enemy has just evaded the last. */
export function chaseLength(board: Board, trail: Trail): number {
  const threats = trail.threats(2);
  if (threats === 0 || trail.target(1) !== EMPTY || trail.mover(1) === EMPTY) return 0;
  return board.adjacent(toOf(trail.move(2)), fromOf(trail.move(1))) ? threats : 0;
}

export function isThreat(board: Board, move: MoveCode): boolean {
  const to = toOf(move);
  return board.at(to) === EMPTY && board.touches(to, sideIn(board.at(fromOf(move))) ^ 1);
}

export function breaksMoreSquares(board: Board, trail: Trail, move: MoveCode): boolean {
  const previous = trail.move(2);
  if (fromOf(move) === toOf(previous) && toOf(move) === fromOf(previous)) return false;
  const threats = chaseLength(board, trail);
  // No piece leaves the board in a chase, so a position is back when the moves since cancel out.
  // The one before the first threat counts too, and so does one with the other side to move.
  let change = changeBy(board.at(fromOf(move)), move);
  for (let back = 1; back <= 2 * threats; back++) {
    change ^= changeBy(trail.mover(back), trail.move(back));
    if (change === 0) return isThreat(board, move);
  }
  return false;
}

function changeBy(mover: Cell, move: MoveCode): number {
  return keyOf(mover, fromOf(move)) ^ keyOf(mover, toOf(move));
}

/** A Zobrist key for a piece on a square, computed rather than looked up. */
function keyOf(piece: Cell, square: number): number {
  const once = Math.imul((identityIn(piece) << 16) + square + 1, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}
