import { allSquares, distancesFrom, neighborsOf, type Square } from '../../games/grid.js';
import { colorOf, type Side } from '../../games/stratego/cell.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { oncePerVariant, type Variant } from '../../games/stratego/variant.js';

const NO_SQUARES: readonly Square[] = [];
const FAR = 255;

/** Neighbours and walking distances on the empty board, computed once for a variant. */
export class Terrain {
  readonly size: number;
  readonly land: readonly Square[];
  private readonly neighbors: readonly (readonly Square[])[];
  private readonly rings: readonly (readonly Square[])[];
  private readonly steps: Uint8ClampedArray;
  private readonly advances: readonly (readonly number[])[];

  static readonly of = oncePerVariant((variant) => new Terrain(variant));

  private constructor(variant: Variant) {
    const squares = allSquares(variant);
    const isLand = (square: Square) => !variant.lakes.has(square);
    this.size = squares.length;
    this.land = squares.filter(isLand);
    this.neighbors = squares.map((square) => neighborsOf(variant, square).filter(isLand));
    this.steps = new Uint8ClampedArray(this.size ** 2);
    for (const square of squares)
      this.steps.set(distancesFrom(variant, [square], isLand), square * this.size);
    this.rings = squares.map((square) => this.land.filter((other) => this.distance(square, other) === 2));
    const length = variant.sides === 'top-bottom' ? variant.height : variant.width;
    this.advances = [0, 1].map((side) =>
      squares.map((square) => advanceOf(variant, colorOf(side), square) / (length - 1)),
    );
  }

  /** From 0 on a side's back row to 1 on the enemy's. */
  advance(side: Side, square: Square): number {
    return this.advances[side]?.[square] ?? 0;
  }

  beside(square: Square): readonly Square[] {
    return this.neighbors[square] ?? NO_SQUARES;
  }

  twoStepsFrom(square: Square): readonly Square[] {
    return this.rings[square] ?? NO_SQUARES;
  }

  distance(one: Square, other: Square): number {
    return this.steps[one * this.size + other] ?? FAR;
  }
}
