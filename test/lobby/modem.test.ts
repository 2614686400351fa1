// `serve --port` and `lobby --port`, on ptys and software modems.

import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { Call } from '../../src/call/call.js';
import { openSerialLine } from '../../src/lines/serial.js';
import { parseBase29 } from '../../src/link/codec/base29.js';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { LobbyClient } from '../../src/lobby/client/client.js';
import { LineEndpoint } from '../../src/lobby/transport/serial.js';
import { owned, SETTINGS } from '../lines/tap.js';
import { PhoneLine } from '../support/hayes.js';
import { cable, jsonOf, inThisProcess as program } from '../support/installation.js';
import { KEYS, scratch } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { accept, army, clientsFor, hashCheaply, PASSWORD, PATIENTLY } from './fixtures.js';

const WITH_PASSWORD = { STRATEGO_PASSWORD: PASSWORD };
const NEWCOMER = '--headless --trust --register --player random --seed 1';

async function serve(words: string, home = scratch()) {
  hashCheaply();
  const server = program.run(`serve --listen 0 ${words}`, home);
  await expect.poll(() => server.stdout() + server.stderr(), PATIENTLY).toContain('listening');
  const [, address, port] = /listening on (127\.0\.0\.1:(\d+))/.exec(server.stdout());
  const [fingerprint] = /(\w\w:){31}\w\w/.exec(server.stdout());
  return { ...server, ...clientsFor(Number(port)), address, fingerprint };
}

function phoneLine() {
  const phone = new PhoneLine();
  onTestFinished(() => phone.close());
  return phone;
}

/** The payloads of all packets in what was tapped. */
function payloadsIn(text: string): Buffer {
  const packets = [...text.matchAll(/#([$%])([?-~]+)[&']/g)].map(([, marker, body]) =>
    parseBase29(body, marker === '$' ? 'red' : 'blue')?.subarray(2, -4),
  );
  return Buffer.concat(packets.filter(Boolean));
}

test('two callers on cables play a game, one with 1% of bytes damaged, and the line carries only TLS', async () => {
  simulateTime();
  const random = seededRandom(1);
  const tapped = { a: '', b: '' };
  const noisy = cable({ filter: (bytes) => bytes.map((byte) => (random() < 0.01 ? byte ^ 4 : byte)) });
  const clean = cable({
    filter: (bytes, from) => {
      tapped[from] += bytes.toString('latin1');
    },
  });
  const server = await serve(`--port ${noisy.a} --port ${clean.a} --baud 115200`);
  const call = (port, words) =>
    program.run(`lobby --port ${port} --baud 115200 ${NEWCOMER} ${words}`, scratch(), WITH_PASSWORD);
  const callers = [
    call(noisy.b, '--user ann --challenge ben --max-plies 20'),
    call(clean.b, '--user ben --accept'),
  ];
  const [red, blue] = await Promise.all(callers.map(jsonOf));
  expect(blue).toMatchObject({ plies: red.plies, position: red.position, verified: true, game: 1 });
  expect(server.stderr()).toBe('');

  // A handshake record opens each direction, and most of the rest is encrypted records.
  for (const text of Object.values(tapped)) {
    const bytes = payloadsIn(text);
    const records = bytes.toString('hex').match(/00(16030[13]|170303)/g);
    expect(records[0]).toMatch(/^0016/);
    expect(records.length).toBeGreaterThan(10);
    expect(text + bytes.toString('latin1')).not.toMatch(/horse|token|square/);
  }
});

test('a dropped call is dialled again, and the next caller starts afresh', async () => {
  simulateTime();
  const phone = phoneLine();
  const server = await serve(`--port ${phone.a} --answer`);
  const cat = await server.register('cat');
  const heartbeat = setInterval(() => cat.send({ type: 'ping' }), 5000);
  onTestFinished(() => clearInterval(heartbeat));
  const dial = `lobby --port ${phone.b} --dial 555-0100`;
  const ann = program.run(`${dial} ${NEWCOMER} --user ann --challenge cat`, scratch(), WITH_PASSWORD);
  await accept(cat, { name: 'ann', next: async () => ({}) });
  cat.send({ type: 'setup', pieces: army('blue') });
  await cat.next('steps');
  expect(phone.commands.b.match(/ATDT/g)).toHaveLength(1);

  phone.drop();
  await cat.next('status', ({ status }) => status.away.includes('red'));
  await cat.next('status', ({ status }) => status.away.length === 0);
  cat.send({ type: 'concede' });
  expect(await jsonOf(ann)).toMatchObject({ color: 'red', plies: 1 });
  expect(phone.connected).toBe(false);

  const screen = program.screen(dial);
  await screen.until('modem 5550100 is new to you');
  await screen.until(server.fingerprint.slice(0, 47));
  screen.type(KEYS.enter);
  await screen.pick('New player');
  for (const answer of ['ben', PASSWORD, PASSWORD, '']) screen.enter(answer);
  await screen.until(/cat +1500/);
  cat.send({ type: 'say', text: 'hello, caller' });
  await screen.until('hello, caller');
  expect(screen.text).not.toMatch(/\bann\b/);

  await server.kill('SIGTERM');
  await screen.until('shutting down');
  expect(phone.connected).toBe(false);
});

test("a server's certificate is pinned to the port, and another is refused until it is forgotten", async () => {
  simulateTime();
  const { a, b } = cable();
  const home = scratch();
  const call = (words) => program.run(`lobby --port ${b} ${words}`, home, WITH_PASSWORD).exited;
  const first = await serve(`--port ${a}`);
  const unknown = await call('--headless --player random --user ann');
  expect(unknown.stderr).toContain(`is unknown. Its SHA-256 is ${first.fingerprint}`);
  expect((await call(`${NEWCOMER} --user ann`)).stderr).toContain('ann has no game');
  await first.kill('SIGTERM');

  await serve(`--port ${a} --db ${join(home, 'other.db')}`);
  expect((await call(`${NEWCOMER} --user ann`)).stderr).toMatch(`run: stratego lobby --port ${b} --forget`);
  await call('--forget');
  expect((await call(`${NEWCOMER} --user ann`)).stderr).toContain('ann has no game');
});

test.each([
  ['serve --offer a.tgz', '--offer needs --web'],
  ['serve --web 0 --offer /dev/null', 'is no package'],
  ['serve --answer', '--answer needs --port'],
  ['serve --listen 0 --port /nonexistent/tty', 'Cannot open /nonexistent/tty'],
  ['lobby --dial 5550100', '--dial needs --port'],
  ['lobby 127.0.0.1:1 --port /nonexistent/tty', 'not both'],
  ['lobby --port /nonexistent/tty --dial 555;ATZ', 'Cannot dial'],
])('stratego %s says what is wrong', async (words, message) => {
  expect((await program.run(words).exited).stderr).toContain(message);
});

test("a caller's wrong passwords do not lock the next one out", async () => {
  simulateTime();
  const phone = owned(new PhoneLine({ guardMs: 500 }));
  const server = await serve(`--port ${phone.a} --answer --baud 115200 --init AT&D2`);
  await server.register('cat');
  const near = await openSerialLine(phone.b, { ...SETTINGS, baud: 115_200 });
  const prefs = () => ({ baud: 115_200, markers: DEFAULT_MARKERS, escape: '+++', hangup: 'ath' });
  const call = owned(new Call({ choice: { type: 'serial' }, near }, { dial: '1' }, { prefs }));
  const endpoint = owned(new LineEndpoint(call, { path: phone.b, dial: '1' }));
  const logIn = (password) => {
    const client = owned(new LobbyClient(endpoint, { fingerprint: server.fingerprint }));
    return client.logIn({ type: 'login', name: 'cat', password }).then(() => 'in', String);
  };
  await expect.poll(() => logIn('wrong'), PATIENTLY).toMatch(/too many/i);
  phone.drop();
  await expect.poll(() => call.modem.state, PATIENTLY).toBe('offline');
  // Two tries, since time alone gives back one.
  expect(await logIn('wrong')).not.toMatch(/too many/i);
  expect(await logIn(PASSWORD)).toBe('in');
  expect(phone.commands.a).toMatch(/^AT\rAT&D2\r/);
});
