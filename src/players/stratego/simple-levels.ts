import { maxBy } from '../../base/numbers.js';
import { pick, type Random } from '../../base/random.js';
import type { Setup } from '../../games/game.js';
import { type Move, neighborsOf, type Square } from '../../games/grid.js';
import { shuffledSetup } from '../../games/stratego/setup.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Player } from '../player.js';
import { Glance } from './remembered-board.js';
import { deploy } from './setup-generator.js';

/** Picks uniformly among the legal moves. */
export function randomPlayer(random: Random): Player<StrategoView> {
  const chooseBlindly = (moves: readonly Move[]): Move => {
    const move = pick(moves, random);
    if (!move) throw new RangeError('There is no move to choose.');
    return move;
  };
  return {
    setUp: ({ variant, color }) => shuffledSetup(variant, color, random),
    move: ({ moves }) => chooseBlindly(moves),
    chooseBlindly,
  };
}

/** A player that tries to lose: it leaves its goal in the open, and throws its pieces at stronger ones. */

/** Scores are in squares of distance. */
const GIVEAWAY_STRIKE_SCORE = 100;
const FAR = 20;

export function giveaway(random: Random): Player<StrategoView> {
  return {
    setUp: (view) => exposed(view, random),
    move(view) {
      const glance = new Glance(view, Infinity);
      const marches = new Map<number, number[]>();
      return maxBy(view.moves, ({ from, to }) => {
        const kind = glance.kindOn(from) ?? 0;
        if (glance.pieces[to])
          return -GIVEAWAY_STRIKE_SCORE * (glance.odds(kind, to) + glance.goalChance(to));
        const distances =
          marches.get(kind) ?? glance.march(glance.enemies.filter((square) => glance.odds(kind, square) < 0));
        marches.set(kind, distances);
        return 2 * random() + 1 - Math.min(FAR, distances[to] ?? FAR) / 2;
      });
    },
  };
}

function exposed({ variant, color }: StrategoView, random: Random): Setup {
  const { pieces } = shuffledSetup(variant, color, random);
  const home = variant.homes[color];
  const isOpen = (square: Square) =>
    neighborsOf(variant, square).some((next) => !home.includes(next) && !variant.lakes.has(next));
  const goal = maxBy(pieces, ({ kind }) => Number(kindOf(variant, kind).goal));
  const front = maxBy(home, (square) => Number(isOpen(square)) + random());
  return {
    pieces: pieces.map((piece) => {
      if (piece === goal) return { ...piece, square: front };
      return piece.square === front ? { ...piece, square: goal.square } : piece;
    }),
  };
}

/** A player that looks no move ahead: it marches its pieces at whatever seems worth striking. */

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
      return maxBy(view.moves, (move) => charge.score(move) + random() * whim);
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
