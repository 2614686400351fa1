/** The lobby's two targets, each against a real server process. docs/benchmarks.md gives the method. */
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { COLORS } from '../src/base/color.js';
import { pick, seededRandom } from '../src/base/random.js';
import { FollowedGame } from '../src/lobby/client/followed-game.js';
import type { Store } from '../src/lobby/db/store.js';
import { conditionsOf } from '../src/lobby/protocol/shapes.js';
import { table, within } from './figures.js';
import { cpuSeconds, memoryMb, NEEDS_PROC, ruleset, script, startServer } from './lobby-server.js';

const GAMES = Number(process.env.LOBBY_GAMES ?? 2500);
const SECONDS = Number(process.env.LOBBY_SECONDS ?? 30);
const WITH_HOUSE = process.env.LOBBY_HOUSE !== '0';
const ARCHIVES = [500, Number(process.env.ARCHIVE_GAMES ?? 50_000)];
const ARCHIVE_PLAYERS = 200;
const ARCHIVE_ROUNDS = 31;
/** Games set up side by side. */
const BATCH = 25;

const conditions = {
  ...conditionsOf(ruleset),
  rated: true,
  clock: { baseSeconds: 3600, incrementSeconds: 5 },
};

export async function benchLobby(): Promise<string[]> {
  if (process.platform !== 'linux') return NEEDS_PROC;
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
      WITH_HOUSE ? playHouse(alone, until) : 0,
    ]);
    return table([...figures, ['Meanwhile', `${results} results, ${houseMoves} moves by marshal`]]);
  } finally {
    await server.stop();
  }
}

async function measure(games, pid: number): Promise<string[][]> {
  const [start, serverCpu, ownCpu] = [performance.now(), cpuSeconds(pid), cpuSeconds(process.pid)];
  const [fromSent, fromDue] = [[], []];
  for (let move = 0; move < GAMES * SECONDS; move++) {
    const [game, ply] = [games[move % GAMES], Math.floor(move / GAMES)];
    const dueAt = start + (1000 * move) / GAMES;
    while (performance.now() < dueAt) await sleep(1);
    game.relayed = game.relayed.then(async () => {
      const sentAt = performance.now();
      const relayedAt = await relay(game, ply);
      fromSent.push(relayedAt - sentAt);
      // A stall here or in the server puts later moves off, which the time from sending does not show.
      fromDue.push(relayedAt - dueAt);
    });
  }
  await Promise.all(games.map(({ relayed }) => relayed));
  const seconds = (performance.now() - start) / 1000;
  const delays = (share: number) => `${within(share, fromDue)} (${within(share, fromSent)})`;
  return [
    ['Measure', `${2 * GAMES} clients`],
    ['Moves relayed', `${fromDue.length} in ${seconds.toFixed(1)} s`],
    ['Median, from when due (from sending)', delays(0.5)],
    ['99% within', delays(0.99)],
    ['Slowest', delays(1)],
    ["Server's peak memory", `${memoryMb(pid, 'VmHWM').toFixed(0)} MB`],
    ['CPU time of its relaying thread', `${(cpuSeconds(pid) - serverCpu).toFixed(1)} s`],
    ["CPU time of the clients' thread", `${(cpuSeconds(process.pid) - ownCpu).toFixed(1)} s`],
    ['Load average at the end', loadavg()[0].toFixed(1)],
  ];
}

/** Plays one move, and checks that both players get its steps. Returns when the opponent had them. */
async function relay({ seats, moves, turns }, ply: number): Promise<number> {
  const start = `{"type":"steps","steps":[${turns[ply]}]`;
  const [acknowledged, relayed] = [
    seats[ply % 2].nextStarting(start),
    seats[1 - (ply % 2)].nextStarting(start),
  ];
  seats[ply % 2].send({ type: 'move', ply, ...moves[ply] });
  await acknowledged;
  return relayed;
}

/** About one result a second, each of which puts both players back in the full lobby. */
async function finishGames(seats, until: number): Promise<number> {
  let results = 0;
  for (; performance.now() < until; results++) {
    const game = await begin(seats, results);
    for (const ply of [0, 1]) await relay(game, ply);
    seats[0].send({ type: 'concede' });
    await Promise.all(seats.map((seat) => seat.next('game', ({ fixture }) => fixture.outcome)));
    await sleep(1000);
  }
  return results;
}

/** Answers the house player at once, so that it is always thinking. Returns how often it moved. */
async function playHouse(client, until: number): Promise<number> {
  const random = seededRandom(1);
  let moves = 0;
  for (let playing = true; playing; ) {
    client.send({ type: 'challenge', opponent: 'marshal', color: 'red', conditions });
    const game = new FollowedGame(await client.next('game'));
    client.send({ type: 'setup', pieces: script(random, SECONDS).armies.red });
    client.onReport = (report) => {
      if (!game.apply(report) || game.ending || game.referee?.actor !== 'red') return;
      client.send({ type: 'move', ply: game.referee.plies, ...pick(game.referee.moves(), random) });
    };
    const ended = client.next('game', ({ fixture }) => fixture.outcome);
    playing = await Promise.race([ended, sleep(until - performance.now(), false)]);
    client.onReport = undefined;
    moves += Math.floor(game.log.plies / 2);
  }
  return moves;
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

function questions(client, web: string, middle: number) {
  const ask = (request) => () => {
    client.send(request);
    return client.next(request.type);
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
  const { armies, turns } = script(random, SECONDS);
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

async function begin(seats, seed: number) {
  const [red, blue] = seats;
  const { armies, moves, turns } = script(seededRandom(seed), SECONDS);
  red.send({ type: 'challenge', opponent: blue.name, color: 'red', conditions });
  const { challenge } = await blue.next('challenge');
  blue.send({ type: 'accept', challenge: challenge.id });
  await Promise.all(seats.map((seat) => seat.next('game')));
  red.send({ type: 'setup', pieces: armies.red });
  blue.send({ type: 'setup', pieces: armies.blue });
  await Promise.all(seats.map((seat) => seat.next('game', ({ squares }) => squares)));
  return { seats, moves, turns, relayed: Promise.resolve() };
}
