// What a caller at 2400 baud gets and when, in simulated time.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { makeMessage } from '../../src/lobby/protocol/shapes.js';
import { Compressor } from '../../src/lobby/transport/compression.js';
import { ReportOutbox } from '../../src/lobby/transport/outbox.js';
import { simulateLobby } from './simulated-line.js';

async function simulate(options?) {
  const lobby = await simulateLobby(options);
  onTestFinished(lobby.close);
  return lobby;
}

const online = (client) => () => client.status.type === 'online';
const heard = (client, type) => client.heard.filter((report) => report.type === type);

test('among 100 players who chatter, a caller is in within 15 s and a move takes under 1 s', async () => {
  const lobby = await simulate();
  const crowd = await lobby.crowd(100);
  const [ann, ben, cat] = [lobby.addLine().call('ann'), lobby.addLine().call('ben'), lobby.networked('cat')];
  expect(await lobby.until(() => online(ann)() && online(ben)())).toBeLessThan(15_000);
  expect(ann.lobby.players.has('ann')).toBe(true);

  // Both lines are still busy with the list and the chatter.
  await lobby.startGame(ann, ben);
  await lobby.wait(1000);
  for (let ply = 0; ply < 10; ply++) expect(await lobby.move(ann, ben)).toBeLessThan(1000);

  ben.send({ type: 'concede' });
  expect(await lobby.until(() => ann.game.ending)).toBeLessThan(4000);
  await lobby.until(() => heard(ann, 'said').length > 3);
  crowd.hush();
  await lobby.until(() => heard(ann, 'news').length > 0 && ann.lobby.games.size === cat.lobby.games.size);
  expect(heard(ann, 'news')[0].text).toMatch(/too slow for \d+ lines? of chat/);
  expect(ann.lobby.players).toEqual(cat.lobby.players);
  expect(ann.lobby.games).toEqual(cat.lobby.games);
});

test('a move overtakes a long message, which still arrives whole', async () => {
  const lobby = await simulate();
  const [ann, cat] = [lobby.addLine().call('ann'), lobby.networked('cat')];
  await lobby.until(online(ann));
  await lobby.startGame(cat, ann);
  const text = Array.from({ length: 300 }, () => String.fromCharCode(0x4e00 + 5000 * lobby.random())).join(
    '',
  );
  for (const client of [ann, cat]) client.send({ type: 'chat', text });
  await lobby.wait(1000);
  for (let ply = 0; ply < 2; ply++) expect(await lobby.move(cat, ann)).toBeLessThan(1000);
  expect([heard(ann, 'chat'), heard(cat, 'chat')]).toEqual([[], []]);
  await lobby.until(() => [ann, cat].every((client) => heard(client, 'chat')[0]?.text === text));
});

test('with 1% of bytes damaged, a game goes on through a long wait and a cut line', async () => {
  const lobby = await simulate({ damage: 0.01 });
  const line = lobby.addLine();
  const [ann, cat] = [line.call('ann'), lobby.networked('cat')];
  await lobby.until(online(ann));
  await lobby.startGame(ann, cat);
  await lobby.move(ann, cat);
  await lobby.wait(60_000);
  await lobby.move(ann, cat);
  expect(heard(ann, 'welcome')).toHaveLength(1);

  line.cut(true);
  await lobby.until(() => cat.game.latest.status.away.includes('red') && !online(ann)());
  line.cut(false);
  // The client's own pause before it calls again is in real time.
  await expect.poll(() => lobby.wait(1000).then(online(ann)), { timeout: 90_000, interval: 1 }).toBe(true);
  await lobby.move(ann, cat);
  expect(ann.game.referee.summary()).toBe(cat.game.referee.summary());
});

test('after a caller vanishes, the next on that cable gets a connection of their own', async () => {
  const lobby = await simulate();
  const line = lobby.addLine();
  const ann = line.call('ann');
  await lobby.until(online(ann));
  line.unplugCaller();
  const ben = line.call('ben');
  expect(await lobby.until(online(ben))).toBeLessThan(25_000);
  expect([...ben.lobby.players.keys()]).toEqual(['ben']);
});

test('a caller is told if nothing answers', async () => {
  const lobby = await simulate();
  const line = lobby.addLine();
  line.cut(true);
  const ann = line.call('ann');
  await lobby.until(() => ann.failure);
  expect(ann.failure.message).toBe('Cannot reach port line: no lobby answers there.');
});

test('rows that a new lobby has overtaken are put right', () => {
  const outbox = new ReportOutbox();
  const lobbyOf = (...names) =>
    makeMessage({ type: 'lobby', players: names.map((name) => ({ name, activity: 'free' })), games: [] });
  outbox.add(lobbyOf('ann', 'ben'));
  outbox.next();
  outbox.add(lobbyOf('ann'));
  expect(JSON.parse(`${outbox.next()}`)).toMatchObject({ players: [{ name: 'ann' }], left: ['ben'] });
  expect(outbox.next()).toBeUndefined();
});

test('any run of messages comes back as it was', () => {
  const digits = fc.stringMatching(/^[0-9]{1,40}$/);
  const message = fc.record({
    type: fc.constantFrom('game', 'steps', 'status', 'said'),
    steps: fc.array(fc.nat()),
    rest: fc.oneof(fc.jsonValue(), digits, fc.string({ unit: 'binary' })),
  });
  const roundTrips = fc.property(fc.array(message), (messages) => {
    const [sender, reader] = [new Compressor(), new Compressor()];
    for (const { type, ...fields } of messages) {
      const bytes = makeMessage({ type, ...fields });
      expect(reader.expand(sender.compress(bytes), bytes.length)).toEqual({ ok: true, value: bytes });
    }
  });
  fc.assert(roundTrips, { seed: 1 });
});

test('a message that expands past the limit, and bytes that are none, are refused', () => {
  const long = new Compressor().compress(makeMessage({ type: 'say', text: 'x'.repeat(1_000_000) }));
  expect(new Compressor().expand(long, 16_384)).toMatchObject({ code: 'too-long' });
  expect(new Compressor().expand(Buffer.of(255, 255), 16_384)).toMatchObject({ code: 'garbled' });
});

test('the length of chat tells nothing of a set-up that went before', () => {
  const pieces = [{ square: 3, kind: 11 }];
  const guess = makeMessage({ type: 'chat', text: '', pieces });
  const afterSetup = new Compressor();
  afterSetup.compress(makeMessage({ type: 'game', setups: { red: pieces } }));
  expect(afterSetup.compress(guess)).toEqual(new Compressor().compress(guess));
});
