import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listenOn } from '../../src/lines/address.js';
import { AddressBook } from '../../src/lobby/client/address-book.js';
import { LobbyClient } from '../../src/lobby/client/client.js';
import { LobbySeat } from '../../src/lobby/client/lobby-seat.js';
import { tlsEndpoint } from '../../src/lobby/transport/tls.js';
import { findFolders } from '../../src/store/folders.js';
import { scratch } from '../support/screen.js';
import { moveOf, PASSWORD, PATIENTLY, startServer } from './fixtures.js';

const LOGIN = { type: 'login', name: 'alice', password: PASSWORD };

/** A way to the server that can lose what passes in either direction, and be cut. */
async function flakyRoute(to) {
  const sockets = new Set();
  const route = { up: true, down: true, open: true };
  const proxy = createServer((near) => {
    if (!route.open) return near.destroy();
    const far = connect(to);
    for (const [from, onto, way] of [
      [near, far, 'up'],
      [far, near, 'down'],
    ]) {
      sockets.add(from.on('error', () => {}).on('close', () => onto.destroy()));
      from.on('data', (bytes) => route[way] && onto.write(bytes));
    }
  });
  const cut = (open = true) => {
    for (const socket of sockets) socket.destroy();
    Object.assign(route, { up: true, down: true, open });
  };
  onTestFinished(() => proxy.close() && cut());
  return Object.assign(route, {
    cut,
    endpoint: tlsEndpoint(await listenOn(proxy, { host: '127.0.0.1', port: 0 })),
  });
}

/** Alice's real client takes over her game against Bob. */
async function clientInGame() {
  const lobby = await startServer();
  const { bob } = await lobby.startGame();
  const route = await flakyRoute(lobby.address);
  const client = new LobbyClient(route.endpoint, { fingerprint: lobby.fingerprint });
  onTestFinished(() => client.close());
  let seat;
  client.listen({
    report: (report) => {
      if (report.type === 'game') seat ??= new LobbySeat(client, report);
    },
  });
  await client.logIn(LOGIN);
  return { lobby, bob, route, client, seat };
}

test.each(['up', 'down'])('a move whose connection fails on the way %s is played once', async (way) => {
  const { bob, route, seat } = await clientInGame();
  const notices = [];
  seat.listen({ notice: (notice) => notices.push(notice) });
  route[way] = false;
  expect(seat.command({ type: 'move', move: moveOf('a4-a5') }).ok).toBe(true);
  expect(seat.state.mayMove).toBe(false);
  if (way === 'down') await bob.next('steps');
  route.cut();
  await expect.poll(() => seat.state.view.plies, PATIENTLY).toBe(1);
  bob.send({ type: 'move', ply: 1, ...moveOf('a7-a6') });
  await expect.poll(() => seat.state.mayMove, PATIENTLY).toBe(true);
  expect([seat.state.view.plies, seat.resent, notices]).toEqual([2, Number(way === 'up'), []]);
});

test('a player who was away at the end still learns the result', async () => {
  const { bob, route, seat } = await clientInGame();
  seat.command({ type: 'move', move: moveOf('a4-a5') });
  await bob.next('steps');
  await bob.ask({ type: 'move', ply: 1, ...moveOf('a7-a6') }, 'steps');
  route.cut(false);
  await bob.next('status', ({ status }) => status.away.length > 0);
  bob.send({ type: 'concede' });
  await bob.outcome();
  route.open = true;
  await expect.poll(() => seat.state.ending, PATIENTLY).toEqual({ winner: 'red', reason: 'concede' });
  expect(seat.state.standing).toBe('verified');
});

test('a client that was replaced stays away', async () => {
  const { lobby, client } = await clientInGame();
  await lobby.logIn('alice');
  await expect.poll(() => client.status, PATIENTLY).toMatchObject({ type: 'closed', cause: 'replaced' });
});

test('a changed certificate is refused before anything is sent, also on coming back', async () => {
  const { lobby, client } = await clientInGame();
  await lobby.close();
  const impostor = await startServer({}, { port: lobby.address.port });
  let bytes = 0;
  impostor.tls.listener.on('secureConnection', (socket) =>
    socket.on('data', ({ length }) => (bytes += length)),
  );
  await expect(
    new LobbyClient(lobby.endpoint, { fingerprint: lobby.fingerprint }).logIn(LOGIN),
  ).rejects.toThrow(/has changed/);
  await expect.poll(() => client.status.reason, PATIENTLY).toMatch(/has changed/);
  await impostor.close();
  expect(bytes).toBe(0);
});

/** A server that answers each type of request with fixed reports. */
function scriptedServer(answers) {
  let listener;
  const channel = {
    listen: (given) => (listener = given),
    send(message) {
      for (const report of answers[JSON.parse(message).type] ?? [])
        setImmediate(() => listener.message(Buffer.from(JSON.stringify(report))));
    },
    close() {},
    abort() {},
  };
  return new LobbyClient(
    { label: 'scripted', connect: async () => ({ channel, fingerprint: 'AA' }) },
    { fingerprint: 'AA' },
  );
}

test('a server that lists no features is too old', async () => {
  const client = scriptedServer({ hello: [{ type: 'hello', version: 1 }] });
  await expect(client.logIn(LOGIN)).rejects.toThrow(/too old.*update/);
});

test('the address book keeps its first pin, is private, and is never silently dropped', () => {
  const home = scratch();
  const [book, path] = [new AddressBook(findFolders(home)), join(home, 'lobbies.json')];
  const server = { label: 'Example:1995' };
  book.trust(server, 'AA');
  book.trust(server, 'BB');
  book.remember(server, 'Alice', 'one');
  book.remember(server, 'bob', 'two');
  writeFileSync(path, `\ufeff${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
  expect([book.latest, book.pin({ label: 'EXAMPLE:1995' }).fingerprint]).toEqual(['example:1995', 'AA']);
  expect([book.login(server).name, book.login(server, 'ALICE').token]).toEqual(['bob', 'one']);
  expect(statSync(path).mode & 0o077).toBe(0);
  book.forget(server);
  expect(book.login(server)).toBeUndefined();
  writeFileSync(path, '{"version":1,"serv');
  expect(() => book.pin(server)).toThrow(/damaged/);
});

test('a declined draw is gone at once, and after a break in the connection', async () => {
  const { bob, route, seat } = await clientInGame();
  bob.send({ type: 'offer', proposal: 'draw' });
  await expect.poll(() => seat.state.offer?.by, PATIENTLY).toBe('blue');
  expect(seat.command({ type: 'decline' }).ok).toBe(true);
  expect(seat.state.offer?.by).toBeUndefined();
  expect((await bob.next('chat')).text).toMatch(/No draw/);
  expect((await bob.next('status')).status.offer).toBeUndefined();
  const before = seat.game.log;
  route.cut();
  await expect.poll(() => seat.game.log !== before, PATIENTLY).toBe(true);
  expect(seat.state.offer?.by).toBeUndefined();
});

test('a seat in the lobby takes no hint', async () => {
  expect((await clientInGame()).seat.command({ type: 'hint' })).toMatchObject({ code: 'unsupported' });
});

test("the opponent's offer stays in sight when our other offer is refused", async () => {
  const { bob, seat } = await clientInGame();
  const notices = [];
  seat.listen({ notice: ({ text }) => notices.push(text) });
  seat.command({ type: 'draw' });
  await bob.next('status', ({ status }) => status.offer);
  bob.send({ type: 'offer', proposal: 'stop' });
  await expect.poll(() => seat.state.offer, PATIENTLY).toEqual({ by: 'blue', proposal: 'stop' });
  seat.command({ type: 'draw' });
  await expect.poll(() => notices.join(), PATIENTLY).toMatch(/was declined/);
  expect(seat.state.offer).toEqual({ by: 'blue', proposal: 'stop' });
});
