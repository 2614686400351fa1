import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/base/random.js';
import { FollowedGame } from '../../src/lobby/client/followed-game.js';
import { army, classic, moveOf, NO_LIMIT, play, setUp, startChallenge, startServer } from './fixtures.js';

const MOVES = 'a4-a5 a7-a6 a5-a6 b7-b6 b4-b5 j7-j6 b5-b6';
const TOUCHED = new Set(MOVES.split(' ').flatMap((text) => Object.values(moveOf(text))));

/** An army that makes the same moves, with every other piece somewhere else, and listed by rank. */
function disguised(color, seed) {
  const others = army(color).filter(({ square }) => !TOUCHED.has(square));
  const squares = army(color, seed)
    .map(({ square }) => square)
    .filter((square) => !TOUCHED.has(square));
  const moved = others.map(({ kind }, index) => ({ square: squares[index], kind }));
  return [...army(color).filter(({ square }) => TOUCHED.has(square)), ...moved];
}

/** Every byte that each person, and the web, is sent about one game before it ends. */
async function transcripts(seeds) {
  const lobby = await startServer({ graceMs: 0 });
  const web = await lobby.openWeb();
  const [alice, bob, carol] = [
    await lobby.register('alice'),
    await lobby.register('bob'),
    await lobby.register('carol'),
  ];
  const { id } = await startChallenge(alice, bob);
  await carol.ask({ type: 'watch', game: id }, 'game');
  await setUp(alice, bob, { red: disguised('red', seeds.red), blue: disguised('blue', seeds.blue) });
  await play(alice, bob, MOVES);
  // A refusal that depended on the rank of an enemy piece would give it away.
  for (const probe of ['a1-a2', 'j1-j2', 'j4-j5', 'e2-e5'])
    await bob.refusalOf({ type: 'move', ply: 7, ...moveOf(probe) });
  const [late, returned] = [await lobby.register('dave'), await lobby.logIn('bob')];
  await late.ask({ type: 'watch', game: id }, 'game');
  await Promise.all([alice, carol, returned].map((client) => client.sync()));

  // Tokens are random, and the batches of lobby changes depend on the timer. Each server also has its own
  // address and certificate.
  const all = (...clients) =>
    clients.flatMap(({ lines }) => lines).filter((line) => !/^{"type":"(welcome|changes)"/.test(line));
  const pages = ['/', '/games', `/games/${id}`, `/games/${id}?ply=0`].map(async (path) =>
    (await (await fetch(web + path)).text()).replace(lobby.endpoint.label, '').replace(lobby.fingerprint, ''),
  );
  return {
    red: all(alice),
    blue: all(bob, returned),
    watchers: all(carol, late),
    web: await Promise.all(pages),
  };
}

test('nothing sent to an opponent, a watcher or a browser depends on a hidden rank', async () => {
  const base = await transcripts({ red: 1, blue: 2 });
  const otherRed = await transcripts({ red: 3, blue: 2 });
  const otherBlue = await transcripts({ red: 1, blue: 4 });
  expect({ ...otherRed, red: [] }).toEqual({ ...base, red: [] });
  expect({ ...otherBlue, blue: [] }).toEqual({ ...base, blue: [] });
  expect(otherRed.red).not.toEqual(base.red);
  expect(otherBlue.blue).not.toEqual(base.blue);
});

test('through a long game each person knows just the ranks that the rules have shown them', async () => {
  const lobby = await startServer({ requestRate: NO_LIMIT });
  const armies = { red: army('red', 5), blue: army('blue', 6) };
  const { alice, bob, id } = await lobby.startGame({}, armies);
  const carol = await lobby.register('carol');
  await carol.ask({ type: 'watch', game: id }, 'game');
  const clients = [alice, bob, carol];
  const games = clients.map(({ heard }) => new FollowedGame(heard.findLast(({ type }) => type === 'game')));
  const truth = classic.start({ squares: games[2].latest.squares }, armies).value;
  const random = seededRandom(7);

  for (let ply = 0; ply < 300; ply++) {
    clients[ply % 2].send({ type: 'move', ply, ...pick(truth.view(truth.actor).moves, random) });
    const reports = await Promise.all(clients.map((client) => client.next('steps')));
    for (const step of reports[0].steps) truth.apply(step);
    for (const [index, game] of games.entries()) game.apply(reports[index]);
    expect(games[0].view('red').pieces).toEqual(truth.view('red').pieces);
    expect(games[1].view('blue').pieces).toEqual(truth.view('blue').pieces);
    expect(games[2].view('red').pieces.filter((piece) => piece?.revealed === false)).toEqual([]);
  }
  expect(truth.view('red').history.filter((ply) => ply.strike).length).toBeGreaterThan(5);

  alice.send({ type: 'concede' });
  const { setups } = await carol.next('game');
  expect(setups.blue).toEqual(expect.arrayContaining(armies.blue));
});

test('watchers are seen, get no private chat, and cannot send any to the players', async () => {
  const lobby = await startServer();
  const { alice, bob, id } = await lobby.startGame();
  const carol = await lobby.register('carol', { email: 'carol@example.org' });
  await carol.ask({ type: 'watch', game: id }, 'game');
  expect((await alice.next('status')).status.watchers).toEqual(['carol']);

  alice.send({ type: 'chat', text: 'just \x1b[2Jbetween us' });
  expect((await bob.next('chat')).text).toBe('just [2Jbetween us');
  await carol.ask({ type: 'say', text: 'strike now' }, 'said');
  for (const request of [{ type: 'chat', text: 'psst' }, { type: 'concede' }]) {
    expect(await carol.refusalOf(request)).toMatch(/watching/);
  }
  await carol.ask({ type: 'unwatch' }, 'lobby');
  expect((await alice.next('status')).status.watchers).toEqual([]);
  expect(carol.lines.join()).not.toMatch(/between us|example\.org/);
  expect(alice.lines.join()).not.toMatch(/strike now|psst|example\.org/);
});
