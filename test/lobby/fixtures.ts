// A real server in this process, on loopback, and clients that speak the bare protocol to it.
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { connect } from 'node:tls';
import { expect, onTestFinished, vi } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { GAMES } from '../../src/games/catalog.js';
import { parseSquare } from '../../src/games/grid.js';
import { stratego } from '../../src/games/stratego/game.js';
import { groupedSetup, shuffledSetup } from '../../src/games/stratego/setup.js';
import { listenOn } from '../../src/lines/address.js';
import { Database } from '../../src/lobby/db/database.js';
import { LIMITS } from '../../src/lobby/limits.js';
import { parseReport } from '../../src/lobby/protocol/reports.js';
import { conditionsOf, FEATURES } from '../../src/lobby/protocol/shapes.js';
import { makeLogLine } from '../../src/lobby/server/event-log.js';
import { LobbyServer } from '../../src/lobby/server/server.js';
import { fingerprintOf, ownCertificate } from '../../src/lobby/transport/certificate.js';
import { serveTls, tlsEndpoint } from '../../src/lobby/transport/tls.js';
import { openSite } from '../../src/lobby/web/site.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants, loadVariant } from '../../src/store/variants.js';
import { runProcess, scratch } from '../support/screen.js';

const HOST = '127.0.0.1';
const folders = findFolders('/nonexistent');
const knownVariants = GAMES.flatMap((game) => listVariants(game, folders).variants);

export const classic = loadVariant(stratego, 'classic', folders);
export const CONDITIONS = { ...conditionsOf(classic), rated: true };
export const PASSWORD = 'correct horse';
export const NO_LIMIT = { everyMs: 0, burst: 1 };
/** For `expect.poll` and `vi.waitFor`. */
export const PATIENTLY = { timeout: 60_000, interval: 20 };

/** Grouped, each army has a Marshal on its front row's left, and a Captain on its right. */
export function army(color, seed?: number) {
  const { variant } = classic;
  return (
    seed === undefined ? groupedSetup(variant, color) : shuffledSetup(variant, color, seededRandom(seed))
  ).pieces;
}

export function moveOf(text: string) {
  const [from, to] = text.split('-').map((name) => parseSquare(classic.grid, name));
  return { from, to };
}

/** A real hash is slow by design. This is for commands that the test runs in its own process. */
export function hashCheaply() {
  const cost = vi.spyOn(LIMITS, 'scryptCost', 'get').mockReturnValue(2);
  onTestFinished(() => cost.mockRestore());
}

export async function startServer(
  changes = {},
  { path = join(scratch(), 'lobby.db'), port = 0, ...club } = {},
) {
  const limits = { ...LIMITS, scryptCost: 2, ...changes };
  const db = new Database(path);
  const certificate = await ownCertificate(db);
  const [logged, failures, events] = [[], [], []];
  const log = (text) => logged.push(text);
  const server = new LobbyServer({
    seed: 1,
    db,
    knownVariants,
    limits,
    log,
    logEvent: (event) => events.push(makeLogLine(event)),
    ...club,
    onFailure: (f) => failures.push(f),
  });
  const tls = serveTls(server, certificate, limits);
  const address = await listenOn(tls.listener, { host: HOST, port });
  let closing;
  const close = () => {
    server.close();
    closing ??= tls.close().then(() => db.close());
    return closing;
  };
  onTestFinished(async () => {
    await close();
    expect(logged).toEqual([]);
  });

  return {
    ...clientsFor(address.port),
    ...{ server, tls, db, path, logged, failures, events, close },
    address,
    endpoint: tlsEndpoint(address),
    fingerprint: fingerprintOf(certificate),
    restart: () => close().then(() => startServer(changes, { path, port: address.port, ...club })),
    async openWeb(announced = address, extras = {}) {
      const site = openSite(
        server,
        () => ({ address: announced, fingerprint: fingerprintOf(certificate), ...extras }),
        limits,
        log,
      );
      onTestFinished(() => void site.close().closeAllConnections());
      return `http://${HOST}:${(await listenOn(site, { host: HOST, port: 0 })).port}`;
    },
  };
}

/** `stratego serve`, in a process of its own. */
export async function serve(home, port = 0, ...more) {
  const server = runProcess(['serve', '--listen', `${port}`, ...more], home);
  await expect.poll(() => server.stdout() + server.stderr(), PATIENTLY).toContain('listening');
  const [, address, bound] = /listening on (127\.0\.0\.1:(\d+))/.exec(server.stdout());
  return { ...server, address, port: Number(bound) };
}

/** Ways for raw clients to connect to the server on a port. */
export function clientsFor(port: number) {
  const connectRaw = async (localAddress = HOST) => {
    const socket = connect({ host: HOST, port, localAddress, rejectUnauthorized: false });
    onTestFinished(() => void socket.destroy());
    await once(socket, 'secureConnect');
    return new RawClient(socket.setNoDelay());
  };
  const greet = async (localAddress?, features = FEATURES) => {
    const client = await connectRaw(localAddress);
    await client.ask({ type: 'hello', version: 1, features }, 'hello');
    return client;
  };
  const enter = async ({ features, ...credentials }) => {
    const client = await greet(HOST, features);
    const { name, token } = await client.ask(credentials, 'welcome');
    return Object.assign(client, { name, token });
  };
  const register = (name, more = {}) => enter({ type: 'register', name, password: PASSWORD, ...more });
  return {
    ...{ connectRaw, greet, register },
    logIn: (name) => enter({ type: 'login', name, password: PASSWORD }),
    resume: ({ token }) => enter({ type: 'resume', token }),
    /** Alice as Red and Bob as Blue, ready to move. */
    async startGame(conditions = {}, armies?) {
      const [alice, bob] = [await register('alice'), await register('bob')];
      const { id } = await startChallenge(alice, bob, conditions);
      await setUp(alice, bob, armies);
      return { alice, bob, id };
    },
  };
}

export async function startChallenge(red, blue, conditions = {}) {
  red.send({
    type: 'challenge',
    opponent: blue.name,
    color: 'red',
    conditions: { ...CONDITIONS, ...conditions },
  });
  return accept(blue, red);
}

export async function accept(client, challenger) {
  const { challenge } = await client.next(
    'challenge',
    ({ challenge }) => challenge.from.name === challenger.name,
  );
  client.send({ type: 'accept', challenge: challenge.id });
  const [{ fixture }] = await Promise.all([client.next('game'), challenger.next('game')]);
  return fixture;
}

export async function setUp(red, blue, armies = { red: army('red'), blue: army('blue') }) {
  red.send({ type: 'setup', pieces: armies.red });
  await blue.next('game', ({ status }) => status.ready.red);
  blue.send({ type: 'setup', pieces: armies.blue });
  await Promise.all([red, blue].map((client) => client.next('game', ({ squares }) => squares)));
}

/** Plays moves in turn, starting at ply `first`. */
export async function play(red, blue, moves: string, first = 0) {
  for (const [index, text] of moves.split(' ').entries()) {
    const ply = first + index;
    [red, blue][ply % 2].send({ type: 'move', ply, ...moveOf(text) });
    await Promise.all([red.next('steps'), blue.next('steps')]);
  }
}

/** Puts the clock of a server in this process forward, for the rest of the test. */
export function skipTime(ms: number) {
  const now = performance.now.bind(performance);
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => spy.mockRestore());
}

/** A game counts once both sides have moved. */
export function bothMove(red, blue) {
  return play(red, blue, 'a4-a5 j7-j6');
}

/** A whole game that counts. Blue concedes it. */
export async function win(red, blue, conditions = {}) {
  const { id } = await startChallenge(red, blue, conditions);
  await setUp(red, blue);
  await bothMove(red, blue);
  blue.send({ type: 'concede' });
  await Promise.all([red.outcome(), blue.outcome()]);
  return id;
}

export class RawClient {
  /** Every line from the server, as it came. */
  readonly lines: string[] = [];
  readonly closed: Promise<unknown>;
  #read = 0;
  #wake = () => {};

  constructor(readonly socket) {
    const reader = createInterface({ input: socket });
    reader.on('error', () => {});
    reader.on('line', (line) => {
      this.lines.push(line);
      this.#wake();
    });
    this.closed = new Promise((resolve) => socket.on('close', resolve)).then(() => this.#wake());
  }

  get heard() {
    return this.lines.map((line) => JSON.parse(line));
  }

  send(request) {
    this.socket.write(`${typeof request === 'string' ? request : JSON.stringify(request)}\n`);
  }

  /** Reads on to the next report of this type. All that it passes must fit the schema, and be no refusal. */
  async next(type, test = (_report) => true) {
    for (;;) {
      while (this.#read < this.lines.length) {
        const line = this.lines[this.#read++];
        const report = JSON.parse(line);
        expect(parseReport(line), line).toMatchObject({ ok: true });
        if (report.type === type && test(report)) return report;
        if (report.type === 'refused' || report.type === 'bye')
          throw new Error(`Wanted ${type}, got ${line}`);
      }
      if (this.socket.destroyed) throw new Error(`The connection closed before ${type}.`);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  ask(request, type = request.type) {
    this.send(request);
    return this.next(type);
  }

  async refusalOf(request) {
    return (await this.ask(request, 'refused')).reason;
  }

  /** Resolves once the server has dealt with all that was sent before. */
  sync() {
    return this.ask({ type: 'ping' }, 'pong');
  }

  async outcome() {
    return (await this.next('game', ({ fixture }) => fixture.outcome)).fixture.outcome;
  }

  leave() {
    this.socket.destroy();
  }
}
