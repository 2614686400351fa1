import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { byColor } from '../../src/base/color.js';
import { pick, seededRandom } from '../../src/base/random.js';
import { backstab } from '../../src/games/backstab/game.js';
import { stratego } from '../../src/games/stratego/game.js';
import { groupedSetup } from '../../src/games/stratego/setup.js';
import { FollowedGame } from '../../src/lobby/client/followed-game.js';
import { conditionsOf } from '../../src/lobby/protocol/shapes.js';
import { findFolders } from '../../src/store/folders.js';
import { loadVariant } from '../../src/store/variants.js';
import { jsonOf } from '../support/installation.js';
import { run, scratch } from '../support/screen.js';
import { archive } from './archive.js';
import { army, bothMove, CONDITIONS, play, setUp, startChallenge, startServer } from './fixtures.js';

test('the site is read-only, escapes what players write, and shows no e-mail address', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const alice = await lobby.register('alice', { email: 'alice@example.org' });
  await alice.ask({ type: 'post', at: Date.now(), text: '<script>alert(1)</script>' }, 'news');
  await alice.ask({ type: 'organise', name: '</title><img src=x>', conditions: CONDITIONS }, 'news');

  for (const path of [
    '/',
    '/tournaments/1',
    '/games?player=ALICE&before=x',
    '/players?name=AL',
    '/players?name="><img alice>',
  ]) {
    const response = await fetch(web + path);
    expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
    const page = await response.text();
    expect(page).toContain('alice');
    expect(page).not.toMatch(/<script|<img|example\.org/);
  }
  for (const [path, why] of [
    ['/games/9', 'There is no game 9.'],
    ['/tournaments/9', 'There is no tournament 9.'],
    ['/games?player=%00<b>', 'No player is called &#34;&#60;b&#62;&#34;.'],
    ...['/games/99999999999999999999', '/lobby.db', '/serial-stratego.tgz', '//', '/%zz'].map((path) => [
      path,
      'no such page',
    ]),
  ]) {
    const response = await fetch(web + path);
    expect([response.status, await response.text()], path).toEqual([404, expect.stringContaining(why)]);
  }
  expect((await fetch(web, { method: 'POST' })).status).toBe(405);
});

test('a game other than Stratego is drawn from its own description', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const conditions = conditionsOf(loadVariant(backstab, 'standard', findFolders('/nonexistent')));
  const { id } = await lobby.startGame(conditions, { red: [], blue: [] });
  const page = await (await fetch(`${web}/games/${id}`)).text();
  expect(page.match(/class="piece (red|blue) disc"/g)).toHaveLength(4);
});

test('a Backstab replay shows the flips, the passes and the score', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const ruleset = loadVariant(backstab, 'standard', findFolders('/nonexistent'));
  const random = seededRandom(27);
  const id = archive(lobby.server.store, ruleset, (referee) => pick(referee.moves(), random));
  const { log } = new FollowedGame(lobby.server.rooms.publicView(id));
  const { history, squares } = log.view('red');
  const text = async (ply) => (await fetch(`${web}/games/${id}?ply=${ply}`)).text();

  const flipping = history.findIndex(({ flipped }) => flipped.length > 1);
  expect((await text(flipping + 1)).match(/flipped piece/g)).toHaveLength(history[flipping].flipped.length);
  const afterPass = history.findIndex(({ color }, ply) => color === history[ply - 1]?.color);
  expect(await text(afterPass + 1)).toContain(
    `${history[afterPass].color === 'red' ? 'Blue' : 'Red'} passes.`,
  );
  const [red, blue] = ['red', 'blue'].map((color) => squares.filter((each) => each === color).length);
  expect(await text(history.length)).toContain(`Red has ${red} pieces, Blue ${blue}.`);
});

test("Strathello has its own name for the Flag, and a live game's key has every rank", async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const { terms } = loadVariant(stratego, 'strathello', findFolders('/nonexistent'));
  const text = async (id) => (await fetch(`${web}/games/${id}`)).text();
  const ruleset = stratego.parseTerms(terms).value;
  const armies = byColor((color) => groupedSetup(ruleset.variant, color).pieces);
  const { id } = await lobby.startGame(conditionsOf(ruleset), armies);
  expect(await text(id)).toMatch(/1<\/b><\/span>Seeker.*Terminator.*Headquarters.*Hidden piece/);

  const tiny =
    'variant 1\nname tiny\nrow b b\nrow . .\nrow r r\npiece 1 1 run Seeker\npiece H 1 goal Headquarters\nranks 1';
  const longest = (referee) => referee.moves().reduce((a, b) => (b.to - b.from > a.to - a.from ? b : a));
  const short = stratego.parseTerms({ variant: tiny, switches: { 'scout-strike': true } }).value;
  expect(await text(archive(lobby.server.store, short, longest))).toContain(
    'won: the Headquarters was taken.',
  );
});

test('a player leads to their live game, a game to its tournament, and a computer is marked', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  const text = async (path) => (await fetch(web + path)).text();
  const [red, blue] = [await lobby.register('ann'), await lobby.register('ben')];
  await red.ask({ type: 'organise', name: 'Cup', conditions: CONDITIONS }, 'news');
  blue.send({ type: 'manage', tournament: 1, action: 'join' });
  await blue.sync();
  await red.ask({ type: 'manage', tournament: 1, action: 'start' }, 'news');
  const { store } = lobby.server;
  const { pairings, billing } = store.tournaments.find(1);
  const { fixture } = store.games.create(
    byColor((color) => store.accounts.named(pairings[0].players[color])),
    billing,
    pairings[0].id,
  );
  expect(await text(`/games/${fixture.id}`)).toContain('<a href="/tournaments/1">Cup</a>');

  const { id } = await lobby.startGame();
  await expect.poll(() => text('/games?player=BOB')).toContain(`<a href="/games/${id}">Watch</a>`);
  expect(await text('/games?player=ann')).not.toContain('Watch');

  store.accounts.computer('annex');
  expect((await text('/players?name=ann')).match(/\w+(?=<\/a> <small class="dim">computer)/g)).toEqual([
    'annex',
  ]);
});

test.each([
  [22, 'ssh guest@127.0.0.1<'],
  [2222, 'ssh -p 2222 guest@127.0.0.1<'],
])('the front page begins with ssh on port %i, and offers the program', async (port, command) => {
  const lobby = await startServer();
  const program = Buffer.from([0x1f, 0x8b, 0xff, 0]);
  const ssh = { address: { host: '0.0.0.0', port }, fingerprint: 'SHA256:abc' };
  const web = await lobby.openWeb(lobby.address, { ssh, program });
  const page = await (await fetch(web)).text();
  expect(page).toMatch(
    new RegExp(`${command}.*SHA256:abc.*href="/serial-stratego.tgz".*stratego lobby`, 's'),
  );
  expect(Buffer.from(await (await fetch(`${web}/serial-stratego.tgz`)).arrayBuffer())).toEqual(program);
});

test('the front page gives the command and the fingerprint, and a player is found by the start of a name', async () => {
  const lobby = await startServer();
  const web = await lobby.openWeb();
  for (const name of ['Alice', 'alan', 'bob']) await lobby.register(name);
  const text = async (path) => (await fetch(web + path)).text();
  expect(await text('/')).toContain(`stratego lobby 127.0.0.1:${lobby.address.port}<`);
  expect(await text('/')).toContain(lobby.fingerprint);
  const found = async (name) => (await text(`/players?name=${name}`)).match(/(?<=player=)\w+/g);
  expect(await found('+AL+')).toEqual(['alan', 'Alice']);
  for (const name of ['%25', '_', 'z', '%00']) expect(await found(name)).toBeNull();
});

test('a finished game can be downloaded and replayed, and a live one cannot', async () => {
  const lobby = await startServer({ silenceMs: Infinity });
  const web = await lobby.openWeb();
  const { alice, bob } = await lobby.startGame();
  await play(alice, bob, 'a4-a5 a7-a6 a5-a6');
  expect((await fetch(`${web}/games/1.game`)).status).toBe(404);
  bob.send({ type: 'concede' });
  await Promise.all([alice.outcome(), bob.outcome()]);

  // Called off while one side had set up: that set-up stays hidden.
  await startChallenge(alice, bob);
  await alice.ask({ type: 'setup', pieces: army('red') }, 'game');
  bob.send({ type: 'concede' });
  await Promise.all([alice.outcome(), bob.outcome()]);
  expect((await fetch(`${web}/games/2.game`)).status).toBe(404);

  await startChallenge(alice, bob);
  await setUp(alice, bob);
  await bothMove(alice, bob);
  await alice.ask({ type: 'offer', proposal: 'stop' }, 'status');
  bob.send({ type: 'offer', proposal: 'stop' });
  await alice.outcome();
  const discs = archive(lobby.server.store, loadVariant(backstab, 'standard', findFolders('/nonexistent')));

  const check = async (id) => {
    const path = join(scratch(), `${id}.game`);
    writeFileSync(path, await (await fetch(`${web}/games/${id}.game`)).text());
    return jsonOf(run(['replay', path, '--check']));
  };
  expect(await Promise.all([1, 3, discs].map(check))).toMatchObject([
    { legal: true, plies: 3, winner: 'red' },
    { legal: true, plies: 2, winner: null },
    { legal: true, plies: 2, winner: 'red' },
  ]);
});

test('a reader who asks too often is told to wait', async () => {
  const web = await (
    await startServer({ exemptLoopback: false, webRate: { everyMs: 3_600_000, burst: 1 } })
  ).openWeb();
  expect([(await fetch(web)).status, (await fetch(web)).status]).toEqual([200, 429]);
});

test.each([
  ['club.example:8080', 'club.example:1995'],
  ['[::1]:8080', '[::1]:1995'],
  ['<b>', 'HOST:1995'],
])('a server on every interface invites a reader of %s to %s', async (host, invited) => {
  const web = await (await startServer()).openWeb({ host: '0.0.0.0', port: 1995 });
  const page = await new Promise((resolve) => get(web, { headers: { host } }, resolve));
  expect(await textOf(page)).toContain(`stratego lobby ${invited}<`);
});
