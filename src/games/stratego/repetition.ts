/** The plies made so far, and the two repetition rules that read them. They use only facts that both sides know. */

import { fromOf, type MoveCode, toOf } from '../grid.js';
import type { Board } from './board.js';
import { type Cell, EMPTY, identityIn, sideIn } from './cell.js';

/** A ply that has been made, with what it takes to unmake it. */
export interface MadePly {
  readonly move: MoveCode;
  /** The piece that moved, as it was before. EMPTY for a pass. */
  readonly mover: Cell;
  /** What stood on the square that it moved to. */
  readonly target: Cell;
  /** Plies without a strike, up to and including this one. */
  readonly quiet: number;
  /** The mover's threats in an unbroken chase, up to and including this ply. */
  readonly threats: number;
  readonly before: MadePly;
}

/** Stands before the first ply, and before itself, so that the rules can look back with no test. */
export const NO_PLY = { move: 0, mover: EMPTY, target: EMPTY, quiet: 0, threats: 0, before: {} as MadePly };
NO_PLY.before = NO_PLY;

/** How many turns in a row a piece may cross one border. */
export const MAX_CROSSINGS = 3;

/** Whether the side to move has moved the same piece on its last turns, so that Two Squares may apply. */
export function movedOnePieceOnly(last: MadePly): boolean {
  const identity = identityIn(last.before.mover);
  for (let turn = 0, own = last.before; turn < MAX_CROSSINGS; turn++, own = own.before.before) {
    if (identityIn(own.mover) !== identity || own.mover === EMPTY) return false;
  }
  return true;
}

export function breaksTwoSquares(board: Board, last: MadePly, move: MoveCode): boolean {
  const identity = identityIn(board.at(fromOf(move)));
  if (identity !== identityIn(last.before.mover) || !movedOnePieceOnly(last)) return false;
  const line = lineOf(board, move);
  let low = Math.min(fromOf(move), toOf(move));
  let high = Math.max(fromOf(move), toOf(move));
  for (let turn = 0, own = last.before; turn < MAX_CROSSINGS; turn++, own = own.before.before) {
    const earlier = own.move;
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
export function chaseLength(board: Board, last: MadePly): number {
  const threats = last.before.threats;
  if (threats === 0 || last.target !== EMPTY || last.mover === EMPTY) return 0;
  return board.adjacent(toOf(last.before.move), fromOf(last.move)) ? threats : 0;
}

export function isThreat(board: Board, move: MoveCode): boolean {
  const to = toOf(move);
  return board.at(to) === EMPTY && board.touches(to, sideIn(board.at(fromOf(move))) ^ 1);
}

export function breaksMoreSquares(board: Board, last: MadePly, move: MoveCode): boolean {
  const previous = last.before.move;
  if (fromOf(move) === toOf(previous) && toOf(move) === fromOf(previous)) return false;
  const threats = chaseLength(board, last);
  // No piece leaves the board in a chase, so a position repeats when the moves since then cancel out.
  // The position before the first threat counts too, and so does one with the other side to move.
  let change = hashChange(board.at(fromOf(move)), move);
  for (let back = 0, ply = last; back < 2 * threats; back++, ply = ply.before) {
    change ^= hashChange(ply.mover, ply.move);
    if (change === 0) return isThreat(board, move);
  }
  return false;
}

function hashChange(mover: Cell, move: MoveCode): number {
  return zobristKey(mover, fromOf(move)) ^ zobristKey(mover, toOf(move));
}

/** For a piece on a square. Computed rather than looked up. */
function zobristKey(piece: Cell, square: number): number {
  const once = Math.imul((identityIn(piece) << 16) + square + 1, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}
