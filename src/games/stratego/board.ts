import { allSquares, codeOf, columnOf, rowOf, type Square, squareAt } from '../grid.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  kindIn,
  REVEALED,
  type Side,
  sideIn,
  UNKNOWN,
  withKind,
} from './cell.js';
import { MAX_KINDS, MOVEMENTS, oncePerVariant, SURVIVORS, type Variant } from './variant.js';

export const ATTACKER_SURVIVES = SURVIVORS.indexOf('attacker');
export const DEFENDER_SURVIVES = SURVIVORS.indexOf('defender');
const STILL = MOVEMENTS.indexOf('still');
const RUNS = MOVEMENTS.indexOf('run');

const OFFSETS = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
] as const;
export const DIRECTIONS = OFFSETS.length;
export const NOWHERE = -1;

/** A variant as the flat arrays that the inner loops read. */
class Lookups {
  /** At `square * DIRECTIONS + direction`: the next square, or NOWHERE at an edge or a lake. */
  readonly next: Int16Array;
  readonly rows: Uint8Array;
  /** By square: its bit in the mask of its row. */
  readonly bits: Int32Array;
  /** By kind: an index into MOVEMENTS. An unknown piece may be anything, so it runs. */
  readonly movements = new Uint8Array(UNKNOWN + 1).fill(RUNS);
  readonly goals = new Uint8Array(UNKNOWN + 1);
  /** At `attacker * MAX_KINDS + defender`: an index into SURVIVORS. */
  readonly survivors = new Uint8Array(MAX_KINDS * MAX_KINDS);

  constructor(variant: Variant) {
    const squares = allSquares(variant);
    this.rows = Uint8Array.from(squares, (square) => rowOf(variant, square));
    this.bits = Int32Array.from(squares, (square) => 1 << columnOf(variant, square));
    this.next = Int16Array.from(
      squares.flatMap((square) =>
        OFFSETS.map(([right, up]) => {
          const next = squareAt(variant, columnOf(variant, square) + right, rowOf(variant, square) + up);
          return next === undefined || variant.lakes.has(next) ? NOWHERE : next;
        }),
      ),
    );
    this.movements.set(variant.kinds.map(({ movement }) => MOVEMENTS.indexOf(movement)));
    this.goals.set(variant.kinds.map(({ goal }) => Number(goal)));
    variant.survivors.forEach((row, attacker) => {
      this.survivors.set(
        row.map((survivor) => SURVIVORS.indexOf(survivor)),
        attacker * MAX_KINDS,
      );
    });
  }
}

const lookupsOf = oncePerVariant((variant) => new Lookups(variant));

/**
 * The pieces and where they can go. Beside the cells it keeps a bit mask for each row and side, so
 * that listing moves takes time for each move found and none for a piece that is boxed in.
 */
export class Board {
  readonly lookups: Lookups;
  readonly width: number;
  private readonly height: number;
  private readonly cells: Int32Array;
  /** Squares that hold no lake and no piece of the side's own. */
  private readonly open: Int32Array;
  private readonly movers: Int32Array;
  private readonly runners: Int32Array;

  constructor(variant: Variant) {
    this.lookups = lookupsOf(variant);
    this.width = variant.width;
    this.height = variant.height;
    this.cells = new Int32Array(variant.width * variant.height);
    this.open = new Int32Array(this.maskIndex(2, 0));
    this.movers = this.open.slice();
    this.runners = this.open.slice();
    for (const square of allSquares(variant)) {
      if (variant.lakes.has(square)) continue;
      this.release(0, square);
      this.release(1, square);
    }
  }

  at(square: Square): Cell {
    return this.cells[square] ?? EMPTY;
  }

  /** Replaces whatever is on the square. */
  set(square: Square, cell: Cell): void {
    const old = this.at(square);
    if (old !== EMPTY) this.release(sideIn(old), square);
    if (cell !== EMPTY) this.occupy(cell, square);
    this.cells[square] = cell;
  }

  /** Gives the piece on the square a rank that both players know. */
  reveal(square: Square, kind: number): void {
    this.set(square, withKind(this.at(square), kind) | REVEALED);
  }

  isStill(cell: Cell): boolean {
    return this.lookups.movements[kindIn(cell)] === STILL;
  }

  canRun(cell: Cell): boolean {
    return this.lookups.movements[kindIn(cell)] === RUNS;
  }

  adjacent(one: Square, other: Square): boolean {
    const apart = Math.abs(one - other);
    return apart === this.width || (apart === 1 && this.lookups.rows[one] === this.lookups.rows[other]);
  }

  /** Whether a piece of that side stands next to the square. */
  touches(square: Square, side: Side): boolean {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = this.next(square, direction);
      if (next !== NOWHERE && belongsTo(this.at(next), side)) return true;
    }
    return false;
  }

  /** Writes the side's moves into `moves`, ignoring the repetition rules. Returns how many there are. */
  listMoves(side: Side, scoutStrike: boolean, moves: Uint16Array): number {
    const { open, width } = this;
    let count = 0;
    for (let row = 0; row < this.height; row++) {
      const index = this.maskIndex(side, row);
      const movers = this.movers[index] ?? 0;
      if (movers === 0) continue;
      const up = movers & (open[index + 1] ?? 0);
      const down = movers & (open[index - 1] ?? 0);
      const left = movers & ((open[index] ?? 0) << 1);
      const right = movers & ((open[index] ?? 0) >> 1);
      const free = up | down | left | right;
      for (let rest = free; rest !== 0; rest &= rest - 1) {
        const column = lowestBit(rest);
        const from = row * width + column;
        const stay = codeOf(from, from);
        // Writing all four steps and counting only the legal ones is faster than four branches.
        moves[count] = stay + width;
        count += (up >> column) & 1;
        moves[count] = stay - width;
        count += (down >> column) & 1;
        moves[count] = stay - 1;
        count += (left >> column) & 1;
        moves[count] = stay + 1;
        count += (right >> column) & 1;
      }
      for (let runners = free & (this.runners[index] ?? 0); runners !== 0; runners &= runners - 1) {
        count = this.listRuns(row * width + lowestBit(runners), side, scoutStrike, moves, count);
      }
    }
    return count;
  }

  /** The same, for the strikes alone. A search wants only these in most of its positions. */
  listStrikes(side: Side, scoutStrike: boolean, moves: Uint16Array): number {
    let count = 0;
    for (let row = 0; row < this.height; row++) {
      const index = this.maskIndex(side, row);
      const enemies = this.enemiesIn(side, row);
      const beside =
        this.enemiesIn(side, row + 1) | this.enemiesIn(side, row - 1) | (enemies << 1) | (enemies >> 1);
      const runners = scoutStrike ? (this.runners[index] ?? 0) & this.besideOpen(index) : 0;
      for (let rest = ((this.movers[index] ?? 0) & beside) | runners; rest !== 0; rest &= rest - 1) {
        const from = row * this.width + lowestBit(rest);
        const runs = (runners & rest & -rest) !== 0;
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          let to = this.next(from, direction);
          while (runs && to !== NOWHERE && this.at(to) === EMPTY) to = this.next(to, direction);
          if (to !== NOWHERE && belongsTo(this.at(to), side ^ 1)) moves[count++] = codeOf(from, to);
        }
      }
    }
    return count;
  }

  /** Whether the side has any move, ignoring the repetition rules. */
  canMove(side: Side): boolean {
    for (let index = this.maskIndex(side, 0); index < this.maskIndex(side, this.height); index++)
      if ((this.movers[index] ?? 0) & this.besideOpen(index)) return true;
    return false;
  }

  /** The squares of a mask's row from which its side has room to move. */
  private besideOpen(index: number): number {
    const here = this.open[index] ?? 0;
    return (this.open[index + 1] ?? 0) | (this.open[index - 1] ?? 0) | (here << 1) | (here >> 1);
  }

  private enemiesIn(side: Side, row: number): number {
    return (this.open[this.maskIndex(side, row)] ?? 0) & ~(this.open[this.maskIndex(side ^ 1, row)] ?? 0);
  }

  private listRuns(from: Square, side: Side, mayStrike: boolean, moves: Uint16Array, start: number): number {
    let count = start;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const first = this.next(from, direction);
      if (first === NOWHERE || this.at(first) !== EMPTY) continue;
      for (let to = this.next(first, direction); to !== NOWHERE; to = this.next(to, direction)) {
        const cell = this.at(to);
        if (cell === EMPTY || (mayStrike && sideIn(cell) !== side)) moves[count++] = codeOf(from, to);
        if (cell !== EMPTY) break;
      }
    }
    return count;
  }

  /** NOWHERE at an edge or a lake. */
  next(square: Square, direction: number): Square {
    return this.lookups.next[square * DIRECTIONS + direction] ?? NOWHERE;
  }

  /** An all-blocked row lies below and above each side's masks, so that the edges need no test. */
  private maskIndex(side: Side, row: number): number {
    return side * (this.height + 1) + row + 1;
  }

  private occupy(cell: Cell, square: Square): void {
    const index = this.maskIndex(sideIn(cell), this.lookups.rows[square] ?? 0);
    const bit = this.lookups.bits[square] ?? 0;
    this.open[index] = (this.open[index] ?? 0) & ~bit;
    if (!this.isStill(cell)) this.movers[index] = (this.movers[index] ?? 0) | bit;
    if (this.canRun(cell)) this.runners[index] = (this.runners[index] ?? 0) | bit;
  }

  private release(side: Side, square: Square): void {
    const index = this.maskIndex(side, this.lookups.rows[square] ?? 0);
    const bit = this.lookups.bits[square] ?? 0;
    this.open[index] = (this.open[index] ?? 0) | bit;
    this.movers[index] = (this.movers[index] ?? 0) & ~bit;
    this.runners[index] = (this.runners[index] ?? 0) & ~bit;
  }
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}
