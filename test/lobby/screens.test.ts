// The real program on a real screen, with bare clients as the other people.

import { expect, test } from 'vitest';
import { RULE_NAMES } from '../../src/games/stratego/rules.js';
import { KEYS, Screen, unwritableHome } from '../support/screen.js';
import { accept, army, CONDITIONS, moveOf, PASSWORD, play, startServer } from './fixtures.js';

const PATIENT = { silenceMs: Infinity };
const CTRL_U = '\x15';
const F8 = '\x1b[19~';

function arrive({ endpoint }, name: string, options = {}) {
  const args = ['lobby', endpoint.label, '--user', name, '--register', '--trust'];
  return new Screen(args, { env: { STRATEGO_PASSWORD: PASSWORD, ...options } });
}

test('a newcomer registers, challenges, plays, comes back after a crash, and takes the win', async () => {
  const lobby = await startServer({ ...PATIENT, graceMs: 0 });
  const bob = await lobby.register('bob');
  let screen = new Screen(['lobby']);
  const answer = async (question, text) => {
    await screen.until(question);
    screen.enter(text);
  };
  await answer('Lobby server', lobby.endpoint.label);
  await screen.until(lobby.fingerprint.slice(0, 47));
  await screen.pick('Trust it', 'New player');
  await answer('Your name', 'alice');
  await answer('Password for alice', PASSWORD);
  await answer('The same again', 'another');
  await answer('The two differ', PASSWORD);
  await answer('E-mail', '');
  await screen.until(/bob +1500 +free/);
  expect(screen.output).not.toContain(PASSWORD);

  await screen.pick('bob', 'Your colour', 'Clock');
  await answer('Minutes for each side', `${CTRL_U}30+5`);
  await screen.pick('Send the challenge');
  await accept(bob, { name: 'alice', next: () => screen.until('SET UP') });
  bob.send({ type: 'setup', pieces: army('blue') });
  screen.enter('/done');
  await screen.until('YOUR TURN');
  screen.drag(screen.square('a4'), screen.square('a5'));
  await bob.next('steps');
  bob.send({ type: 'move', ply: 1, ...moveOf('a7-a6') });
  bob.send({ type: 'chat', text: 'good luck' });
  await screen.until('bob: good luck');
  const clocks = /bob +\d\d:\d\d[\s\S]*alice +\d\d:\d\d/;
  await screen.until(clocks);
  // With no input and no message from the server, the clock still counts down.
  const shown = () => screen.text.match(clocks)?.[0];
  const before = shown();
  await expect.poll(shown, { timeout: 30_000 }).not.toBe(before);
  bob.send({ type: 'offer', proposal: 'stop' });
  await screen.until('bob offers to stop');
  await screen.until('Accept F7');

  await screen.kill();
  screen = new Screen(['lobby', lobby.endpoint.label], { home: screen.home });
  await screen.until('YOUR TURN');
  screen.enter('/a5 a6');
  await screen.until("takes bob's Captain");
  bob.leave();
  await screen.pick('Take the Win');
  await screen.until('Your Elo is now 1516 (+16)');
  await screen.pick('Back to the Lobby', 'History', 'classic');
  await screen.until('before move 1 of 2');
  screen.type(KEYS.escape);
  await screen.until('Finished games');

  await lobby.logIn('alice');
  await screen.until('You have logged in somewhere else.');
  screen.type(KEYS.interrupt);
  expect((await screen.exited).exitCode).toBe(0);
});

test('with no colour and by keys: watch a game, chat, put up a notice, enter a tournament, log out', async () => {
  const lobby = await startServer(PATIENT);
  const { alice, bob } = await lobby.startGame();
  const dave = await lobby.register('dave');
  const screen = arrive(lobby, 'carol', { NO_COLOR: '1' });
  await screen.until(/alice +bob +classic/);
  screen.type(KEYS.right);
  await screen.until('Enter watches this game');
  screen.type(KEYS.enter);
  await screen.until('watching: carol');
  await play(alice, bob, 'a4-a5 a7-a6 a5-a6');
  await screen.until("alice's Marshal (1) takes");
  const board = screen.lines.slice(2, -2).map((line) => line.slice(3, 53));
  expect(board.join('').match(/[\dSF*]/g)).toEqual(['1', '5']);

  screen.enter('/back');
  await screen.until("Looking back, after Blue's move 1 of 2");
  expect(['a5', 'a6'].map((name) => screen.face(name))).toEqual([expect.not.stringMatching(/\d/), '(+)']);

  screen.enter('well played');
  expect((await dave.next('said')).text).toBe('well played');
  screen.enter('/lobby');
  screen.enter('/post tomorrow 20:00 anyone?');
  screen.enter('/notices');
  await screen.until(/20:00 +carol +1500 +anyone\?/);

  await dave.ask({ type: 'organise', name: 'Winter Cup', conditions: CONDITIONS }, 'news');
  screen.type(KEYS.tab);
  await screen.until(/Winter Cup +dave/);
  screen.type(KEYS.enter);
  await screen.until('Enter it');
  screen.type(KEYS.down, KEYS.enter);
  await screen.until('Withdraw');
  dave.send({ type: 'manage', tournament: 1, action: 'start' });
  await screen.until('play it');
  screen.type(KEYS.right, KEYS.enter);
  const game = await accept(dave, { name: 'carol', next: () => screen.until('SET UP') });
  expect(game.tournament).toBe('Winter Cup');
  screen.enter('/stop');
  await screen.until('ended: carol called it off.');
  expect(screen.text).toMatch(/^[\x20-\x7e\n]*$/);

  screen.enter('/logout');
  await screen.until('You are logged out.');
  screen.type(KEYS.enter);
  await screen.until('Password for carol');
});

test('with a disk that takes nothing: get in, find a clock on the challenge, and withdraw from a tournament', async () => {
  const lobby = await startServer(PATIENT);
  const bob = await lobby.register('bob');
  await bob.ask({ type: 'organise', name: 'Cup', conditions: CONDITIONS }, 'news');
  const screen = arrive(lobby, 'alice', { STRATEGO_HOME: unwritableHome() });
  await screen.until('Players (2)');
  await screen.until('Cannot save');
  screen.enter('/challenge bob');
  await screen.until(/Clock +15\+10/);
  await screen.pick('Send the challenge', 'Tournaments', 'Cup', 'Enter it');
  await screen.until('Withdraw');
  bob.send({ type: 'manage', tournament: 1, action: 'start' });
  await screen.until('play it');
  await screen.pick('Withdraw');
  await screen.until('Withdraw for good');
  screen.type('y');
  await screen.until(/\(withdrawn\) alice +0 +0-1-0/);
  await screen.until(/bob +alice +1-0 forfeit/);
});

test('a crowded lobby lists the first players, and the rest are reached by name', async () => {
  const lobby = await startServer(PATIENT);
  for (let n = 0; n < 400; n++) lobby.server.presence.list({ name: `p${n}`, ratings: {} }, 'free');
  const screen = arrive(lobby, 'alice');
  await screen.until('Players (401)');
  screen.type(KEYS.up);
  await screen.until('101 more: /challenge NAME');
  screen.enter('/challenge p399');
  await screen.until('Challenge p399 (1500)');
});

test('a long challenge leaves room for its answers, and a long notice is spelt out', async () => {
  const lobby = await startServer(PATIENT);
  const bob = await lobby.register('Maximilian-Marshal-1');
  const screen = arrive(lobby, 'alice');
  await screen.until('Players (2)');
  const switches = Object.fromEntries(RULE_NAMES.map((name) => [name, true]));
  bob.send({
    type: 'challenge',
    opponent: 'alice',
    conditions: { ...CONDITIONS, terms: { ...CONDITIONS.terms, switches } },
  });
  await screen.pick('CHALLENGES YOU');
  await screen.until(/> Accept[\s\S]*quiet-draw/);
  await screen.pick('Decline');

  const text = 'blitz, anyone? I would like a long game of siege with tournament rules';
  bob.send({ type: 'post', at: Date.now() + 60_000, text });
  screen.enter('/notices');
  await screen.until(text);
  screen.enter('/challenge');
  await screen.until('> Maximilian-Marshal-1 (1500)');
});

test("an open challenge from the club's usual game, a talk afterwards, and a rematch by one key", async () => {
  const usual = { ...CONDITIONS, clock: { baseSeconds: 900, incrementSeconds: 7 } };
  const lobby = await startServer(PATIENT, { usual, bots: ['recruit'] });
  const bob = await lobby.register('bob');
  const screen = arrive(lobby, 'alice');
  await screen.until(/recruit +1500 +computer/);
  screen.enter('/open');
  await screen.until(/Clock +15\+7/);
  await screen.pick('Your colour', 'Send the challenge');
  const { players } = await bob.next('changes', ({ players }) => players.some(({ open }) => open));
  await bob.ask({ type: 'accept', challenge: players.find(({ open }) => open).open.id }, 'game');
  await screen.until('Set up within');
  bob.send({ type: 'setup', pieces: army('blue') });
  screen.enter('/done');
  await screen.until('YOUR TURN');
  bob.send({ type: 'concede' });
  await screen.until('so it is void');

  screen.enter('another?');
  expect(await bob.next('chat')).toMatchObject({ from: 'alice', text: 'another?' });
  bob.send({ type: 'chat', text: 'gladly' });
  await screen.until('bob: gladly');
  bob.send({ type: 'challenge', opponent: 'alice', color: 'red', conditions: usual });
  await screen.until('bob offers a rematch');
  screen.type(F8);
  expect(await bob.next('game')).toMatchObject({ fixture: { id: 2 }, seat: 'red' });
  bob.send({ type: 'concede' });
  await screen.until('bob called it off');
  screen.type(F8);
  expect((await bob.next('challenge')).challenge).toMatchObject({ color: 'red', billing: usual });
  screen.enter('/tell once more');
  expect((await bob.next('chat')).text).toBe('once more');
});

test('take an open challenge, see both standings, ignore, change the password and delete the account', async () => {
  const lobby = await startServer(PATIENT);
  const bob = await lobby.register('bob');
  const screen = arrive(lobby, 'alice');
  const answer = async (question, text) => {
    await screen.until(question);
    screen.enter(text);
  };
  await screen.until('Players (2)');
  bob.send({ type: 'open-challenge', conditions: CONDITIONS });
  await screen.until('/accept bob takes it');
  await screen.pick('open challenge', 'Accept');
  await answer('SET UP', '/stop');
  await answer('called it off', '/standings');
  await screen.pick('Backstab standings');
  await answer('Standings: Backstab', '/ignore bob');
  await answer('You ignore bob.', '/password');
  await answer('the one that you have now', PASSWORD);
  await answer('New password', 'a new one');
  await answer('The same again', 'a new one');
  await answer('Your password is changed.', '/delete-account');
  await screen.until('Delete alice for good?');
  screen.type('y');
  await answer('Your password, to be sure', 'a new one');
  await screen.until('Your account is deleted.');
  expect(screen.output).not.toContain('a new one');
});

test("picking a challenge shows what can be done: with one's own, one received, and an open one", async () => {
  const lobby = await startServer(PATIENT);
  const bob = await lobby.register('bob');
  const screen = arrive(lobby, 'alice');
  await screen.until(/bob +1500 +free/);
  await bob.ask({ type: 'challenge', opponent: 'alice', conditions: CONDITIONS });
  await screen.pick('CHALLENGES YOU');
  await screen.until('Challenge from bob');
  await screen.pick('Decline');
  expect((await bob.next('challenge-ended')).how).toBe('declined');

  await bob.ask({ type: 'open-challenge', conditions: CONDITIONS }, 'challenge');
  await screen.pick('open challenge');
  await screen.until('Open challenge from bob');
  await screen.pick('Propose another', 'Send the challenge', 'challenged');
  await screen.until('Your challenge to bob');
  await screen.pick('Withdraw');
  expect((await bob.next('challenge-ended')).how).toBe('withdrawn');
});
