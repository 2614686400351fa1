import type { Move, Square } from './grid.js';

/** A move as one integer, for search. */
export type MoveCode = number;

const SQUARE_BITS = 8;
const SQUARE_MASK = (1 << SQUARE_BITS) - 1;

export function codeOf(from: Square, to: Square): MoveCode {
  return (from << SQUARE_BITS) | to;
}

export function fromOf(code: MoveCode): Square {
  return code >> SQUARE_BITS;
}

export function toOf(code: MoveCode): Square {
  return code & SQUARE_MASK;
}

export function moveOf(code: MoveCode): Move {
  return { from: fromOf(code), to: toOf(code) };
}
