import { COLOR_NAMES } from '../../base/color.js';
import { counted } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import { type Folders, findFolders } from '../../store/folders.js';
import { listGames, type SavedGame } from '../../store/records.js';
import { readScoreboard, type ScoreRow } from '../../store/scoreboard.js';
import { inColumns } from '../print.js';

export function savedGames(folders: Folders): SavedGame[] {
  return listGames(GAMES, folders);
}

export function games({ json }: { readonly json?: boolean }): void {
  const folders = findFolders();
  const saved = savedGames(folders);
  const scoreboard = readScoreboard(folders);
  if (json) {
    const rows = saved.map(({ path, ending, ...game }) => ({
      record: path,
      ...game,
      winner: ending?.winner ?? null,
      reason: ending?.reason ?? null,
    }));
    console.log(JSON.stringify({ games: rows, scoreboard }));
    return;
  }
  const list = inColumns(saved.map((game) => [...describeSavedGame(game), game.path]));
  console.log(
    [...(list.length > 0 ? list : ['No game is saved yet.']), '', ...describeScoreboard(scoreboard)].join(
      '\n',
    ),
  );
}

export function describeScoreboard(standings: readonly ScoreRow[]): string[] {
  if (standings.length === 0) return ['The scoreboard is empty.'];
  const rows = standings.map((each) => [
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
  return [when, COLOR_NAMES[color], `${game.game} ${variant}`, counted(plies, 'ply'), standingOf(game)];
}

function standingOf({ ending, color, finished }: SavedGame): string {
  if (!ending) return 'unfinished';
  const result = ending.winner ? `${ending.winner === color ? 'won' : 'lost'} (${ending.reason})` : 'drawn';
  return finished ? result : `${result}, unconfirmed`;
}
