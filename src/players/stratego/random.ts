import { pick, type Random } from '../../base/random.js';
import type { Move } from '../../games/grid.js';
import { shuffledSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Player } from '../player.js';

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
