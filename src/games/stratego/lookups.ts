import { allSquares, columnOf, rowOf, squareAt } from '../grid.js';
import { UNKNOWN } from './cell.js';
import { MAX_KINDS, MOVEMENTS, SURVIVORS, type Variant } from './variant.js';

export const STILL = MOVEMENTS.indexOf('still');
export const RUNS = MOVEMENTS.indexOf('run');
export const ATTACKER_SURVIVES = SURVIVORS.indexOf('attacker');
export const DEFENDER_SURVIVES = SURVIVORS.indexOf('defender');

const OFFSETS = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
] as const;
export const DIRECTIONS = OFFSETS.length;
export const NOWHERE = -1;

/** A variant as the flat arrays that the inner loops read. */
export class Lookups {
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

const known = new WeakMap<Variant, Lookups>();

export function lookupsOf(variant: Variant): Lookups {
  const lookups = known.get(variant) ?? new Lookups(variant);
  known.set(variant, lookups);
  return lookups;
}
