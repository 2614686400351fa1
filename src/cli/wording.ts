/** Saved games and scores in words, for the commands and the screens alike. */

import { COLOR_NAMES } from '../base/color.js';
import { counted } from '../base/text.js';
import type { SavedGame } from '../store/saved-games.js';
import type { ScoreRow } from '../store/scoreboard.js';
import { inColumns } from './print.js';

export function describeScoreboard(scores: readonly ScoreRow[]): string[] {
  if (scores.length === 0) return ['The scoreboard is empty.'];
  const rows = scores.map((each) => [
    each.game,
    each.variant,
    each.player,
    each.opponent,
    each.wins,
    each.losses,
    each.draws,
  ]);
  return inColumns([['Game', 'Variant', 'Player', 'Opponent', 'Won', 'Lost', 'Drawn'], ...rows]);
}

/** When, as whom, what, how long and how it stands. */
export function describeSavedGame(game: SavedGame): string[] {
  const { date, color, variant, plies } = game;
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  const when = local.toISOString().slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' ');
  return [when, COLOR_NAMES[color], `${game.game} ${variant}`, counted(plies, 'ply'), describeProgress(game)];
}

function describeProgress({ ending, color, finished }: SavedGame): string {
  if (!ending) return 'unfinished';
  const result = ending.winner ? `${ending.winner === color ? 'won' : 'lost'} (${ending.reason})` : 'drawn';
  return finished ? result : `${result}, unconfirmed`;
}
