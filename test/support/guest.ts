// A person at a plain terminal, on any kind of connection.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import ssh2 from 'ssh2';
import { expect, onTestFinished } from 'vitest';
import { restoreLog } from '../../src/game-log/restore.js';
import { GAMES } from '../../src/games/catalog.js';
import { makeSquare } from '../../src/games/grid.js';
import { Telnet } from '../../src/lines/telnet.js';
import { readRecord } from '../../src/store/records.js';
import type { Jack } from './cable.js';
import { KEYS, Screen } from './screen.js';

export function eventually(read: () => unknown) {
  return expect.poll(read, { timeout: 60_000, interval: 5 });
}

/** Resolves to the first group of the pattern, once the program has printed it. */
export async function printed(output: () => string, pattern: RegExp) {
  await eventually(output).toMatch(pattern);
  return pattern.exec(output())[1];
}

/** With `answers`, the terminal replies to queries, as a real one does. */
export function onStream(
  stream,
  { write = (bytes) => stream.write(bytes), read = (bytes) => bytes, answers = false },
) {
  const decoder = new TextDecoder();
  const screen = new Screen([], {
    start(show) {
      stream.on('data', (bytes) => show(decoder.decode(read(bytes), { stream: true })));
      stream.on('error', () => {});
      onTestFinished(() => void stream.destroy());
      return {
        exited: new Promise((resolve) => stream.on('close', resolve)),
        write: (text) => write(Buffer.from(text)),
        resize: (columns, rows) => stream.setWindow(rows, columns),
        hangUp: () => stream.destroy(),
      };
    },
  });
  if (answers) screen.terminal.onData((reply) => screen.type(reply));
  return screen;
}

/** A telnet client on an xterm. */
export function byTelnet(port: number) {
  const socket = connect(port, '127.0.0.1');
  const telnet = new Telnet();
  const read = (bytes) => {
    const { data, reply } = telnet.decode(bytes);
    socket.write(Buffer.from(reply));
    return Buffer.from(data);
  };
  return onStream(socket, { read, write: (bytes) => socket.write(telnet.encode(bytes)) });
}

/** Rejects if the user name is refused. */
export async function sshClient(port: number, username: string, more = {}) {
  const client = new ssh2.Client().on('error', () => {});
  onTestFinished(() => void client.destroy());
  await once(client.connect({ host: '127.0.0.1', port, username, readyTimeout: 0, ...more }), 'ready');
  return client;
}

export async function bySsh(port: number, username: string, pty: object = {}) {
  const client = await sshClient(port, username);
  const window = { term: 'xterm-256color', cols: 80, rows: 24, ...pty };
  const channel = await new Promise((resolve) => client.shell(window, (_, opened) => resolve(opened)));
  channel.destroy = () => client.destroy();
  return onStream(channel, {});
}

/** A terminal at the far end of a port. */
export function onJack(jack: Pick<Jack, 'write' | 'onData'>, { answers = false } = {}) {
  const screen = new Screen([], {
    start(show) {
      jack.onData = (bytes) => show(bytes.toString('latin1'));
      return { exited: new Promise(() => {}), write: (text) => jack.write(text) };
    },
  });
  if (answers) screen.terminal.onData((reply) => jack.write(reply));
  return screen;
}

/** The game as the guest's own record has it, once there is one. */
export function guestsLog(home: string) {
  try {
    const [name] = readdirSync(join(home, 'guests')).filter((each) => each.endsWith('.game'));
    return restoreLog(GAMES, readRecord(join(home, 'guests', name))).value.log;
  } catch {
    return undefined;
  }
}

/** Types this many legal moves for Blue, each when its turn has come. */
export async function playMoves(guest: Screen, home: string, count: number, enter = '\r') {
  for (let played = 0; played < count; played++) {
    await eventually(() => guestsLog(home)?.referee?.view('blue').moves.length).toBeGreaterThan(0);
    const log = guestsLog(home);
    const { from, to } = log.referee.view('blue').moves.at(played % 2 ? 0 : -1);
    guest.type([from, to].map((square) => makeSquare(log.ruleset.grid, square)).join(' '), enter);
    await eventually(() => guestsLog(home)?.plies ?? Infinity).toBeGreaterThan(log.plies);
  }
}

/** From a lobby's login screen into the lobby. */
export async function register(guest: Screen, name: string) {
  await guest.until('New player');
  guest.type(KEYS.down, KEYS.enter);
  for (const answer of [name, 'correct horse', 'correct horse', '']) guest.enter(answer);
  await guest.until('Account');
}
