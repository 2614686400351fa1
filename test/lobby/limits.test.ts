import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_REQUEST_BYTES } from '../../src/lobby/protocol/requests.js';
import { STATES } from '../../src/lobby/server/client-session.js';
import { CONDITIONS, NO_LIMIT, PATIENTLY, play, startServer } from './fixtures.js';

test.each([
  [2, 'The server needs an update'],
  [0, 'Your Serial Stratego needs an update'],
])('protocol version %i is refused', async (version, advice) => {
  const client = await (await startServer()).connectRaw();
  expect(await client.ask({ type: 'hello', version }, 'bye')).toMatchObject({
    cause: 'version',
    reason: expect.stringContaining(advice),
  });
  await client.closed;
});

test('nothing is served before hello, or before a login', async () => {
  const lobby = await startServer();
  expect((await (await lobby.connectRaw()).ask('GET / HTTP/1.1', 'bye')).cause).toBe('protocol');
  const client = await lobby.greet();
  expect(await client.refusalOf({ type: 'standings' })).toMatch(/not logged in/);
  expect(await client.refusalOf('{"type":')).toMatch(/one line of JSON/);
  expect(await client.refusalOf({ type: 'dance' })).toMatch(/"type"/);
  expect(await client.refusalOf({ type: 'resume', token: 7 })).toMatch(/"token"/);
});

test('a game goes on beside clients that are not TLS, send too much, or send too fast', async () => {
  const lobby = await startServer();
  const { alice, bob } = await lobby.startGame();
  const plain = connect(lobby.address)
    .on('error', () => {})
    .resume();
  plain.write('hello there, is this telnet?\r\n');
  const [long, fast] = [await lobby.greet(), await lobby.greet()];
  long.socket.write('x'.repeat(MAX_REQUEST_BYTES + 1));
  fast.socket.write('{"type":"ping"}\n'.repeat(20_000));
  await play(alice, bob, 'a4-a5 a7-a6');
  expect((await long.next('bye')).reason).toMatch(/at most 16384 bytes/);
  expect((await fast.next('bye')).reason).toMatch(/too fast/);
  if (!plain.destroyed) await new Promise((resolve) => plain.on('close', resolve));
});

test('legal moves are not rate-limited, and chat is', async () => {
  const slow = (burst) => ({ everyMs: 3_600_000, burst });
  const { alice, bob } = await (await startServer({ requestRate: slow(12), chatRate: slow(2) })).startGame();
  await play(alice, bob, Array(10).fill('a4-a5 j7-j6 a5-a4 j6-j7').join(' '));
  alice.send({ type: 'chat', text: 'one' });
  expect(await alice.refusalOf({ type: 'chat', text: 'two' })).toMatch(/Not so fast/);
});

test('a client that does not read is cut off', async () => {
  const lobby = await startServer({ requestRate: NO_LIMIT, chatRate: NO_LIMIT, unreadBytes: 64 * 1024 });
  const [stalled, talker] = [await lobby.register('stalled'), await lobby.register('talker')];
  stalled.socket.pause();
  const text = '\u{1f4a3}'.repeat(400);
  while (lobby.server.presence.find('stalled')) {
    for (let count = 0; count < 20; count++) talker.send({ type: 'say', text });
    await talker.sync();
  }
  await talker.next('changes', ({ left }) => left.includes('stalled'));
});

test('silence ends a connection, before a login and after', async () => {
  const idler = await (await startServer({ loginMs: 0 })).connectRaw();
  expect((await idler.next('bye')).reason).toMatch(/login took too long/);
  const user = await (await startServer({ silenceMs: 2000 })).register('alice');
  expect((await user.next('bye')).cause).toBe('silence');
});

test('connections are limited for each address, and in all', async () => {
  const lobby = await startServer({ exemptLoopback: false, connectionsPerAddress: 2, connections: 4 });
  const [first] = [await lobby.greet(), await lobby.greet()];
  await expect(lobby.greet()).rejects.toThrow();
  await lobby.greet('127.0.0.2');
  await lobby.greet('127.0.0.2');
  await expect(lobby.greet('127.0.0.3')).rejects.toThrow();
  first.leave();
  await expect.poll(() => lobby.greet().then(Boolean), PATIENTLY).toBe(true);
});

test('no run of requests, in any state, upsets the server', async () => {
  const lobby = await startServer({ requestRate: NO_LIMIT, chatRate: NO_LIMIT, graceMs: 0 });
  const { alice, bob } = await lobby.startGame();
  const clients = [alice, bob, await lobby.register('carol')];
  const types = [...new Set(Object.values(STATES).flatMap(({ allows }) => allows))].filter(
    (type) => type !== 'logout',
  );
  const mostly = (usual) =>
    fc.oneof({ arbitrary: usual, weight: 30 }, { arbitrary: fc.jsonValue(), weight: 1 });
  const number = mostly(fc.integer({ min: 0, max: 3 }));
  const name = mostly(fc.constantFrom('alice', 'bob', 'carol'));
  const request = fc.record({
    type: fc.constantFrom(...types, 'reconnect', 'accept', 'accept', 'challenge'),
    ...{ opponent: name, player: name, name, text: mostly(fc.string()), at: mostly(fc.constant(Date.now())) },
    ...{
      game: number,
      tournament: number,
      pairing: number,
      notice: number,
      ply: number,
      from: number,
      to: number,
    },
    conditions: mostly(fc.constant(CONDITIONS)),
    pieces: mostly(fc.constant([])),
    proposal: fc.constantFrom('draw', 'stop'),
    action: fc.constantFrom('join', 'join', 'leave', 'start', 'close'),
  });
  for (const [who, each] of fc.sample(fc.tuple(fc.nat(2), request), { seed: 1, numRuns: 800 })) {
    const client = clients[who];
    if (each.type === 'reconnect') {
      client.leave();
      clients[who] = await lobby.resume(client);
      continue;
    }
    const latest = JSON.parse(
      client.lines.findLast((line) => line.startsWith('{"type":"challenge"')) ?? '{}',
    );
    const before = client.lines.length;
    client.send({ ...each, challenge: latest.challenge?.id });
    client.send({ type: 'ping' });
    while (!client.lines.includes('{"type":"pong"}', before)) await once(client.socket, 'data');
  }
  expect(lobby.server.store.games.find(3)).toBeDefined();
  expect([lobby.logged, lobby.failures]).toEqual([[], []]);
});
