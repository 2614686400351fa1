import type { Square } from '../../games/grid.js';
import { type Board, DIRECTIONS, NOWHERE } from '../../games/stratego/board.js';
import { MAX_SQUARES } from '../../games/stratego/variant.js';
import { zeros } from './network.js';

/**
 * A ring of the squares whose potential has risen, but has yet to reach their neighbours, and a mark for each
 * of them. A field is spread before the next is begun, so all can share these.
 */
const QUEUE = new Uint8Array(MAX_SQUARES);
const QUEUED = new Uint8Array(MAX_SQUARES);

/** For one piece, by square: the points that it can expect from there. */
export class PotentialField {
  private readonly potentials: number[];
  private readonly dangers: number[];
  private added = 0;

  /** `decays` is by square: the factor by which a gain shrinks in passing it, or 0 if it is closed. */
  constructor(
    private readonly board: Board,
    private readonly decays: readonly number[],
  ) {
    this.potentials = zeros(decays.length);
    this.dangers = zeros(decays.length);
  }

  at(square: Square): number {
    return this.potentials[square] ?? 0;
  }

  /** The next step towards the gain. NOWHERE once it is at hand. */
  stepFrom(square: Square): Square {
    for (let direction = 0; direction < DIRECTIONS && this.at(square) > 0; direction++) {
      const next = this.board.next(square, direction);
      if (next !== NOWHERE && this.passedOnBy(next) === this.at(square)) return next;
    }
    return NOWHERE;
  }

  endanger(square: Square, points: number): void {
    if (points > (this.dangers[square] ?? 0)) this.dangers[square] = points;
  }

  raise(square: Square, points: number): void {
    if (points <= (this.potentials[square] ?? 0) || this.decays[square] === 0) return;
    this.potentials[square] = points;
    if (QUEUED[square]) return;
    QUEUED[square] = 1;
    QUEUE[this.added++ % MAX_SQUARES] = square;
  }

  /** Spreads every potential outwards. */
  spread(): void {
    const { next } = this.board.lookups;
    for (let done = 0; done < this.added; done++) {
      const square = QUEUE[done % MAX_SQUARES] ?? 0;
      const left = this.passedOnBy(square);
      QUEUED[square] = 0;
      for (let index = square * DIRECTIONS; index < (square + 1) * DIRECTIONS; index++) {
        const neighbor = next[index] ?? NOWHERE;
        if (neighbor !== NOWHERE) this.raise(neighbor, left);
      }
    }
  }

  /** Each step shrinks a potential, and subtracts that square's danger. */
  private passedOnBy(square: Square): number {
    return (this.decays[square] ?? 0) * (this.at(square) - (this.dangers[square] ?? 0));
  }
}
