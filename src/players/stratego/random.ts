import { pick, type Random } from '../../base/random.js';
import { shuffledSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { best } from '../best.js';
import type { Player } from '../player.js';

/** Picks uniformly among the legal moves. */
export function randomPlayer(random: Random): Player<StrategoView> {
  return {
    setUp: ({ variant, color }) => shuffledSetup(variant, color, random),
    move: ({ moves }) => pick(moves, random) ?? best(moves, random),
  };
}
