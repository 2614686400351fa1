/** The lobby's two targets, each against a real server process. docs/lobby.md gives the method. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { byColor, COLORS } from '../src/base/color.js';
import { orFail } from '../src/base/failure.js';
import { pick, seededRandom } from '../src/base/random.js';
import { GameLog } from '../src/game-log/game-log.js';
import { openingOf } from '../src/games/game.js';
import { stratego } from '../src/games/stratego/game.js';
import { shuffledSetup } from '../src/games/stratego/setup.js';
import { FollowedGame } from '../src/lobby/client/followed-game.js';
import { ServerConnection } from '../src/lobby/client/server-connection.js';
import { Database } from '../src/lobby/db/database.js';
import { Store } from '../src/lobby/db/store.js';
import { conditionsOf } from '../src/lobby/protocol/shapes.js';
import { tlsEndpoint } from '../src/lobby/transport/tls.js';
import { findFolders } from '../src/store/folders.js';
import { loadVariant } from '../src/store/variants.js';
import { table } from './figures.js';

const GAMES = Number(process.env.LOBBY_GAMES ?? 2500);
const SECONDS = Number(process.env.LOBBY_SECONDS ?? 30);
const ARCHIVES = [500, Number(process.env.ARCHIVE_GAMES ?? 50_000)];
const ARCHIVE_PLAYERS = 200;
const ARCHIVE_ROUNDS = 31;
/** Games set up side by side. */
const BATCH = 25;
const TICKS_PER_SECOND = 100;
const PROGRAM = fileURLToPath(new URL('../bin/stratego.js', import.meta.url));

const ruleset = loadVariant(stratego, 'classic', findFolders(tmpdir()));
const conditions = {
  ...conditionsOf(ruleset),
  rated: true,
  clock: { baseSeconds: 3600, incrementSeconds: 5 },
};

export async function benchLobby(): Promise<string[]> {
  if (process.platform !== 'linux') return ["Skipped: it reads the server's memory and CPU time from /proc."];
  const players = 2 * GAMES + 3;
  const server = await startServer(players, ['--max-connections', `${players}`, '--bots', 'marshal']);
  try {
    const games = [];
    for (let first = 0; first < GAMES; first += BATCH) {
      const batch = Array.from({ length: Math.min(BATCH, GAMES - first) }, async (_, index) => {
        const game = first + index;
        return begin(await Promise.all([2 * game, 2 * game + 1].map(server.enter)), game);
      });
      games.push(...(await Promise.all(batch)));
    }
    const [alone, ...pair] = await Promise.all([1, 2, 3].map((back) => server.enter(players - back)));
    const until = performance.now() + 1000 * SECONDS;
    const [figures, results, houseMoves] = await Promise.all([
      measure(games, server.pid),
      finishGames(pair, until),
      playHouse(alone, until),
    ]);
    return table([...figures, ['Meanwhile', `${results} results, ${houseMoves} moves by marshal`]]);
  } finally {
    await server.stop();
  }
}

async function measure(games, pid: number): Promise<string[][]> {
  const [start, cpuBefore] = [performance.now(), cpuSeconds(pid)];
  const played = games.map(async (game, index) => {
    const delays = [];
    for (let ply = 0; ply < SECONDS; ply++) {
      await sleep(start + 1000 * (ply + index / GAMES) - performance.now());
      delays.push(await relay(game, ply));
    }
    return delays;
  });
  const delays = (await Promise.all(played)).flat();
  const seconds = (performance.now() - start) / 1000;
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  return [
    ['Measure', `${2 * GAMES} clients`],
    ['Moves relayed', `${delays.length} in ${seconds.toFixed(1)} s`],
    ['Median', within(0.5, delays)],
    ['99% within', within(0.99, delays)],
    ['Slowest', within(1, delays)],
    ["Server's peak memory", `${((peakKb * 1024) / 1e6).toFixed(0)} MB`],
    ['CPU time of its relaying thread', `${(cpuSeconds(pid) - cpuBefore).toFixed(1)} s`],
    ['Load average at the end', loadavg()[0].toFixed(1)],
  ];
}

/** Plays one move. Returns how long the opponent waited for it. */
async function relay({ seats, moves }, ply: number): Promise<number> {
  const sentAt = performance.now();
  const [acknowledged, relayed] = [ply, ply + 1].map((turn) => seats[turn % 2].next('steps'));
  seats[ply % 2].connection.send({ type: 'move', ply, ...moves[ply] });
  await relayed;
  const delay = performance.now() - sentAt;
  await acknowledged;
  return delay;
}

/** About one result a second, each of which is flushed and puts both players back in the full lobby. */
async function finishGames(seats, until: number): Promise<number> {
  let results = 0;
  for (; performance.now() < until; results++) {
    const game = await begin(seats, results);
    for (const ply of [0, 1]) await relay(game, ply);
    seats[0].connection.send({ type: 'concede' });
    await Promise.all(seats.map((seat) => seat.next('game', ({ fixture }) => fixture.outcome)));
    await sleep(1000);
  }
  return results;
}

/** Answers the house player at once, so that it is always thinking. Returns how often it moved. */
async function playHouse({ connection, next, listen }, until: number): Promise<number> {
  const random = seededRandom(1);
  connection.send({ type: 'challenge', opponent: 'marshal', color: 'red', conditions });
  const game = new FollowedGame(await next('game'));
  connection.send({ type: 'setup', pieces: script(random).armies.red });
  listen((report) => {
    if (!game.apply(report) || game.ending || game.referee?.actor !== 'red') return;
    connection.send({ type: 'move', ply: game.referee.plies, ...pick(game.referee.moves(), random) });
  });
  await sleep(until - performance.now());
  return Math.floor(game.log.plies / 2);
}

/** Asks a small and a large archive the same things in turn. */
export async function benchArchive(): Promise<string[]> {
  const servers = [];
  try {
    for (const size of ARCHIVES) {
      servers.push(await startServer(ARCHIVE_PLAYERS, ['--web', '0'], (store) => fillArchive(store, size)));
    }
    const times = new Map();
    for (let round = 0; round < ARCHIVE_ROUNDS; round++) {
      for (const [index, server] of servers.entries()) {
        for (const [name, ask] of questions(await server.enter(0), server.web, ARCHIVES[index] / 2)) {
          const start = performance.now();
          await ask();
          const spent = performance.now() - start;
          if (!times.has(name)) times.set(name, [[], []]);
          times.get(name)[index].push(spent);
          // The web page may have only a fifth of the server's time.
          await sleep(4 * spent);
        }
      }
    }
    const rows = [...times].map(([name, sizes]) => [name, ...sizes.map((each) => within(0.5, each))]);
    return table([['Median', ...ARCHIVES.map((size) => `${size} games`)], ...rows]);
  } finally {
    for (const server of servers) await server.stop();
  }
}

function questions({ connection, next }, web: string, middle: number) {
  const ask = (request) => () => {
    connection.send(request);
    return next(request.type);
  };
  const page = (route: string) => [
    `\`${route}\``,
    async () => {
      const response = await fetch(web + route.replace('MIDDLE', `${middle}`));
      if (!response.ok) throw new Error(`${route} answers ${response.status}.`);
      await response.text();
    },
  ];
  return [
    ['History', ask({ type: 'history' })],
    ['History, from the middle', ask({ type: 'history', before: middle })],
    ['History of a frequent player', ask({ type: 'history', player: 'player1' })],
    ['History of one who left long ago', ask({ type: 'history', player: 'player0' })],
    ['Standings', ask({ type: 'standings' })],
    ['Tournaments', ask({ type: 'tournaments' })],
    ...['/', '/games', '/games?before=MIDDLE', '/games?player=player1', '/games?player=player0'].map(page),
    ...[
      '/games/MIDDLE',
      '/games/MIDDLE?ply=9',
      '/games/MIDDLE.game',
      '/tournaments/1',
      '/players',
      '/players?name=player1',
    ].map(page),
  ];
}

/** Player 0 has only the first game, and player 1 has every fifth. There is a tournament for each five games. */
function fillArchive({ games, tournaments }: Store, size: number): void {
  const random = seededRandom(1);
  const { armies, turns } = script(random);
  const billing = { ...conditions, variant: ruleset.name };
  const player = (n: number) => ({ id: n + 1, name: `player${n}` });
  const anyone = (n: number) => player(2 + (n % (ARCHIVE_PLAYERS - 2)));
  for (let n = 0; n < size; n++) {
    const game = games.create(
      { red: n % 5 ? anyone(n + 1) : player(Math.min(n, 1)), blue: anyone(n) },
      billing,
    );
    for (const color of COLORS) games.addSetup(game, color, armies[color]);
    for (const steps of turns) games.addTurn(game, steps, undefined);
    games.finish(game, { winner: pick(COLORS, random), reason: 'concede' }, true, turns.length);
    if (n % 5) continue;
    const [organiser, id] = [anyone(n), n / 5 + 1];
    tournaments.organise(organiser, `Cup ${id}`, billing);
    tournaments.manage(anyone(n + 1), tournaments.find(id), 'join');
    for (const action of ['start', 'close']) tournaments.manage(organiser, tournaments.find(id), action);
  }
}

/** Its players have saved logins: thousands of runs of scrypt would take minutes, and are not what is measured. */
async function startServer(players: number, options: string[], fill = (_store: Store) => {}) {
  const home = mkdtempSync(join(tmpdir(), 'stratego-bench-'));
  const store = new Store(new Database(join(home, 'lobby.db')));
  const { accounts, db } = store;
  const tokens = db.transaction(() => {
    const issued = Array.from({ length: players }, (_, n) =>
      accounts.issueToken(accounts.create(`player${n}`, '')),
    );
    fill(store);
    return issued;
  });
  await db.flush();
  db.close();

  const env = { ...process.env, STRATEGO_HOME: home };
  const child = spawn(process.execPath, [PROGRAM, 'serve', '--listen', '0', ...options], {
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const greeting = String(await once(child.stdout, 'data'));
  const endpoint = tlsEndpoint({
    host: '127.0.0.1',
    port: Number(/listening on \S+:(\d+)/.exec(greeting)[1]),
  });
  const clients = [];
  return {
    pid: child.pid,
    web: /http:\S+\d/.exec(greeting)?.[0],
    async enter(player: number) {
      const client = await logIn(await endpoint.connect(), tokens[player]);
      clients.push(client);
      return client;
    },
    async stop() {
      for (const { connection } of clients) connection.close();
      if (child.kill()) await once(child, 'exit');
      rmSync(home, { recursive: true });
    },
  };
}

function within(share: number, times: number[]): string {
  return `${times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1)} ms`;
}

/** Of the main thread alone. */
function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/task/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

async function logIn({ channel }, token: string) {
  let awaited;
  let listener;
  const next = (type, test = (_report) => true) =>
    new Promise((resolve, reject) => {
      awaited = { type, test, resolve, reject };
    });
  const listen = (added) => {
    listener = added;
  };
  const connection = new ServerConnection(ignoringLobby(channel), {
    report: (report) => {
      if (report.type === 'refused') throw new Error(report.reason);
      if (report.type === awaited.type && awaited.test(report)) awaited.resolve(report);
      listener?.(report);
    },
    lost: (reason) => awaited.reject(new Error(reason)),
  });
  connection.send({ type: 'resume', token });
  const { name } = await next('welcome');
  return { connection, next, listen, name };
}

/** Receives the list of players but does not parse it, which for all clients in one process would take minutes. */
function ignoringLobby(channel) {
  const listen = channel.listen.bind(channel);
  const isLobby = (message: Buffer) => message.toString('latin1', 0, 16) === '{"type":"lobby",';
  channel.listen = (listener) =>
    listen({ ...listener, message: (each) => isLobby(each) || listener.message(each) });
  return channel;
}

async function begin(seats, seed: number) {
  const [red, blue] = seats;
  const { armies, moves } = script(seededRandom(seed));
  red.connection.send({ type: 'challenge', opponent: blue.name, color: 'red', conditions });
  const { challenge } = await blue.next('challenge');
  blue.connection.send({ type: 'accept', challenge: challenge.id });
  await Promise.all(seats.map((seat) => seat.next('game')));
  red.connection.send({ type: 'setup', pieces: armies.red });
  blue.connection.send({ type: 'setup', pieces: armies.blue });
  await Promise.all(seats.map((seat) => seat.next('game', ({ squares }) => squares)));
  return { seats, moves };
}

/** Random armies, and random moves that leave the game unfinished. `turns` has the steps of each move. */
function script(random) {
  const armies = byColor((color) => shuffledSetup(ruleset.variant, color, random).pieces);
  const log = new GameLog(ruleset, armies);
  const referee = orFail(log.start(openingOf(armies)), 'The script');
  const [moves, turns] = [[], []];
  for (log.playOwed(); !referee.ending; ) {
    if (moves.length === SECONDS) return { armies, moves, turns };
    moves.push(pick(referee.moves(), random));
    turns.push([log.move(moves.at(-1)).value, ...log.playOwed()]);
  }
  return script(random);
}
