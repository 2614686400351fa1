/**
 * How strong the levels are. docs/players.md gives the results.
 *
 *   npx tsx bench/strength.ts ladder GAMES THINK_MS
 *   UCC_REFEREE=PATH npx tsx bench/strength.ts OPPONENT GAMES [LOG_FOLDER]
 *
 * OPPONENT is an executable that takes no arguments, which is all that the UCC referee can run.
 * Build first: the games are played by `dist`.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeScore, scoreOf } from '../src/players/fastplay/tally.js';
import { LEVELS } from '../src/players/player.js';

const STRATEGO = fileURLToPath(new URL('../bin/stratego.js', import.meta.url));
const THINK_MS = 40;
const MAX_TURNS = 1000;
/** The referee's own 2 seconds are too few for Java to start on a busy machine. */
const TIMEOUT_SECONDS = 10;

type Result = 'win' | 'draw' | 'loss' | 'void';

function ladder(games: string, thinkMs: string): void {
  for (const [index, level] of LEVELS.slice(1).entries()) {
    const pair = [level, LEVELS[index] ?? ''];
    const options = ['--games', games, '--think', thinkMs, '--rules', 'tournament', '--json'];
    const output = execFileSync(process.execPath, [STRATEGO, 'fastplay', ...pair, ...options], {
      encoding: 'utf8',
    });
    const { wins, draws, score } = JSON.parse(output);
    console.log(`${pair.join(' against ')}: +${wins[0]} =${draws} -${wins[1]}, ${makeScore(score)}`);
  }
}

/** A game that the opponent ends by a crash, a hang or an illegal move is void. One that we end so is lost. */
function resultOf(log: string, ourColor: string): Result | undefined {
  const [, color, verdict = ''] = /(RED|BLUE|BOTH|NONE) ([A-Z_]+) \d+ \d+ \d+\s*$/.exec(log) ?? [];
  if (!color) return undefined;
  // A player that exits on surrendering breaks the referee's pipe, which then spoils the last line.
  const [, surrendered] = /^\d+ (RED|BLU): SURRENDER OK/m.exec(log) ?? [];
  if (surrendered) return ourColor.startsWith(surrendered) ? 'loss' : 'win';
  if (verdict.startsWith('DRAW')) return 'draw';
  if (verdict === 'VICTORY') return color === ourColor ? 'win' : 'loss';
  return color === ourColor ? 'loss' : 'void';
}

/** Games that the folder already holds are not played again, so a run can be stopped and taken up. */
function match(referee: string, opponent: string, games: number, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const bot = join(folder, 'marshal');
  const script = `#!/bin/sh\nexec "${process.execPath}" "${STRATEGO}" bot marshal --think ${THINK_MS} 2>>"$0.errors"\n`;
  writeFileSync(bot, script, { mode: 0o755 });
  const counts: Record<Result, number> = { win: 0, draw: 0, loss: 0, void: 0 };
  for (let game = 1; game <= games; game++) {
    const [color, seats] = game % 2 === 1 ? ['RED', [bot, opponent]] : ['BLUE', [opponent, bot]];
    const log = join(folder, `${game}.log`);
    const logged = () => (existsSync(log) ? resultOf(readFileSync(log, 'latin1'), color) : undefined);
    const options = ['-m', String(MAX_TURNS), '-T', String(TIMEOUT_SECONDS), '-o', log];
    if (!logged()) spawnSync(referee, [...options, ...seats], { stdio: 'ignore' });
    const result = logged();
    if (!result) throw new Error(`The referee left no result in ${log}.`);
    counts[result]++;
  }
  const { win, draw, loss } = counts;
  console.log(`marshal against ${opponent}: +${win} =${draw} -${loss}, ${counts.void} void. Logs: ${folder}`);
  console.log(`Void games left out: ${makeScore(scoreOf(win, draw, games - counts.void))}`);
  console.log(`Void games as losses: ${makeScore(scoreOf(win, draw, games))}`);
}

const [subject, games = '100', last] = process.argv.slice(2);
const referee = process.env.UCC_REFEREE;
if (subject === 'ladder') {
  ladder(games, last ?? '5');
} else if (subject && referee) {
  match(
    referee,
    resolve(subject),
    Number(games),
    resolve(last ?? mkdtempSync(join(tmpdir(), 'stratego-strength-'))),
  );
} else {
  console.error('Give "ladder GAMES THINK_MS", or set UCC_REFEREE and give "OPPONENT GAMES [LOG_FOLDER]".');
  process.exitCode = 2;
}
