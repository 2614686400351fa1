import { total } from '../../base/numbers.js';
import { codeOf, columnOf, fromOf, type Grid, type MoveCode, rowOf, type Square, toOf } from '../grid.js';

export const GRID: Grid = { width: 7, height: 7 };
export const SQUARES = GRID.width * GRID.height;

/** This many jumps in a row, with no piece cloned, end the game. */
export const MAX_JUMPS = 100;

/** What a square holds. The sides are 0 and 1, so that `side ^ 1` is the other. 3 is a barrier. */
export const RED = 0;
export const BLUE = 1;
export const EMPTY = 2;

/** In king's moves. */
export function distance(a: Square, b: Square): number {
  return Math.max(Math.abs(columnOf(GRID, a) - columnOf(GRID, b)), Math.abs(rowOf(GRID, a) - rowOf(GRID, b)));
}

const ALL = Array.from({ length: SQUARES }, (_, square) => square);
const ring = (radius: number): Square[][] => ALL.map((a) => ALL.filter((b) => distance(a, b) === radius));
const NEIGHBORS = ring(1);
const JUMP_TARGETS = ring(2);

export function neighbors(square: Square): readonly Square[] {
  return NEIGHBORS[square] ?? [];
}

/** A board and the side to move. It never changes: a move gives a new one. */
export class Position {
  /** By side. */
  readonly counts: readonly [number, number];

  constructor(
    readonly cells: Uint8Array,
    readonly side: number,
    readonly jumps = 0,
  ) {
    this.counts = [countIn(cells, RED), countIn(cells, BLUE)];
  }

  /** How many more pieces the side to move has. */
  get lead(): number {
    return (this.counts[0] - this.counts[1]) * (this.side === RED ? 1 : -1);
  }

  get isOver(): boolean {
    return this.counts.includes(0) || this.jumps >= MAX_JUMPS || !(this.canMove(RED) || this.canMove(BLUE));
  }

  canMove(side: number): boolean {
    const { cells } = this;
    const isOwn = (square: Square): boolean => cells[square] === side;
    return ALL.some(
      (to) => cells[to] === EMPTY && (neighbors(to).some(isOwn) || JUMP_TARGETS[to]?.some(isOwn)),
    );
  }

  /** Clones onto one square are all the same move, so only one is listed unless `everyClone` is set. */
  moves(everyClone = false): MoveCode[] {
    const { cells, side } = this;
    const moves: MoveCode[] = [];
    for (let to = 0; to < SQUARES; to++) {
      if (cells[to] !== EMPTY) continue;
      for (const from of neighbors(to)) {
        if (cells[from] !== side) continue;
        moves.push(codeOf(from, to));
        if (!everyClone) break;
      }
      for (const from of JUMP_TARGETS[to] ?? []) if (cells[from] === side) moves.push(codeOf(from, to));
    }
    return moves;
  }

  /** How many pieces the side to move would flip by landing here. */
  flipsAt(to: Square): number {
    let flips = 0;
    for (const square of neighbors(to)) if (this.cells[square] === (this.side ^ 1)) flips++;
    return flips;
  }

  after(move: MoveCode): Position {
    const { side } = this;
    const to = toOf(move);
    const cells = this.cells.slice();
    cells[to] = side;
    if (isJump(move)) cells[fromOf(move)] = EMPTY;
    for (const square of neighbors(to)) if (cells[square] === (side ^ 1)) cells[square] = side;
    return new Position(cells, side ^ 1, isJump(move) ? this.jumps + 1 : 0);
  }

  afterPass(): Position {
    return new Position(this.cells, this.side ^ 1, this.jumps);
  }
}

export function countIn(cells: Uint8Array, content: number): number {
  let count = 0;
  for (let square = 0; square < SQUARES; square++) if (cells[square] === content) count++;
  return count;
}

const JUMPS = new Uint8Array(codeOf(SQUARES, 0));
for (const from of ALL) for (const to of JUMP_TARGETS[from] ?? []) JUMPS[codeOf(from, to)] = 1;

export function isJump(move: MoveCode): boolean {
  return JUMPS[move] === 1;
}

/** The number of move sequences of this length. A forced pass is a move; a finished game has none. */
export function perft(position: Position, depth: number): number {
  if (depth === 0) return 1;
  if (position.isOver) return 0;
  const moves = position.moves();
  if (depth === 1) return Math.max(1, moves.length);
  if (moves.length === 0) return perft(position.afterPass(), depth - 1);
  return total(moves.map((move) => perft(position.after(move), depth - 1)));
}
