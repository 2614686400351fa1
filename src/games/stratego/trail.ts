import type { MoveCode } from '../move-code.js';
import type { Cell } from './cell.js';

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
export class Trail {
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
