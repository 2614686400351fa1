import { printable } from '../../base/text.js';
import { findFolders } from '../../store/folders.js';
import type { SavedGame } from '../../store/saved-games.js';
import { listGames } from '../../store/saved-games.js';
import { readScoreboard } from '../../store/scoreboard.js';
import { inColumns } from '../print.js';
import { describeSavedGame, describeScoreboard } from '../wording.js';

export function games({ json }: { readonly json?: boolean }): void {
  const folders = findFolders();
  const saved = listGames(folders);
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
  const list = saved.length > 0 ? describeAll(saved) : ['No game is saved yet.'];
  console.log([...list, '', ...describeScoreboard(scoreboard)].join('\n'));
}

/** A path that would wrap in the window gets a line of its own. */
function describeAll(saved: readonly SavedGame[]): string[] {
  const rows = inColumns(saved.map((game) => [...describeSavedGame(game), game.path]));
  if (rows.every((row) => row.length <= (process.stdout.columns || Infinity))) return rows;
  const paths = saved.map(({ path }) => `  ${printable(path)}`);
  return inColumns(saved.map(describeSavedGame)).flatMap((row, index) => [row, paths[index] ?? '']);
}
