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

/** A board and the side to move, cheap to change and to change back. */
export class Position {
  /** By side. */
  readonly counts: [number, number];

  constructor(
    readonly cells: Uint8Array,
    public side: number,
    public jumps = 0,
  ) {
    const count = (owner: number): number => cells.filter((cell) => cell === owner).length;
    this.counts = [count(RED), count(BLUE)];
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

  /** Returns what `unmake` needs: the old count of jumps, above 8 bits that mark the flipped neighbours. */
  make(move: MoveCode): number {
    const { cells, side } = this;
    const to = toOf(move);
    let undo = this.jumps << 8;
    let flips = 0;
    neighbors(to).forEach((square, bit) => {
      if (cells[square] !== (side ^ 1)) return;
      cells[square] = side;
      undo |= 1 << bit;
      flips++;
    });
    cells[to] = side;
    if (isJump(move)) cells[fromOf(move)] = EMPTY;
    this.jumps = isJump(move) ? this.jumps + 1 : 0;
    this.addCounts(side, isJump(move) ? flips : flips + 1, -flips);
    this.pass();
    return undo;
  }

  unmake(move: MoveCode, undo: number): void {
    this.pass();
    const { cells, side } = this;
    let flips = 0;
    neighbors(toOf(move)).forEach((square, bit) => {
      if (!(undo & (1 << bit))) return;
      cells[square] = side ^ 1;
      flips++;
    });
    cells[toOf(move)] = EMPTY;
    cells[fromOf(move)] = side;
    this.jumps = undo >> 8;
    this.addCounts(side, isJump(move) ? -flips : -flips - 1, flips);
  }

  /** A second call undoes it. */
  pass(): void {
    this.side ^= 1;
  }

  private addCounts(side: number, own: number, other: number): void {
    this.counts[0] += side === RED ? own : other;
    this.counts[1] += side === RED ? other : own;
  }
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
  if (moves.length === 0) {
    position.pass();
    const count = perft(position, depth - 1);
    position.pass();
    return count;
  }
  let count = 0;
  for (const move of moves) {
    const undo = position.make(move);
    count += perft(position, depth - 1);
    position.unmake(move, undo);
  }
  return count;
}
