/** What stands on a square, as one integer: kind, side, what the enemy has seen of it, and identity. */
import type { Color } from '../../base/color.js';
import { MAX_KINDS } from './variant.js';

export type Cell = number;

/** A colour as an index: 0 for Red, 1 for Blue. */
export type Side = number;

export const EMPTY: Cell = 0;

/** The kind of a piece whose rank the holder of the position does not know. */
export const UNKNOWN = MAX_KINDS;

const KIND_BITS = 0b11111;
const SIDE_SHIFT = 5;
const PRESENT = 1 << 6;
export const MOVED = 1 << 7;
/** It has moved more than one square at a time. */
export const RAN = 1 << 8;
export const REVEALED = 1 << 9;
const IDENTITY_SHIFT = 10;

/** `identity` tells a piece from all others without giving its rank away. It is the square where it started. */
export function makeCell(color: Color, kind: number, identity: number): Cell {
  return (identity << IDENTITY_SHIFT) | PRESENT | (sideOf(color) << SIDE_SHIFT) | kind;
}

export function sideOf(color: Color): Side {
  return color === 'red' ? 0 : 1;
}

export function colorOf(side: Side): Color {
  return side === 0 ? 'red' : 'blue';
}

export function kindIn(cell: Cell): number {
  return cell & KIND_BITS;
}

export function sideIn(cell: Cell): Side {
  return (cell >> SIDE_SHIFT) & 1;
}

export function identityIn(cell: Cell): number {
  return cell >> IDENTITY_SHIFT;
}

export function belongsTo(cell: Cell, side: Side): boolean {
  return cell !== EMPTY && sideIn(cell) === side;
}

export function withKind(cell: Cell, kind: number): Cell {
  return (cell & ~KIND_BITS) | kind;
}

export function withIdentity(cell: Cell, identity: number): Cell {
  return (cell & ((1 << IDENTITY_SHIFT) - 1)) | (identity << IDENTITY_SHIFT);
}
