/** A real lobby server in a process of its own, with what it takes to load it and to measure it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, createSecureContext, type TLSSocket } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { byColor } from '../src/base/color.js';
import { orFail } from '../src/base/failure.js';
import { pick } from '../src/base/random.js';
import { GameLog } from '../src/game-log/game-log.js';
import { openingOf } from '../src/games/game.js';
import { stratego } from '../src/games/stratego/game.js';
import { shuffledSetup } from '../src/games/stratego/setup.js';
import { Database } from '../src/lobby/db/database.js';
import { Store } from '../src/lobby/db/store.js';
import { FEATURES, PROTOCOL_VERSION } from '../src/lobby/protocol/shapes.js';
import { findFolders } from '../src/store/folders.js';
import { loadVariant } from '../src/store/variants.js';

const PING_MS = 10_000;
const READ_BUFFER = Buffer.alloc(64 * 1024);
const TLS_CONTEXT = createSecureContext();
const LOBBY = '{"type":"lobby",';
const TICKS_PER_SECOND = 100;
const PROGRAM = fileURLToPath(new URL('../bin/stratego.js', import.meta.url));

export const NEEDS_PROC = ["Skipped: it reads the server's memory and CPU time from /proc."];
export const ruleset = loadVariant(stratego, 'classic', findFolders(tmpdir()));

/** Its players have saved logins: thousands of runs of scrypt would take minutes, and are not what is measured. */
export async function startServer(players: number, options: string[], fill = (_store: Store) => {}) {
  const home = mkdtempSync(join(tmpdir(), 'stratego-bench-'));
  const database = join(home, 'lobby.db');
  const store = new Store(new Database(database));
  const { accounts, db } = store;
  const tokens = db.transaction(() => {
    const issued = Array.from({ length: players }, (_, n) =>
      accounts.issueToken(accounts.create(`player${n}`, '')),
    );
    fill(store);
    return issued;
  });
  db.close();

  const env = { ...process.env, STRATEGO_HOME: home };
  const child = spawn(process.execPath, [PROGRAM, 'serve', '--listen', '0', ...options], {
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const greeting = String(await once(child.stdout, 'data'));
  const port = Number(/listening on \S+:(\d+)/.exec(greeting)[1]);
  const clients = [];
  return {
    pid: child.pid,
    database,
    ssh: Number(/ssh -p (\d+)/.exec(greeting)?.[1]),
    web: /http:\S+\d/.exec(greeting)?.[0],
    async enter(player: number) {
      const client = new LoadClient(port, `player${player}`);
      clients.push(client);
      client.send({ type: 'resume', token: tokens[player] });
      await client.next('welcome');
      return client;
    },
    async stop() {
      for (const client of clients) client.close();
      if (child.kill()) await once(child, 'exit');
      rmSync(home, { recursive: true });
    },
  };
}

/** Of the main thread alone. */
export function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/task/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** The resident size now, or at its peak. */
export function memoryMb(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  const kb = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
  return (Number(kb) * 1024) / 1e6;
}

/** Random moves that leave the game unfinished, by random armies unless given. `turns` has the steps of each. */
export function script(random, plies: number, given?) {
  const armies = given ?? byColor((color) => shuffledSetup(ruleset.variant, color, random).pieces);
  const log = new GameLog(ruleset, armies);
  const referee = orFail(log.start(openingOf(armies)), 'The script');
  const [moves, turns] = [[], []];
  for (log.playOwed(); !referee.ending; ) {
    if (moves.length === plies) return { armies, moves, turns };
    moves.push(pick(referee.moves(), random));
    turns.push([log.move(moves.at(-1)).value, ...log.playOwed()]);
  }
  return script(random, plies, given);
}

/** Does as little as it can, since thousands of these share the machine with the server that they measure. */
class LoadClient {
  onReport: ((report) => void) | undefined;
  private readonly socket: TLSSocket;
  private readonly heartbeat = setInterval(() => this.send({ type: 'ping' }), PING_MS);
  private line = '';
  private awaited;

  constructor(
    port: number,
    readonly name: string,
  ) {
    const onread = { buffer: READ_BUFFER, callback: (bytes: number) => this.read(bytes) };
    this.socket = connect({
      host: '127.0.0.1',
      port,
      rejectUnauthorized: false,
      secureContext: TLS_CONTEXT,
      onread,
    });
    this.socket.setNoDelay().on('end', () => {
      clearInterval(this.heartbeat);
      this.awaited.reject(new Error(`The server has disconnected ${name}.`));
    });
    this.send({ type: 'hello', version: PROTOCOL_VERSION, features: FEATURES });
  }

  send(request): void {
    this.socket.write(`${JSON.stringify(request)}\n`);
  }

  next(type: string, test = (_report) => true) {
    return new Promise((resolve, reject) => {
      this.awaited = { type, test, resolve, reject };
    });
  }

  /** Resolves with the time at which such a message came. It is not parsed. */
  nextStarting(start: string): Promise<number> {
    return new Promise((resolve, reject) => {
      this.awaited = { start, resolve, reject };
    });
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.socket.destroy();
  }

  private read(bytes: number): void {
    const pieces = READ_BUFFER.toString('latin1', 0, bytes).split('\n');
    for (const [index, piece] of pieces.entries()) {
      // Keeping and parsing the list of players, for all clients in one process, would take minutes.
      if (this.line !== LOBBY) this.line += piece;
      if (this.line.startsWith(LOBBY)) this.line = LOBBY;
      if (index === pieces.length - 1) return;
      if (this.line !== LOBBY) this.receive(this.line);
      this.line = '';
    }
  }

  private receive(line: string): void {
    const { start, type, test, resolve } = this.awaited;
    if (start && line.startsWith(start)) {
      resolve(performance.now());
      return;
    }
    const report = JSON.parse(line);
    if (report.type === 'refused' || (start && report.type === 'steps'))
      throw new Error(`Unexpected: ${line}`);
    if (report.type === type && test(report)) resolve(report);
    this.onReport?.(report);
  }
}
