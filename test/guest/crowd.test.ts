// Guests share the lobby's one thread.
import childProcess from 'node:child_process';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LobbyGuests } from '../../src/app/lobby/guests.js';
import { Caller } from '../../src/guest/caller.js';
import { GUEST_LIMITS } from '../../src/guest/limits.js';
import { Notifications } from '../../src/ui/lobby/notifications.js';
import { attachTui } from '../../src/ui/tty.js';
import { Tui } from '../../src/ui/tui.js';
import { bySsh, eventually, printed, register } from '../support/guest.js';
import { KEYS, run } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';

async function serve() {
  onTestFinished(() => void vi.restoreAllMocks());
  const server = run(['serve', '--listen', '0', '--ssh', '0']);
  return { server, port: Number(await printed(server.stdout, /ssh -p (\d+)/)) };
}

test('takes a burst of costly keys in turns, and loses none', async () => {
  const caller = new Caller({ send: (_, sent) => sent(), close() {} });
  const tui = new Tui();
  const keys = [];
  const handle = ({ name }) => {
    keys.push(name);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  };
  tui.show({ draw() {}, handle });
  onTestFinished(attachTui(tui, caller.tty('vt100')));
  await turn();

  caller.receive(Buffer.from(KEYS.up.repeat(20)));
  for (let count = 0; count < 20; count++) caller.receive(Buffer.from(KEYS.down));
  await turn();
  expect(keys.length).toBeLessThan(20);
  await eventually(() => keys).toEqual([...Array(20).fill('up'), ...Array(20).fill('down')]);
});

test('gives back the terminal of a guest who never logs in', async () => {
  simulateTime();
  const { port } = await serve();
  vi.spyOn(GUEST_LIMITS, 'admissionMs', 'get').mockReturnValue(10_000);
  const guest = await bySsh(port, 'anybody');
  await guest.until('New player');
  await guest.until('Your time is up.');
  expect(guest.terminal.buffer.active.type).toBe('normal');
  expect(guest.terminal.modes.mouseTrackingMode).toBe('none');
});

test("drops only the guest whose screens fail on the server's news", async () => {
  const { server, port } = await serve();
  const ann = await bySsh(port, 'anybody');
  await register(ann, 'ann');
  vi.spyOn(Notifications.prototype, 'describe').mockImplementationOnce(() => {
    throw new TypeError('a slip');
  });
  ann.enter('hello');
  await ann.exited;
  expect(server.stderr()).toContain('This is a bug: TypeError: a slip');
  await (await bySsh(port, 'anybody')).until('New player');
});

test('runs no program for a guest when the server is in tmux', async () => {
  const { port } = await serve();
  vi.stubEnv('TMUX', 'a session');
  onTestFinished(() => void vi.unstubAllEnvs());
  const started = vi.spyOn(childProcess, 'execFileSync').mockReturnValue('');
  await (await bySsh(port, 'anybody')).until('New player');
  expect(started).not.toHaveBeenCalled();
  expect(process.env.TMUX).toBe('a session');
});

test('lets no crowd at the login screen keep another address out of a full lobby', () => {
  const guests = new LobbyGuests(undefined, { places: 3 });
  onTestFinished(() => guests.close());
  const callers = ['member', 'crowd', 'crowd', 'crowd', 'newcomer', 'latecomer'].map((origin) => {
    const caller = new Caller({ origin, send: (_, sent) => sent(), close() {} });
    guests.welcome(caller);
    return caller;
  });
  expect(callers.map(({ isGone }) => isGone)).toEqual([false, true, false, true, false, true]);
});
