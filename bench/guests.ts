/** A lobby full of guests by ssh, against a real server process. docs/benchmarks.md gives the method. */
import { once } from 'node:events';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import ssh2 from 'ssh2';
import { COLORS } from '../src/base/color.js';
import { seededRandom } from '../src/base/random.js';
import { makeSquare } from '../src/games/grid.js';
import { Database } from '../src/lobby/db/database.js';
import { Store } from '../src/lobby/db/store.js';
import { hashPassword } from '../src/lobby/server/passwords.js';
import { table, within } from './figures.js';
import { cpuSeconds, memoryMb, NEEDS_PROC, ruleset, script, startServer } from './lobby-server.js';

const GAMES = Number(process.env.GUEST_GAMES ?? 50);
const MOVES_EACH = 6;
const MOVE_MS = 5000;
const KEY_MS = 200;
const STUCK_MS = 120_000;
const PASSWORD = 'correct horse';
/** The least that scrypt allows: logging in is not what is measured. */
const SCRYPT_COST = 2;
const WINDOW = { term: 'xterm-256color', cols: 80, rows: 24 };
const [HEADING_ROW, MESSAGE_ROW] = [0, WINDOW.rows - 2];
const PROMPT = ' > ';

export async function benchGuests(): Promise<string[]> {
  if (process.platform !== 'linux') return NEEDS_PROC;
  const names = Array.from({ length: 2 * GAMES }, (_, n) => `guest${n}`);
  const hash = await hashPassword(PASSWORD, SCRYPT_COST);
  const server = await startServer(0, ['--ssh', '0', '--max-guests', `${names.length}`], ({ accounts }) => {
    for (const name of names) accounts.create(name, hash);
  });
  const emptyMb = memoryMb(server.pid, 'VmRSS');
  const guests = new Map(names.map((name) => [name, new Guest(name)]));
  try {
    const all = [...guests.values()];
    await Promise.all(all.map((guest) => guest.logIn(server.ssh)));
    await Promise.all(all.slice(0, GAMES).map((guest, index) => begin(guest, all[GAMES + index])));

    const games = gamesIn(server.database);
    const [start, serverCpu, ownCpu] = [performance.now(), cpuSeconds(server.pid), cpuSeconds(process.pid)];
    const played = games.map(({ fixture, setups }, index) => {
      const seats = COLORS.map((color) => guests.get(fixture.players[color].name));
      const { moves } = script(seededRandom(index), 2 * MOVES_EACH, setups);
      return play(seats, moves, start + (index / GAMES) * (MOVE_MS / 2));
    });
    const times = (await Promise.all(played)).flat();
    const seconds = (performance.now() - start) / 1000;
    const peakMb = memoryMb(server.pid, 'VmHWM');
    return table([
      ['Measure', `${names.length} guests`],
      ['Keys answered', `${times.length} in ${seconds.toFixed(1)} s`],
      ['Median', within(0.5, times)],
      ['99% within', within(0.99, times)],
      ['Slowest', within(1, times)],
      ['Memory added', `${(peakMb - emptyMb).toFixed(0)} MB, to ${emptyMb.toFixed(0)} MB`],
      ["CPU time of the server's main thread", `${(cpuSeconds(server.pid) - serverCpu).toFixed(1)} s`],
      ["CPU time of the clients' thread", `${(cpuSeconds(process.pid) - ownCpu).toFixed(1)} s`],
      ['Load average at the end', loadavg()[0].toFixed(1)],
    ]);
  } finally {
    for (const guest of guests.values()) guest.hangUp();
    await server.stop();
  }
}

/** On the usual terms, and with the armies that the screens suggest. */
async function begin(challenger: Guest, opponent: Guest): Promise<void> {
  await challenger.until(`Players (${2 * GAMES})`);
  await challenger.answer(`/challenge ${opponent.name}`, 'Send the challenge');
  challenger.type('\r');
  await opponent.until('challenges you');
  opponent.type('/accept\r');
  await Promise.all(
    [challenger, opponent].map(async (guest) => {
      await guest.until('SET UP');
      await guest.answer('/done', 'move 1');
      await guest.until('Clocks');
    }),
  );
}

/** The armies come from the server's file, so that legal moves can be chosen beforehand. */
function gamesIn(path: string) {
  const db = new Database(path);
  const games = new Store(db).games.unfinished();
  db.close();
  return games;
}

/** Returns how long each key took to show, from when it was due. */
async function play(seats: Guest[], moves, start: number): Promise<number[]> {
  const times = [];
  for (const [ply, { from, to }] of moves.entries()) {
    const guest = seats[ply % 2];
    const isTheirTurn = () => guest.row(HEADING_ROW).includes('YOUR TURN');
    const move = [from, to].map((square) => makeSquare(ruleset.grid, square)).join(' ');
    await guest.when(isTheirTurn);
    for (const [index, key] of [...move, '\r'].entries()) {
      const dueAt = start + (ply * MOVE_MS) / 2 + index * KEY_MS;
      while (performance.now() < dueAt) await sleep(dueAt - performance.now());
      guest.type(key);
      await guest.when(key === '\r' ? () => !isTheirTurn() : () => guest.hasTyped(move.slice(0, index + 1)));
      times.push(performance.now() - dueAt);
    }
  }
  return times;
}

/** An ssh client, with a terminal emulator to tell the answer to a key from the tick of a clock. */
class Guest {
  private readonly client = new ssh2.Client();
  private readonly terminal = new xterm.Terminal({ ...WINDOW, scrollback: 0, allowProposedApi: true });
  private channel;
  private awaited;

  constructor(readonly name: string) {}

  async logIn(port: number): Promise<void> {
    const { client, terminal, name } = this;
    await once(client.connect({ host: '127.0.0.1', port, username: name, readyTimeout: 0 }), 'ready');
    client
      .setNoDelay()
      .on('close', () => this.awaited?.reject(new Error(`The server has hung up on ${name}.`)));
    this.channel = await new Promise((resolve) => client.shell(WINDOW, (_, opened) => resolve(opened)));
    this.channel.on('data', (bytes) => terminal.write(bytes, () => this.check()));
    await this.until('New player');
    await this.answer('', 'Your name');
    await this.answer(name, 'Password for');
    await this.answer(PASSWORD, 'Account');
  }

  type(keys: string): void {
    this.channel.write(keys);
  }

  answer(line: string, reply: string): Promise<void> {
    this.type(`${line}\r`);
    return this.until(reply);
  }

  until(text: string): Promise<void> {
    return this.when(() => this.rows.some((row) => row.includes(text)));
  }

  when(test: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      const stuck = () => reject(new Error(`${this.name} is stuck at:\n${this.rows.join('\n')}`));
      this.awaited = { test, resolve, reject, timer: setTimeout(stuck, STUCK_MS).unref() };
      this.check();
    });
  }

  get rows(): string[] {
    return Array.from({ length: WINDOW.rows }, (_, y) => this.row(y));
  }

  row(y: number): string {
    return this.terminal.buffer.active.getLine(y).translateToString();
  }

  /** A space shows only in the cursor's place. */
  hasTyped(text: string): boolean {
    const line = PROMPT + text;
    return this.row(MESSAGE_ROW).startsWith(line) && this.terminal.buffer.active.cursorX === line.length;
  }

  hangUp(): void {
    this.client.destroy();
  }

  private check(): void {
    if (!this.awaited?.test()) return;
    clearTimeout(this.awaited.timer);
    this.awaited.resolve();
    this.awaited = undefined;
  }
}
