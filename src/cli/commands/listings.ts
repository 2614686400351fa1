/** The commands that only print what they find. */

import { describeSavedGame, describeScoreboard } from '../../app/flows/saved-games.js';
import type { Invocation } from '../../app/invocation.js';
import { loadSettings, namedPort, type SettingsOptions } from '../../app/plan.js';
import { describeInFile } from '../../base/failure.js';
import { inColumns, printable } from '../../base/text.js';
import { listPorts } from '../../lines/ports.js';
import { listRecords, type SavedGame } from '../../store/saved-games.js';
import { scoreboardOf } from '../../store/scoreboard.js';

export async function ports({ print }: Invocation, { json }: { readonly json?: boolean }): Promise<void> {
  const found = await listPorts();
  if (json) print(JSON.stringify(found));
  else if (found.length > 0) print(table(found.map(({ path, description }) => [path, description])));
  else print('No serial port was found. Plug in an adapter, or try: stratego --against recruit');
}

export function config(
  { folders, print }: Invocation,
  options: SettingsOptions & { readonly json?: boolean },
): void {
  const settings = loadSettings(options, folders);
  const { prefs, macros, sources } = settings;
  const port = namedPort(options, settings) ?? null;
  if (options.json) {
    const { config, data } = folders;
    print(JSON.stringify({ ...prefs, port, macros, sources, folders: { config, data } }));
    return;
  }
  const values = Object.entries({ ...prefs, port: port ?? '(chosen on the start screen)' });
  print(`Prefs, from ${sources.prefs}`);
  print(
    table(
      values.map(([name, value]) => [
        '',
        name,
        `${value}${name in options ? ` (from ${flagOf(name)})` : ''}`,
      ]),
    ),
  );
  print(`\nMacros, from ${sources.macros}`);
  print(table(macros.map((macro, index) => ['', `F${index + 1}`, macro])));
  print('\nFolders');
  print(
    table([
      ['', 'config', folders.config],
      ['', 'data', folders.data],
    ]),
  );
}

function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

export function games({ folders, print, stdout }: Invocation, { json }: { readonly json?: boolean }): void {
  const { games: saved, damaged } = listRecords(folders);
  const scoreboard = scoreboardOf(saved, folders);
  if (json) {
    const rows = saved.map(({ path, ending, standing, ...game }) => ({
      record: path,
      ...withFriendAsOpponent(game),
      winner: ending?.winner ?? null,
      reason: ending?.reason ?? null,
      standing: standing ?? null,
    }));
    const faults = damaged.map(({ path, problem }) => ({
      record: path,
      line: problem.line ?? null,
      reason: problem.reason,
    }));
    print(JSON.stringify({ games: rows, scoreboard: scoreboard.map(withFriendAsOpponent), damaged: faults }));
    return;
  }
  const list = saved.length > 0 ? describeAll(saved, stdout.columns || Infinity) : ['No game is saved yet.'];
  const faults = damaged.map(({ path, problem }) => printable(`Damaged: ${describeInFile(problem, path)}`));
  print([...list, ...faults, '', ...describeScoreboard(scoreboard)].join('\n'));
}

/** `friend` lets a script tell a person called marshal from the computer. */
function withFriendAsOpponent({ friend, ...others }: Pick<SavedGame, 'opponent' | 'friend'>): object {
  return friend ? { ...others, opponent: friend, friend: true } : others;
}

/** A path that would wrap in the window gets a line of its own. */
function describeAll(saved: readonly SavedGame[], columns: number): string[] {
  const rows = inColumns(saved.map((game) => [...describeSavedGame(game), game.path]));
  if (rows.every((row) => row.length <= columns)) return rows;
  const paths = saved.map(({ path }) => `  ${printable(path)}`);
  return inColumns(saved.map(describeSavedGame)).flatMap((row, index) => [row, paths[index] ?? '']);
}

function table(rows: readonly (readonly string[])[]): string {
  return inColumns(rows).join('\n');
}
