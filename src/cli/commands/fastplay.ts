import { randomInt } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { byColor, opposite } from '../../base/color.js';
import { Failure } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import { commitmentTo, digestOf } from '../../match/digest.js';
import { type Entry, type Header, ID_BYTES, SALT_BYTES } from '../../match/entry.js';
import { makeEntry, makeSecret } from '../../match/entry-text.js';
import { makePreamble, makeSettlement } from '../../match/record.js';
import { DEFAULT_MAX_PLIES, runFastplay } from '../../players/fastplay/fastplay.js';
import { type Played, seatsIn } from '../../players/fastplay/schedule.js';
import { describeTotals, Tally, type Totals } from '../../players/fastplay/tally.js';
import { findFolders } from '../../store/folders.js';
import { listPlugins } from '../../store/plugins.js';
import { fileTrouble } from '../../store/text-file.js';
import { onExit } from '../exit.js';
import type { ComputerOptions, GameOptions } from '../options/common.js';
import { chooseRuleset } from '../options/ruleset.js';
import { checkPlayer } from '../wiring/hire.js';

export interface FastplayArguments extends GameOptions, ComputerOptions {
  readonly games: number;
  readonly nodes?: number;
  readonly maxPlies?: number;
  readonly jobs?: number;
  readonly records?: string;
  readonly json?: boolean;
}

const BAR_CHARS = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const MAX_NAME_CHARS = 24;

export async function fastplay(a: string, b: string, options: FastplayArguments): Promise<void> {
  const { games, nodes, jobs, records, maxPlies = DEFAULT_MAX_PLIES, seed = randomInt(2 ** 31) } = options;
  const folders = findFolders();
  const ruleset = chooseRuleset(options, folders, { players: [a, b] });
  const terms = { thinkMs: options.think, nodes, seed, plugins: listPlugins(ruleset.game, folders) };
  const names = [checkPlayer(a, ruleset, folders), checkPlayer(b, ruleset, folders)] as const;
  const onGame = records === undefined ? undefined : recorder(records, names, ruleset, maxPlies, games);

  let latest = new Tally(names).totals;
  const draw = () => process.stderr.write(`${CLEAR_LINE}${progressBar(latest, games)}`);
  const redrawing = process.stderr.isTTY ? setInterval(draw, REDRAW_MS) : undefined;
  const stop = new AbortController();
  const finish = () => {
    stop.abort();
    clearInterval(redrawing);
    if (redrawing) process.stderr.write(CLEAR_LINE);
  };
  const print = () =>
    console.log(options.json ? JSON.stringify({ ...latest, seed }) : describeTotals(latest).join('\n'));
  const callOff = onExit(() => {
    finish();
    print();
  });
  const onProgress = (totals: Totals) => {
    latest = totals;
  };
  try {
    await runFastplay({
      ...terms,
      a,
      b,
      games,
      ruleset,
      maxPlies,
      jobs,
      onGame,
      onProgress,
      signal: stop.signal,
    });
    if (!stop.signal.aborted) print();
  } finally {
    callOff();
    finish();
  }
}

function progressBar({ games, wins, draws }: Totals, planned: number): string {
  const bar = '#'.repeat(Math.floor((BAR_CHARS * games) / planned)).padEnd(BAR_CHARS, '.');
  return `[${bar}] ${games}/${planned}  +${wins[0]} -${wins[1]} =${draws}`;
}

/** Saves each game as NUMBER-RED-BLUE.game, and never over another. */
function recorder(
  folder: string,
  names: readonly [string, string],
  ruleset: Ruleset<View>,
  maxPlies: number,
  games: number,
): (played: Played) => void {
  const save = (path: string, action: () => void) => {
    try {
      action();
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === 'EEXIST';
      const trouble = taken ? 'a file of that name is in the way' : fileTrouble(error);
      throw new Failure(`Cannot save records to ${path}: ${trouble}.`, 'Give --records another folder.');
    }
  };
  save(folder, () => mkdirSync(folder, { recursive: true }));
  return (played) => {
    const lines = recordOf(played, ruleset, maxPlies);
    const { red, blue } = byColor((color) =>
      names[seatsIn(played.index)[color]].replace(/\W+/g, '_').slice(-MAX_NAME_CHARS),
    );
    const number = String(played.index + 1).padStart(String(games).length, '0');
    const path = join(folder, `${number}-${red}-${blue}.game`);
    if (lines) save(path, () => writeFileSync(path, `${lines.join('\n')}\n`, { flag: 'wx' }));
  };
}

/** The game as Red's seat would have recorded it. A game that never began has no record. */
function recordOf(played: Played, ruleset: Ruleset<View>, maxPlies: number): string[] | undefined {
  const { armies, steps, plies, ending } = played;
  if (!armies) return undefined;
  // Nothing is kept secret here, so the salt need not be either.
  const salt = '00'.repeat(SALT_BYTES);
  const header: Header = {
    game: ruleset.game.name,
    id: digestOf(JSON.stringify(played), ID_BYTES),
    color: 'red',
    dialect: 'modern',
    terms: ruleset.terms,
    maxPlies,
    salt,
    setup: { pieces: armies.red },
  };
  const forfeiter = ending.reason === 'concede' && ending.winner ? [opposite(ending.winner)] : [];
  const entries: Entry[] = [
    { type: 'commit', digest: commitmentTo(armies.blue, salt, 'blue', header) },
    { type: 'squares', squares: armies.blue.map(({ square }) => square).sort((x, y) => x - y) },
    ...steps.map((step): Entry => ({ type: 'step', step })),
    ...forfeiter.map((color): Entry => ({ type: 'concede', color })),
    { type: 'reveal' },
    { type: 'proof', salt, pieces: armies.blue },
  ];
  return [
    ...makePreamble(header),
    makeSecret(ruleset.grid, header),
    ...entries.map((entry) => makeEntry(ruleset, entry)),
    makeSettlement({ variant: ruleset.name, plies, ending }),
  ];
}
