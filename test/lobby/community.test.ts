import { expect, test } from 'vitest';
import { accept, bothMove, CONDITIONS, PATIENTLY, setUp, startServer } from './fixtures.js';

const HOUR_MS = 3_600_000;

test('the lobby hears chat, and everyone hears the server, now and at login', async () => {
  const lobby = await startServer();
  const { alice } = await lobby.startGame();
  const [carol, dave] = [await lobby.register('carol'), await lobby.register('dave')];
  carol.send({ type: 'say', text: 'anyone?' });
  expect(await dave.next('said')).toMatchObject({ from: 'carol', text: 'anyone?' });
  lobby.db.set('announcement', 'Down at noon.');
  expect((await alice.next('news')).text).toBe('Down at noon.');
  expect((await (await lobby.register('erin')).next('news')).text).toBe('Down at noon.');
});

test('notices are listed soonest first, and only their owner takes them down', async () => {
  const lobby = await startServer();
  const [alice, bob] = [await lobby.register('alice'), await lobby.register('bob')];
  const post = (hours) => ({ type: 'post', at: Date.now() + hours * HOUR_MS, text: `in ${hours}` });
  expect(await alice.refusalOf(post(-2))).toMatch(/passed/);
  expect(await alice.refusalOf(post(10_000))).toMatch(/a year/);
  for (const hours of [5, 1, 3]) alice.send(post(hours));
  expect(await alice.refusalOf(post(4))).toMatch(/Take one down/);
  await bob.next('changes', ({ stale }) => stale.includes('notices'));
  const { notices } = await bob.ask({ type: 'notices' });
  expect(notices.map(({ text }) => text)).toEqual(['in 1', 'in 3', 'in 5']);
  expect(await bob.refusalOf({ type: 'unpost', notice: notices[0].id })).toMatch(/no notice of yours/);
  alice.send({ type: 'unpost', notice: notices[0].id });
  expect((await alice.ask({ type: 'notices' })).notices).toHaveLength(2);
});

test('a round robin, from entries to final standings', async () => {
  const lobby = await startServer();
  const clients = {};
  for (const name of ['alice', 'bob', 'carol', 'dave']) clients[name] = await lobby.register(name);
  const { alice, bob, carol, dave } = clients;
  const manage = (action) => ({ type: 'manage', tournament: 1, action });
  const look = async () => (await dave.ask({ type: 'tournament', tournament: 1 })).tournament;

  await alice.ask({ type: 'organise', name: 'Winter Cup', conditions: CONDITIONS }, 'news');
  expect(await alice.refusalOf(manage('start'))).toMatch(/two players/);
  for (const client of [bob, carol, dave]) client.send(manage('join'));
  dave.send(manage('leave'));
  await Promise.all([carol.sync(), dave.sync()]);
  expect(await bob.refusalOf(manage('start'))).toBe('Only alice can start it.');
  await alice.ask(manage('start'), 'news');
  expect(await dave.refusalOf(manage('join'))).toMatch(/has begun/);

  const { pairings } = await look();
  expect(pairings.map(({ round }) => round)).toEqual([1, 2, 3]);
  const meet = ({ id }) => ({ type: 'meet', tournament: 1, pairing: id });
  expect(await dave.refusalOf(meet(pairings[0]))).toMatch(/no game of yours/);
  const playOut = async (pairing, end) => {
    const [red, blue] = [clients[pairing.players.red], clients[pairing.players.blue]];
    blue.send(meet(pairing));
    expect(await accept(red, blue)).toMatchObject({
      tournament: 'Winter Cup',
      players: { red: { name: red.name } },
    });
    await setUp(red, blue);
    await bothMove(red, blue);
    const loser = [red, blue].includes(carol) ? [red, blue].find((client) => client !== carol) : undefined;
    if (loser && !end) loser.send({ type: 'concede' });
    else for (const client of [red, blue]) client.send({ type: 'offer', proposal: end ?? 'draw' });
    await Promise.all([red.outcome(), blue.outcome()]);
  };
  await playOut(pairings[0], 'stop');
  await playOut(pairings[0]);
  expect(await clients[pairings[0].players.red].refusalOf(meet(pairings[0]))).toMatch(/has been played/);
  for (const pairing of pairings.slice(1)) await playOut(pairing);

  const { stage, standings } = await look();
  expect(stage).toBe('finished');
  expect(standings.map(({ name, points }) => `${name} ${points}`)).toEqual([
    'carol 2',
    'alice 0.5',
    'bob 0.5',
  ]);
});

test('a tournament that has ended never changes', async () => {
  const lobby = await startServer();
  const names = ['alice', 'bob', 'carol', 'dave'];
  const clients = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await lobby.register(name)])),
  );
  const manage = (client, action) => {
    client.send({ type: 'manage', tournament: 1, action });
    return client.sync();
  };
  const onlooker = await lobby.register('erin');
  const look = async () => (await onlooker.ask({ type: 'tournament', tournament: 1 })).tournament;
  await onlooker.ask({ type: 'organise', name: 'Cup', conditions: CONDITIONS }, 'news');
  await manage(onlooker, 'leave');
  for (const name of names) await manage(clients[name], 'join');
  await manage(onlooker, 'start');

  // One game is under way at the end, and another has only been asked for.
  const [playing, asking] = (await look()).pairings.slice(0, 2).map(({ id, players }) => {
    clients[players.red].send({ type: 'meet', tournament: 1, pairing: id });
    return [clients[players.red], clients[players.blue]];
  });
  await accept(playing[1], playing[0]);
  await setUp(...playing);
  await bothMove(...playing);
  const { challenge } = await asking[1].next('challenge');
  await manage(onlooker, 'close');
  const final = await look();

  expect(await asking[1].refusalOf({ type: 'accept', challenge: challenge.id })).toMatch(/is over/);
  playing[0].send({ type: 'concede' });
  expect((await playing[1].outcome()).counted).toBe(true);
  expect(await look()).toEqual(final);
  expect(final.pairings.filter(({ game }) => game)).toEqual([]);
});

test('those who enter a full lobby together share one list, and the changes complete it', async () => {
  const lobby = await startServer();
  for (let n = 0; n < 200; n++) lobby.server.presence.list({ name: `p${n}`, ratings: {} }, 'free');
  const clients = await Promise.all(['alice', 'bob', 'carol'].map((name) => lobby.register(name)));
  for (const client of clients) {
    const known = () =>
      new Set(client.heard.flatMap(({ players = [] }) => players.map(({ name }) => name))).size;
    await expect.poll(known, PATIENTLY).toBe(203);
  }
});
