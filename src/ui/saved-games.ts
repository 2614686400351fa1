/** Saved games and scores, as lines of text and as menus. */

import { COLOR_NAMES } from '../base/color.js';
import { counted, inColumns } from '../base/text.js';
import { listGames, type SavedGame } from '../store/saved-games.js';
import type { ScoreRow } from '../store/scoreboard.js';
import type { Context } from './context.js';
import { chooseOrWarn } from './widgets/dialogs.js';
import type { MenuItem } from './widgets/menu.js';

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

export function chooseSavedGame(
  { tui }: Context,
  title: string,
  games: readonly SavedGame[],
  pick: (game: SavedGame) => void,
): void {
  const rows = games.map((game) => {
    const [label = '', ...rest] = describeSavedGame(game);
    return { label, note: rest.join(', '), pick: () => pick(game) };
  });
  chooseOrWarn(tui, title, rows, `There is no saved game to ${title.toLowerCase()}.`);
}

export function resumeItem(context: Context, resume: (game: SavedGame) => void): MenuItem {
  const unfinished = (): SavedGame[] => listGames(context.folders).filter((game) => !game.finished);
  return {
    label: 'Resume a Game...',
    command: 'resume',
    run: () => chooseSavedGame(context, 'Resume', unfinished(), resume),
  };
}
