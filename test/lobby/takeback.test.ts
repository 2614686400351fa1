import { expect, test } from 'vitest';
import { takebackOf } from '../../src/game-log/takeback.js';
import { KEYS, Screen } from '../support/screen.js';
import { bothMove, moveOf, PASSWORD, play, setUp, startChallenge, startServer } from './fixtures.js';

const UNRATED = { rated: false };
const request = (at: number, plies: number) => ({ type: 'takeback', at, plies });

async function takeBack(asker, other, at: number, plies: number) {
  asker.send(request(at, plies));
  const { status } = await other.next('status', ({ status }) => status.takeback);
  other.send(request(at, status.takeback.plies));
  const [report] = await Promise.all([asker.next('steps'), other.next('steps')]);
  return report;
}

test('a takeback is a step that outlasts a restart, and earns no second increment', async () => {
  const lobby = await startServer();
  const { alice, bob } = await lobby.startGame({
    ...UNRATED,
    clock: { baseSeconds: 600, incrementSeconds: 600 },
  });
  await bothMove(alice, bob);
  expect(await takeBack(alice, bob, 2, 2)).toMatchObject({
    steps: [takebackOf(2)],
    clocks: { running: 'red' },
  });

  const again = await lobby.restart();
  const [red, blue] = [await again.resume(alice), await again.resume(bob)];
  expect((await blue.next('game')).steps).toHaveLength(3);
  await play(red, blue, 'b4-b5 j7-j6 b5-b6');
  const increments = blue.heard
    .filter(({ type }) => type === 'steps')
    .map(({ clocks }) => Math.ceil(clocks.red / 600_000) - 1);
  expect(increments).toEqual([1, 1, 2]);
});

test('a request is declined, lapses with either move, and undoes nothing by itself', async () => {
  const { alice, bob } = await (await startServer()).startGame(UNRATED);
  const standing = async (client, message) => (await client.ask(message, 'status')).status.takeback;
  await bothMove(alice, bob);
  expect(await standing(alice, request(2, 2))).toEqual({ by: 'red', plies: 2 });
  await bob.next('status');
  // This crosses with Red's, and asks for less.
  expect(await standing(bob, request(2, 1))).toEqual({ by: 'blue', plies: 1 });
  await alice.next('status');
  expect(await standing(alice, { type: 'decline-offer' })).toBeUndefined();
  expect(await bob.refusalOf(request(2, 1))).toMatch(/declined/);

  await play(alice, bob, 'a5-a6 j6-j5', 2);
  expect(await standing(alice, request(4, 2))).toBeDefined();
  await play(alice, bob, 'a6-a7', 4);
  expect((await bob.next('status')).status.takeback).toBeUndefined();
  expect(await bob.refusalOf(request(4, 2))).toMatch(/A move came first/);
  expect(await alice.refusalOf(request(6, 1))).toMatch(/shows a rank/);
});

test('on the screen, a player accepts and asks, and a watcher is told', async () => {
  const lobby = await startServer({ silenceMs: Infinity });
  const { alice, bob } = await lobby.startGame(UNRATED);
  await play(alice, bob, 'a4-a5 j7-j6 b4-b5 a7-a6');
  const arrive = (...words) =>
    new Screen(['lobby', lobby.endpoint.label, '--trust', '--user', ...words], {
      env: { STRATEGO_PASSWORD: PASSWORD },
    });
  const [player, watcher] = [arrive('alice'), arrive('carol', '--register')];
  await watcher.until(/alice +bob +classic/);
  watcher.enter('/watch alice');
  await player.until('watching: carol');

  bob.send(request(4, 1));
  await player.until('bob asks to take back a move. F7 accepts');
  player.type(KEYS.f7);
  for (const screen of [player, watcher]) await screen.until('The move is taken back.');
  player.enter('/takeback');
  await bob.next('status', ({ status }) => status.takeback?.by === 'red');
  bob.send(request(5, 1));
  await player.until('YOUR TURN');
  player.enter('a5 a6');
  await bob.next('steps', ({ steps }) => steps[0] !== takebackOf(1));
  bob.send({ type: 'move', ply: 3, ...moveOf('a7-a6') });
  await watcher.until('Marshal (1)');
});

test('a rated game has none', async () => {
  const { alice, bob } = await (await startServer()).startGame();
  await bothMove(alice, bob);
  expect(await bob.refusalOf(request(2, 1))).toBe('A rated game has no takebacks.');
});

test('a client without the feature is never asked, and watches only the moves that stand', async () => {
  const lobby = await startServer();
  const { alice, bob, id } = await lobby.startGame(UNRATED);
  const old = await lobby.register('carol', { features: [] });
  await old.ask({ type: 'watch', game: id }, 'game');
  await bothMove(alice, bob);
  await takeBack(bob, alice, 2, 1);
  const { steps } = await old.next('game');
  expect(steps).toHaveLength(1);
  expect(old.heard.filter(({ status }) => status?.offer)).toEqual([]);
  await play(alice, bob, 'i7-i6', 1);
  bob.send({ type: 'concede' });
  await Promise.all([alice, bob, old].map((client) => client.outcome()));
  expect((await old.ask({ type: 'watch', game: id }, 'game')).steps).toHaveLength(2);

  await startChallenge(alice, old, UNRATED);
  await setUp(alice, old);
  await play(alice, old, 'a4-a5');
  expect(await alice.refusalOf(request(1, 1))).toMatch(/too old for takebacks/);
});
