import type { View } from '../games/game.js';
import type { RatedMove, StrikeChances } from '../players/analyst.js';
import { explainBackstab } from './backstab.js';
import { explainStratego, outcomeOfStrike } from './stratego.js';

/** What a review needs to know about one game, besides its analyst. */
interface Commentator<V extends View> {
  /** Why `played` was worse than `best`, in a player's words. `view` is the mover's, before the move. */
  explain(view: V, played: RatedMove, best: RatedMove): string;
  /** How a strike turned out for the striker. */
  outcomeOf?(ply: V['history'][number]): keyof StrikeChances | undefined;
}

const COMMENTATORS: Readonly<Record<string, Commentator<View>>> = {
  stratego: { explain: explainStratego, outcomeOf: outcomeOfStrike },
  backstab: { explain: explainBackstab },
};

export function commentatorOf(game: string): Commentator<View> {
  const commentator = COMMENTATORS[game];
  if (!commentator) throw new RangeError(`There is no review for ${game}.`);
  return commentator;
}
