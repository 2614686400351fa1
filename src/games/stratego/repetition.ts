/** The stack of plies, and the two repetition rules that read it. They use only facts that both sides know. */

import { fromOf, type MoveCode, toOf } from '../grid.js';
import type { Board } from './board.js';
import { type Cell, EMPTY, identityIn, sideIn } from './cell.js';

const MOVE = 0;
const MOVER = 1;
const TARGET = 2;
const QUIET = 3;
const THREATS = 4;
const FIELDS = 5;

/** Blank plies before the first, so that the rules can look three turns back with no test. */
const BLANK_PLIES = 6;
const FIRST_CAPACITY_PLIES = 256;

/** The plies so far, with what it takes to unmake them. `back` counts from 1, the latest. */
export class PlyStack {
  private words = new Int32Array(FIRST_CAPACITY_PLIES * FIELDS);
  private end = BLANK_PLIES * FIELDS;

  get length(): number {
    return this.end / FIELDS - BLANK_PLIES;
  }

  push(move: MoveCode, mover: Cell, target: Cell, quiet: number, threats: number): void {
    if (this.end === this.words.length) this.grow();
    const { words, end } = this;
    words[end + MOVE] = move;
    words[end + MOVER] = mover;
    words[end + TARGET] = target;
    words[end + QUIET] = quiet;
    words[end + THREATS] = threats;
    this.end = end + FIELDS;
  }

  pop(): void {
    this.end -= FIELDS;
  }

  move(back: number): MoveCode {
    return this.read(back, MOVE);
  }

  /** The piece that moved, as it was before. */
  mover(back: number): Cell {
    return this.read(back, MOVER);
  }

  /** What stood on the square that it moved to. */
  target(back: number): Cell {
    return this.read(back, TARGET);
  }

  /** Plies without a strike, up to and including that one. */
  quiet(back: number): number {
    return this.read(back, QUIET);
  }

  /** The mover's threats in an unbroken chase, up to and including that ply. */
  threats(back: number): number {
    return this.read(back, THREATS);
  }

  private read(back: number, field: number): number {
    return this.words[this.end - back * FIELDS + field] ?? 0;
  }

  private grow(): void {
    const words = new Int32Array(this.words.length * 2);
    words.set(this.words);
    this.words = words;
  }
}

/** How many turns in a row a piece may cross one border. */
export const MAX_CROSSINGS = 3;

/** Whether the side to move has moved the same piece on its last turns, so that Two Squares may apply. */
export function movedOnePieceOnly(stack: PlyStack): boolean {
  const identity = identityIn(stack.mover(2));
  for (let turn = MAX_CROSSINGS; turn > 0; turn--) {
    const mover = stack.mover(2 * turn);
    if (identityIn(mover) !== identity || mover === EMPTY) return false;
  }
  return true;
}

export function breaksTwoSquares(board: Board, stack: PlyStack, move: MoveCode): boolean {
  const identity = identityIn(board.at(fromOf(move)));
  if (identity !== identityIn(stack.mover(2)) || !movedOnePieceOnly(stack)) return false;
  const line = lineOf(board, move);
  let low = Math.min(fromOf(move), toOf(move));
  let high = Math.max(fromOf(move), toOf(move));
  for (let turn = 1; turn <= MAX_CROSSINGS; turn++) {
    const earlier = stack.move(2 * turn);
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
export function chaseLength(board: Board, stack: PlyStack): number {
  const threats = stack.threats(2);
  if (threats === 0 || stack.target(1) !== EMPTY || stack.mover(1) === EMPTY) return 0;
  return board.adjacent(toOf(stack.move(2)), fromOf(stack.move(1))) ? threats : 0;
}

export function isThreat(board: Board, move: MoveCode): boolean {
  const to = toOf(move);
  return board.at(to) === EMPTY && board.touches(to, sideIn(board.at(fromOf(move))) ^ 1);
}

export function breaksMoreSquares(board: Board, stack: PlyStack, move: MoveCode): boolean {
  const previous = stack.move(2);
  if (fromOf(move) === toOf(previous) && toOf(move) === fromOf(previous)) return false;
  const threats = chaseLength(board, stack);
  // No piece leaves the board in a chase, so a position repeats when the moves since then cancel out.
  // The position before the first threat counts too, and so does one with the other side to move.
  let change = hashChange(board.at(fromOf(move)), move);
  for (let back = 1; back <= 2 * threats; back++) {
    change ^= hashChange(stack.mover(back), stack.move(back));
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
