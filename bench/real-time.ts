/** The 2400-baud rows again, between two real processes on a cable of paced ptys, by the wall clock. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { seededRandom } from '../src/base/random.js';
import { Cable, startProcess } from '../test/support/cable.js';
import { type Conditions, Path } from '../test/support/simulation-path.js';
import { percent, seeds, sum, table } from './figures.js';
import { MOVE_CHARS, NOISY_LINES, OUTAGE_MS } from './pace.js';

const BAUD = 2400;
const GAMES = Number(process.env.REAL_TIME_GAMES ?? 5);
const MEASURED = NOISY_LINES.slice(0, 2);
const LINES_BEFORE_OUTAGE = 60;
const PROGRAM = fileURLToPath(new URL('../bin/stratego.js', import.meta.url));

/** The rows run side by side, because a game spends nearly all its time waiting for the line. */
export async function benchRealTime(): Promise<string[]> {
  const [waitMs, clean, ...noisy] = await Promise.all([
    recoveryMs(),
    msPerPly({}),
    ...MEASURED.map(([, noise]) => msPerPly(noise)),
  ]);
  return table([
    ['Measure', `${BAUD} baud`],
    ['Time a ply, clean', `${clean.toFixed(1)} ms`],
    ...MEASURED.map(([name], index) => [`Pace kept, ${name}`, percent(clean / noisy[index])]),
    [`First move after a ${OUTAGE_MS / 1000} s outage, one game`, `${(waitMs / 1000).toFixed(1)} s`],
  ]);
}

/** A game runs from the moment that both programs have sent a packet until both records are finished. */
async function msPerPly(noise: Conditions): Promise<number> {
  const games: { ms: number; plies: number }[] = [];
  for (const seed of seeds(GAMES)) {
    const path = new Path(seededRandom(seed));
    const firstAt: Record<string, number> = {};
    const { plies, endedAt } = await play(seed, (bytes, from) => {
      if (bytes.length > 1) firstAt[from] ??= Date.now();
      return Buffer.concat(path.carry(bytes, 0, noise).map((arrival) => arrival.bytes));
    });
    games.push({ ms: endedAt - Math.max(firstAt.a, firstAt.b), plies });
  }
  return sum(games.map(({ ms }) => ms)) / sum(games.map(({ plies }) => plies));
}

/** Play has gone on once each side has sent a move's line that was never sent before. */
async function recoveryMs(): Promise<number> {
  const seen = new Set<string>();
  const movedAt: Record<string, number> = {};
  let endsAt = Infinity;
  await play(1, (bytes, from) => {
    const [line, now] = [String(bytes), performance.now()];
    if (seen.size === LINES_BEFORE_OUTAGE) endsAt = Math.min(endsAt, now + OUTAGE_MS);
    if (now >= endsAt && bytes.length === MOVE_CHARS && !seen.has(line)) movedAt[from] ??= now;
    seen.add(line);
    return now < endsAt && endsAt < Infinity ? new Uint8Array() : bytes;
  });
  return Math.max(movedAt.a, movedAt.b) - endsAt;
}

async function play(seed: number, filter: Cable['filter']): Promise<{ plies: number; endedAt: number }> {
  const cable = new Cable({ baud: BAUD, filter });
  const homes = mkdtempSync(join(tmpdir(), 'stratego-bench-'));
  const seat = async (color: string, port: string, playerSeed: number) => {
    const options = `--headless --player recruit --seed ${playerSeed} --color ${color} --baud ${BAUD}`;
    const { stdout, stderr, code } = await startProcess(
      process.execPath,
      [PROGRAM, ...options.split(' '), '--port', port],
      { env: { STRATEGO_HOME: join(homes, color) } },
    ).exited;
    if (code !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  try {
    const [red, blue] = await Promise.all([
      seat('red', cable.a, 2 * seed),
      seat('blue', cable.b, 2 * seed + 1),
    ]);
    if (red.position !== blue.position) throw new Error('The seats disagree');
    return {
      plies: red.plies,
      endedAt: Math.max(...[red, blue].map(({ record }) => statSync(record).mtimeMs)),
    };
  } finally {
    cable.close();
    rmSync(homes, { recursive: true });
  }
}
