/** A player that looks no move ahead: it marches its pieces at whatever seems worth striking. */
import type { Random } from '../base/random.js';
import { opposite } from '../games/color.js';
import { distancesFrom, type Move, neighborsOf, type Square } from '../games/grid.js';
import { fullArmy, kindOf, survivorOf, total } from '../games/stratego/variant.js';
import type { Piece, StrategoView } from '../games/stratego/view.js';
import { best } from './best.js';
import { deploy } from './deployment.js';
import type { Player } from './player.js';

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
      const plan = new Plan(view);
      // Impatience also shakes it out of a chase that leads nowhere.
      const whim = WHIM_SCORE + ADVANCE_SCORE * Math.min(2, plan.impatience);
      return best(view.moves, (move) => plan.score(move) + random() * whim);
    },
  };
}

class Plan {
  readonly impatience: number;
  /** By kind: the enemy pieces that are on the board unseen. */
  private readonly unseen: number[];
  private readonly marches = new Map<number, number[]>();

  constructor(private readonly view: StrategoView) {
    const enemy = opposite(view.color);
    this.impatience = Math.max(0, view.quietPlies / PATIENCE_PLIES - 1);
    this.unseen = fullArmy(view.variant, enemy).map((count, kind) => count - (view.lost[enemy][kind] ?? 0));
    for (const piece of view.pieces) {
      if (piece?.color === enemy && 'kind' in piece)
        this.unseen[piece.kind] = (this.unseen[piece.kind] ?? 0) - 1;
    }
  }

  score({ from, to }: Move): number {
    const { pieces, variant } = this.view;
    const mover = pieces[from];
    const kind = mover && 'kind' in mover ? mover.kind : 0;
    const target = pieces[to];
    if (target)
      return this.isWorthStriking(kind, target) ? STRIKE_SCORE + this.odds(kind, target) : -STRIKE_SCORE;
    const distances = this.march(kind);
    const distance = (square: Square) => distances[square] ?? Infinity;
    const nearest = Math.min(...neighborsOf(variant, from).map(distance));
    return distance(to) <= nearest && nearest < Infinity ? Math.max(1, ADVANCE_SCORE - distance(to)) : 0;
  }

  /** How far each empty square is from a piece that this kind should strike. */
  private march(kind: number): number[] {
    const { pieces, variant, color } = this.view;
    const planned = this.marches.get(kind);
    if (planned) return planned;
    const targets = pieces.flatMap((piece, square) =>
      piece && piece.color !== color && this.isWorthStriking(kind, piece) ? [square] : [],
    );
    const distances = distancesFrom(
      variant,
      targets,
      (square) => !pieces[square] && !variant.lakes.has(square),
    );
    this.marches.set(kind, distances);
    return distances;
  }

  private isWorthStriking(kind: number, target: Piece): boolean {
    const couldBeGoal = !target.moved && !('kind' in target);
    return couldBeGoal || this.odds(kind, target) >= WORST_ODDS - this.impatience / 2;
  }

  /** The chance of winning the strike, less the chance of losing it. */
  private odds(kind: number, target: Piece): number {
    const { variant } = this.view;
    const outcome = (other: number) =>
      ({ attacker: 1, neither: 0, defender: -1 })[survivorOf(variant, kind, other)];
    if ('kind' in target) return outcome(target.kind);
    const candidates = this.unseen.map((count, other) =>
      target.moved && kindOf(variant, other).movement === 'still' ? 0 : count,
    );
    return total(candidates.map((count, other) => count * outcome(other))) / Math.max(1, total(candidates));
  }
}
