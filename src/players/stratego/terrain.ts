import { allSquares, distancesFrom, neighborsOf, type Square } from '../../games/grid.js';
import type { Variant } from '../../games/stratego/variant.js';

const NO_SQUARES: readonly Square[] = [];
const FAR = 255;

/** Neighbours and walking distances on the empty board, computed once for a game. */
export class Terrain {
  readonly size: number;
  readonly land: readonly Square[];
  private readonly neighbors: readonly (readonly Square[])[];
  private readonly rings: readonly (readonly Square[])[];
  private readonly steps: Uint8Array;

  constructor(variant: Variant) {
    const squares = allSquares(variant);
    const isLand = (square: Square) => !variant.lakes.has(square);
    this.size = squares.length;
    this.land = squares.filter(isLand);
    this.neighbors = squares.map((square) => neighborsOf(variant, square).filter(isLand));
    this.steps = Uint8Array.from(
      squares.flatMap((square) => distancesFrom(variant, [square], isLand)),
      (steps) => Math.min(steps, FAR),
    );
    this.rings = squares.map((square) => this.land.filter((other) => this.distance(square, other) === 2));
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
