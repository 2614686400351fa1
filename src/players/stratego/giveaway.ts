/** A player that tries to lose: it leaves its goal in the open, and throws its pieces at stronger ones. */
import type { Random } from '../../base/random.js';
import type { Setup } from '../../games/game.js';
import { neighborsOf, type Square } from '../../games/grid.js';
import { shuffledSetup } from '../../games/stratego/setup.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { best } from '../best.js';
import type { Player } from '../player.js';
import { Glance } from './glance.js';

/** Scores are in squares of distance. */
const STRIKE_SCORE = 100;
const FAR = 20;

export function giveaway(random: Random): Player<StrategoView> {
  return {
    setUp: (view) => exposed(view, random),
    move(view) {
      const glance = new Glance(view, Infinity);
      const marches = new Map<number, number[]>();
      return best(view.moves, ({ from, to }) => {
        const kind = glance.kindOn(from) ?? 0;
        if (glance.pieces[to]) return -STRIKE_SCORE * (glance.odds(kind, to) + glance.goalChance(to));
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
  const goal = best(pieces, ({ kind }) => Number(kindOf(variant, kind).goal));
  const front = best(home, (square) => Number(isOpen(square)) + random());
  return {
    pieces: pieces.map((piece) => {
      if (piece === goal) return { ...piece, square: front };
      return piece.square === front ? { ...piece, square: goal.square } : piece;
    }),
  };
}
