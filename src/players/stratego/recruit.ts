/** A player that looks no move ahead: it marches its pieces at whatever seems worth striking. */
import type { Random } from '../../base/random.js';
import { type Move, neighborsOf, type Square } from '../../games/grid.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { best } from '../best.js';
import type { Player } from '../player.js';
import { Glance } from './glance.js';
import { deploy } from './setup-generator.js';

const MEMORY_PLIES = 30;
/** After this many plies without a strike it starts to accept bad odds, so that every game ends. */
const PATIENCE_PLIES = 30;
/** The odds, from -1 to 1, below which it leaves a piece alone while it is patient. */
const WORST_ODDS = -0.5;

/** Scores are in squares of distance: a strike is worth a long march. */
const STRIKE_SCORE = 30;
const ADVANCE_SCORE = 20;
const WHIM_SCORE = 2;

export function recruit(random: Random): Player<StrategoView> {
  return {
    setUp: ({ variant, color }) => deploy(variant, color, random),
    move(view) {
      const charge = new Charge(view);
      // Impatience also shakes it out of a chase that leads nowhere.
      const whim = WHIM_SCORE + ADVANCE_SCORE * Math.min(2, charge.impatience);
      return best(view.moves, (move) => charge.score(move) + random() * whim);
    },
  };
}

class Charge {
  readonly impatience: number;
  private readonly glance: Glance;
  private readonly marches = new Map<number, number[]>();

  constructor(private readonly view: StrategoView) {
    this.impatience = Math.max(0, view.quietPlies / PATIENCE_PLIES - 1);
    this.glance = new Glance(view, MEMORY_PLIES);
  }

  score({ from, to }: Move): number {
    const { glance } = this;
    const kind = glance.kindOn(from) ?? 0;
    if (glance.pieces[to])
      return this.isWorthStriking(kind, to) ? STRIKE_SCORE + glance.odds(kind, to) : -STRIKE_SCORE;
    const distances = this.march(kind);
    const distance = (square: Square) => distances[square] ?? Infinity;
    const nearest = Math.min(...neighborsOf(this.view.variant, from).map(distance));
    return distance(to) <= nearest && nearest < Infinity ? Math.max(1, ADVANCE_SCORE - distance(to)) : 0;
  }

  /** How far each empty square is from a piece that this kind should strike. */
  private march(kind: number): number[] {
    const { glance } = this;
    const distances =
      this.marches.get(kind) ??
      glance.march(glance.enemies.filter((square) => this.isWorthStriking(kind, square)));
    this.marches.set(kind, distances);
    return distances;
  }

  private isWorthStriking(kind: number, square: Square): boolean {
    const { glance } = this;
    const couldBeGoal = !glance.pieces[square]?.moved && glance.kindOn(square) === undefined;
    return couldBeGoal || glance.odds(kind, square) >= WORST_ODDS - this.impatience / 2;
  }
}
