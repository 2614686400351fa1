import type { Square } from '../../games/grid.js';
import { type Board, DIRECTIONS, NOWHERE } from '../../games/stratego/board.js';

/** For one piece, by square: the points that it can expect from there, and the next step towards them. */
export class PotentialField {
  private readonly potentials: number[];
  private readonly dangers: number[];
  private readonly nextSteps: Square[];
  /** Squares whose potential has risen, but has yet to reach their neighbours. */
  private readonly queue: Square[] = [];

  /** `decays` is by square: the factor by which a gain shrinks in passing it, or 0 if it is closed. */
  constructor(
    private readonly board: Board,
    private readonly decays: readonly number[],
  ) {
    this.potentials = decays.slice().fill(0);
    this.dangers = this.potentials.slice();
    this.nextSteps = new Array<Square>(decays.length).fill(NOWHERE);
  }

  at(square: Square): number {
    return this.potentials[square] ?? 0;
  }

  stepFrom(square: Square): Square {
    return this.nextSteps[square] ?? NOWHERE;
  }

  endanger(square: Square, points: number): void {
    if (points > (this.dangers[square] ?? 0)) this.dangers[square] = points;
  }

  raise(square: Square, points: number, nextStep: Square = NOWHERE): void {
    if (points <= this.at(square) || this.decays[square] === 0) return;
    this.potentials[square] = points;
    this.nextSteps[square] = nextStep;
    this.queue.push(square);
  }

  /** Spreads every potential outwards. Each step shrinks it, and subtracts that square's danger. */
  spread(): void {
    const { board, queue } = this;
    for (const square of queue) {
      const left = (this.decays[square] ?? 0) * (this.at(square) - (this.dangers[square] ?? 0));
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const next = board.next(square, direction);
        if (next !== NOWHERE) this.raise(next, left, square);
      }
    }
  }
}
