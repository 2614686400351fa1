// `stratego admin` beside a running server, and the server's log.
import { expect, test } from 'vitest';
import { makeLogLine } from '../../src/lobby/server/event-log.js';
import { run, scratch } from '../support/screen.js';
import { army, bothMove, CONDITIONS, hashCheaply, moveOf, startServer, win } from './fixtures.js';

const PATIENT = { silenceMs: Infinity, loginMs: Infinity };

function admin({ path }, words: string, password = '') {
  return run(['admin', ...words.split(' '), '--db', path], scratch(), { STRATEGO_PASSWORD: password }).exited;
}

test('a banned player is told so, loses the game in progress, and stays out until the ban is lifted', async () => {
  const lobby = await startServer(PATIENT);
  const { alice, bob } = await lobby.startGame();
  await bothMove(alice, bob);
  expect(await admin(lobby, 'ban BOB')).toMatchObject({ code: 0, stdout: 'bob is banned.\n' });
  expect(await bob.next('bye')).toMatchObject({ cause: 'logout', reason: expect.stringMatching('banned') });
  expect((await alice.outcome()).ending).toEqual({ winner: 'red', reason: 'concede' });
  await expect(lobby.resume(bob)).rejects.toThrow(/You are banned/);
  await expect(lobby.logIn('bob')).rejects.toThrow(/You are banned/);

  expect(JSON.parse((await admin(lobby, 'players --json')).stdout)).toMatchObject([
    { name: 'alice', banned: false, muted: false, computer: false, ratings: { stratego: 1516 } },
    { name: 'bob', banned: true },
  ]);
  await admin(lobby, 'unban bob');
  expect((await lobby.resume(bob)).name).toBe('bob');
  expect(lobby.events).toContainEqual(expect.stringMatching(/ admin act=ban name=bob$/));
});

test('a muted player can play, and cannot be heard', async () => {
  const lobby = await startServer(PATIENT);
  const [alice, bob] = [await lobby.register('alice'), await lobby.register('bob')];
  const post = { type: 'post', at: Date.now() + 60_000, text: 'rude' };
  await bob.ask(post, 'news');
  await admin(lobby, 'mute bob');
  await bob.next('news', ({ text }) => text.includes('muted'));
  const organise = { type: 'organise', name: 'Rude', conditions: CONDITIONS };
  for (const request of [{ type: 'say', text: 'rude' }, { type: 'chat', text: 'rude' }, post, organise]) {
    expect(await bob.refusalOf(request)).toMatch(/muted/);
  }
  expect((await alice.ask({ type: 'notices' })).notices).toEqual([]);
  await win(bob, alice);
  await admin(lobby, 'unmute bob');
  bob.send({ type: 'say', text: 'sorry' });
  expect((await alice.next('said')).text).toBe('sorry');
});

test('a reset password ends every login made with the old one', async () => {
  hashCheaply();
  const lobby = await startServer(PATIENT);
  const alice = await lobby.register('alice');
  expect((await admin(lobby, 'password alice', 'a new one')).code).toBe(0);
  expect((await alice.next('bye')).reason).toMatch(/reset your password/);
  await expect(lobby.resume(alice)).rejects.toThrow(/no longer valid/);
  await expect(lobby.logIn('alice')).rejects.toThrow(/wrong/);
  await (await lobby.greet()).ask({ type: 'login', name: 'alice', password: 'a new one' }, 'welcome');
});

test('a removal made while the server is down takes effect when it starts', async () => {
  const first = await startServer(PATIENT);
  const { alice, bob, id } = await first.startGame();
  await bothMove(alice, bob);
  await first.close();
  expect(JSON.parse((await admin(first, 'remove bob --json')).stdout)).toEqual({
    act: 'remove',
    name: 'bob',
  });
  const second = await first.restart();
  const back = await second.resume(alice);
  expect((await back.next('news')).text).toBe(
    `While you were away, game ${id} (alice v deleted-2) ended: deleted-2 conceded.`,
  );
  expect((await back.ask({ type: 'standings' })).players).toMatchObject([{ name: 'alice' }]);
  expect(second.events[0]).toMatch(/ admin act=remove name=bob$/);
});

test.each([
  ['ban zed', 1, /no player called "zed"/],
  ['ban', 2, /Name the player/],
  ['password alice', 2, /STRATEGO_PASSWORD/],
  ['mute random', 1, /house player/],
])('"admin %s" is refused', async (words, code, reason) => {
  const lobby = await startServer(PATIENT, { bots: ['random'] });
  await lobby.register('alice');
  expect(await admin(lobby, words)).toMatchObject({ code, stderr: expect.stringMatching(reason) });
});

test('the log has logins, refusals and results, and no secret', async () => {
  const lobby = await startServer({ exemptLoopback: false });
  const { alice, bob } = await lobby.startGame();
  const stranger = await lobby.greet();
  await stranger.refusalOf({ type: 'login', name: 'ALICE', password: 'hunter2' });
  await stranger.refusalOf({ type: 'login', name: 'hunter2', password: 'alice' });
  await stranger.refusalOf({ type: 'x\n2030-01-01T00:00:00.000Z admin' });
  expect(await alice.refusalOf({ type: 'move', ply: 0, ...moveOf('a4-a6') })).toMatch(/Marshal/);
  await bothMove(alice, bob);
  bob.send({ type: 'concede' });
  await alice.outcome();
  await lobby.resume(bob);
  expect(
    lobby.events.map((line) => line.replace(/^\d{4}-\S+Z /, '').replace(' from=127.0.0.1', ' @')),
  ).toEqual([
    'login name=alice by=registration @',
    'login name=bob by=registration @',
    'refusal request=login code=wrong-password name=alice @',
    'refusal request=login code=no-such-player @',
    'refusal request=unreadable code=malformed @',
    'refusal request=move name=alice @',
    'result game=1 red=alice blue=bob winner=red reason=concede plies=2 redGain=16',
    'login name=bob by=token @',
  ]);
});

test('one connection cannot fill the log', async () => {
  const lobby = await startServer({ loggedRefusalRate: { everyMs: 3_600_000, burst: 2 } });
  const client = await lobby.greet();
  for (let count = 0; count < 5; count++) await client.refusalOf({ type: 'setup', pieces: army('red') });
  expect(lobby.events).toHaveLength(2);
});

test('no value can forge a field or a line', () => {
  expect(makeLogLine({ event: 'x', at: 0, text: 'a" b=c\r\n\u2028\x1b[2J' })).toBe(
    '1970-01-01T00:00:00.000Z x text="a\\" b=c [2J"',
  );
});
