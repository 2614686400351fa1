import { counted } from '../base/text.js';
import { COLOR_NAMES } from '../games/color.js';
import { stratego } from '../games/stratego/game.js';
import { findFolders } from '../store/folders.js';
import { listGames, type SavedGame } from '../store/records.js';
import { printColumns } from './print.js';

export function games({ json }: { readonly json?: boolean }): void {
  const saved = listGames(stratego, findFolders());
  if (json) {
    const rows = saved.map(({ path, ending, ...game }) => ({
      record: path,
      ...game,
      winner: ending?.winner ?? null,
      reason: ending?.reason ?? null,
    }));
    console.log(JSON.stringify({ games: rows }));
  } else if (saved.length === 0) {
    console.log('No game is saved yet.');
  } else {
    printColumns(saved.map((game) => [...describeGame(game), game.path]));
  }
}

/** When, as whom, what, how long and how it stands. */
export function describeGame(game: SavedGame): string[] {
  const { date, color, variant, plies } = game;
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  const when = local.toISOString().slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' ');
  return [when, COLOR_NAMES[color], variant, counted(plies, 'ply'), standingOf(game)];
}

function standingOf({ ending, color, finished }: SavedGame): string {
  if (!ending) return 'unfinished';
  const result = ending.winner ? `${ending.winner === color ? 'won' : 'lost'} (${ending.reason})` : 'drawn';
  return finished ? result : `${result}, unconfirmed`;
}
