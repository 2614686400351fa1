/** A real server process, and 1,000 TLS clients in this one. docs/lobby.md gives the method. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { byColor } from '../src/base/color.js';
import { orFail } from '../src/base/failure.js';
import { pick, seededRandom } from '../src/base/random.js';
import { openingOf } from '../src/games/game.js';
import { stratego } from '../src/games/stratego/game.js';
import { shuffledSetup } from '../src/games/stratego/setup.js';
import { ServerConnection } from '../src/lobby/client/server-connection.js';
import { Accounts } from '../src/lobby/db/accounts.js';
import { Database } from '../src/lobby/db/database.js';
import { conditionsOf } from '../src/lobby/protocol/shapes.js';
import { tlsEndpoint } from '../src/lobby/transport/tls.js';
import { findFolders } from '../src/store/folders.js';
import { loadVariant } from '../src/store/variants.js';
import { table } from './figures.js';

const GAMES = 500;
const SECONDS = 30;
/** Games set up side by side. */
const BATCH = 25;
const TICKS_PER_SECOND = 100;
const PROGRAM = fileURLToPath(new URL('../bin/stratego.js', import.meta.url));

export async function benchLobby(): Promise<string[]> {
  if (process.platform !== 'linux') return ["Skipped: it reads the server's memory and CPU time from /proc."];
  const home = mkdtempSync(join(tmpdir(), 'stratego-bench-'));
  const ruleset = loadVariant(stratego, 'classic', findFolders(home));
  const tokens = enrol(join(home, 'lobby.db'));
  const env = { ...process.env, STRATEGO_HOME: home };
  const server = spawn(process.execPath, [PROGRAM, 'serve', '--listen', '0'], {
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const clients = [];
  try {
    const [, port] = /127\.0\.0\.1:(\d+)/.exec(String(await once(server.stdout, 'data')));
    const endpoint = tlsEndpoint({ host: '127.0.0.1', port: Number(port) });
    const enter = async (token) => logIn(await endpoint.connect(), token);
    const games = [];
    for (let first = 0; first < GAMES; first += BATCH) {
      const batch = await Promise.all(tokens.slice(2 * first, 2 * (first + BATCH)).map(enter));
      clients.push(...batch);
      const begun = Array.from({ length: BATCH }, (_, n) =>
        begin(batch.slice(2 * n, 2 * n + 2), ruleset, first + n),
      );
      games.push(...(await Promise.all(begun)));
    }
    return await measure(games, server.pid);
  } finally {
    for (const { connection } of clients) connection.close();
    if (server.kill()) await once(server, 'exit');
    rmSync(home, { recursive: true });
  }
}

async function measure(games, pid: number): Promise<string[]> {
  const [start, cpuBefore] = [performance.now(), cpuSeconds(pid)];
  const played = games.map(async ({ seats, moves }, index) => {
    const delays = [];
    for (const [ply, move] of moves.entries()) {
      await sleep(start + 1000 * (ply + index / GAMES) - performance.now());
      const sentAt = performance.now();
      const [acknowledged, relayed] = [ply, ply + 1].map((turn) => seats[turn % 2].next('steps'));
      seats[ply % 2].connection.send({ type: 'move', ply, ...move });
      await relayed;
      delays.push(performance.now() - sentAt);
      await acknowledged;
    }
    return delays;
  });
  const delays = (await Promise.all(played)).flat().sort((a, b) => a - b);
  const seconds = (performance.now() - start) / 1000;
  const within = (share: number) => `${delays[Math.ceil(share * delays.length) - 1].toFixed(1)} ms`;
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  return table([
    ['Measure', `${2 * GAMES} clients`],
    ['Moves relayed', `${delays.length} in ${seconds.toFixed(1)} s`],
    ['Median', within(0.5)],
    ['99% within', within(0.99)],
    ['Slowest', within(1)],
    ["Server's peak memory", `${((peakKb * 1024) / 1e6).toFixed(0)} MB`],
    ["Server's CPU time meanwhile", `${(cpuSeconds(pid) - cpuBefore).toFixed(1)} s`],
    ['Load average at the end', loadavg()[0].toFixed(1)],
  ]);
}

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Players with saved logins: a thousand runs of scrypt would take minutes, and are not what is measured. */
function enrol(path: string): string[] {
  const db = new Database(path);
  const accounts = new Accounts(db);
  const tokens = Array.from({ length: 2 * GAMES }, (_, n) =>
    accounts.issueToken(accounts.create(`player${n}`, '')),
  );
  db.close();
  return tokens;
}

async function logIn({ channel }, token: string) {
  let awaited;
  const next = (type, test = (_report) => true) =>
    new Promise((resolve, reject) => {
      awaited = { type, test, resolve, reject };
    });
  const connection = new ServerConnection(channel, {
    report: (report) => {
      if (report.type === 'refused') awaited.reject(new Error(report.reason));
      if (report.type === awaited.type && awaited.test(report)) awaited.resolve(report);
    },
    lost: (reason) => awaited.reject(new Error(reason)),
  });
  connection.send({ type: 'resume', token });
  const { name } = await next('welcome');
  return { connection, next, name };
}

async function begin(seats, ruleset, seed: number) {
  const [red, blue] = seats;
  const { armies, moves } = script(ruleset, seededRandom(seed));
  const conditions = {
    ...conditionsOf(ruleset),
    rated: true,
    clock: { baseSeconds: 600, incrementSeconds: 5 },
  };
  red.connection.send({ type: 'challenge', opponent: blue.name, color: 'red', conditions });
  const { challenge } = await blue.next('challenge');
  blue.connection.send({ type: 'accept', challenge: challenge.id });
  await Promise.all(seats.map((seat) => seat.next('game')));
  red.connection.send({ type: 'setup', pieces: armies.red });
  blue.connection.send({ type: 'setup', pieces: armies.blue });
  await Promise.all(seats.map((seat) => seat.next('game', ({ squares }) => squares)));
  return { seats, moves };
}

/** Random armies, and random moves that leave the game unfinished. */
function script(ruleset, random) {
  const armies = byColor((color) => shuffledSetup(ruleset.variant, color, random).pieces);
  const referee = orFail(ruleset.start(openingOf(armies), armies), 'The script');
  const moves = [];
  for (;;) {
    for (let step = referee.owed(); step !== undefined; step = referee.owed()) referee.apply(step);
    if (referee.ending) return script(ruleset, random);
    if (moves.length === SECONDS) return { armies, moves };
    moves.push(pick(referee.view(referee.actor).moves, random));
    referee.apply(referee.stepFor(moves.at(-1)).value);
  }
}
