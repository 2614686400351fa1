import { expect, it } from 'vitest';
import {
  accept,
  army,
  CONDITIONS,
  moveOf,
  PASSWORD,
  PATIENTLY,
  play,
  setUp,
  startChallenge,
  startServer,
} from '../lobby/fixtures.js';
import { KEYS } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { Teletype } from '../support/teletype.js';
import { cable } from './table.js';

it('plays Stratego to a captured flag, its replay and a rematch, with Blue in capitals', async () => {
  simulateTime();
  const wire = cable();
  const red = new Teletype(['-p', wire.a, '--color', 'red', '--clock', '15+0']);
  const blue = new Teletype(['-p', wire.b, '--color', 'blue']);
  await red.prints('Linked with');
  await blue.prints('15+0 clock');
  await blue.ask('/SWAP A10 A6', 'a6 is outside your home zone.');
  expect(await blue.ask('/SWAP A10 A7', /\n10 .*\n/)).toMatch(/\n 7 {2}1 {2}2 .* F\n10 {2}9 .* 5\n/);
  await red.ask('/done', 'Waiting>');
  await blue.ask('/DONE', 'The game begins');
  await red.prints(/Your move R 1[45]:\d\d B 15:00> /);

  await red.ask('a4 a6', 'one square');
  await red.ask('a4 a5', '1. Red a4-a5\nBlue to move');
  await blue.prints('1. Red a4-a5');
  red.type('Caf\u00e9 la');
  await red.prints('> Cafe la');
  await blue.ask('J7 J6', '1. Blue j7-j6');
  await red.prints(/1\. Blue j7-j6\nYour move .*> Cafe la/);
  red.enter('ter?');
  await blue.prints('Red: Cafe later?');

  await red.ask('/draw', 'You offer a draw');
  await blue.prints('Red offers a draw. /draw accepts, or /decline.');
  await blue.ask('/DECLINE', 'Red to move');
  await red.ask('j4 j5', '2. Red j4-j5');
  await blue.prints('Your move');
  await blue.ask('J6 J5', '2. Blue j6xj5 1>5');
  await red.prints("2. Blue j6xj5 1>5\nBlue's Marshal (1) takes your Captain (5) on j5.");
  await red.ask('/guess a7 Flag', ' 7 [F?[ ]');
  await red.ask('a5 a6', '3. Red a5-a6');
  await blue.prints('3. Red a5-a6');
  await blue.ask('E7 E6', '3. Blue e7-e6');
  await red.prints('3. Blue e7-e6');
  expect(await red.ask('/board', /> $/)).toContain(
    [
      ' 7 [F?[ ][ ][ ] . [ ][ ][ ][ ] .',
      ' 6  1. . ~~~~~~( ) . ~~~~~~ .  .',
      ' 5  .  . ~~~~~~ .  . ~~~~~~ . (1)',
      ' 4  .  2  3  3  4  4  4  5  5  .',
    ].join('\n'),
  );
  await red.ask('/report', /\n 5 Captain +1 +\. +3 +4\n/);
  await red.prints(/Unseen Unseen[\s\S]*Enter for more/);
  expect(await red.ask('/help', '/menu')).toMatch(/\/concede[\s\S]*\/guess/);

  await red.ask('a6 a7', "You win: Blue's Flag is taken.");
  await blue.prints(/Red wins: your Flag is taken.[\s\S]*Next: .*\/again/);
  await blue.ask('/REPLAY', 'Enter steps on');
  await blue.ask('', '1. Red a4-a5');
  await blue.ask('/LAST', '4. Red a6xa7 1>F');
  await blue.ask('/QUIT', 'Game over>');
  await blue.ask('/AGAIN', 'You offer a rematch');
  await red.prints('Blue asks for a rematch: /again accepts.');
  await red.ask('/again', 'You are Blue');
  for (const { output } of [red, blue]) expect(output).not.toMatch(/\bF\d\b|arrow|click|mouse/i);
});

it('goes from the start screen through a whole game of Backstab, played from the printed board', async () => {
  simulateTime();
  const screen = new Teletype(['--game', 'backstab', '--variant', 'duel', '--think', '0']);
  await screen.choose('Play the computer', 'weakest first');
  await screen.choose('recruit', 'Your move>');
  let printed = await screen.ask('a1 a2', /Blue .*\nYour move> $/);
  await screen.ask('/takeback', 'y or n> ');
  await screen.ask('y', /taken back[\s\S]*Your move> $/);
  await screen.ask('a1 b1', /Blue .*\nYour move> $/);
  while (!printed.endsWith('Game over> ')) {
    printed = await screen.ask('', /\n.*> $/);
    const squares = [...printed.matchAll(/^ (\d) (.*)$/gm)].flatMap(([, row, cells]) =>
      [...'abcdefg'].map((column, x) => ({ name: column + row, x, y: +row, shows: cells[3 * x + 1] })),
    );
    const showing = (symbol) => squares.filter(({ shows }) => shows === symbol);
    expect(printed).toMatch(new RegExp(`^X Red +${showing('X').length} `, 'm'));
    const [move] = [1, 2].flatMap((reach) =>
      showing('X').flatMap((from) =>
        showing('.')
          .filter((to) => Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) === reach)
          .map((to) => `${from.name} ${to.name}`),
      ),
    );
    printed = await screen.ask(move, /\. Red .*\n[\s\S]*(Your move|Game over)> $/);
  }
  expect(printed).toMatch(/pieces are fewer/);
  screen.type(KEYS.interrupt);
  expect(await screen.exited).toEqual({ exitCode: 0 });
});

it('passes plain text through the terminal screen, and has a menu there', async () => {
  const screen = new Teletype([
    '--exec',
    `printf '\\033[1;31mHello\\033[m %050d\\nlogin: ' 7; read name; echo "Hi, $name"; read x`,
  ]);
  await screen.prints(`Hello ${'0'.repeat(33)}\n${'0'.repeat(16)}7\nlogin: `);
  await screen.ask('ann', 'ann\nHi, ann\n');
  screen.type(KEYS.menu);
  await screen.choose('Set up as Blue', 'You are Blue');
});

it('registers in a lobby, chats, watches, enters a tournament and plays', async () => {
  const lobby = await startServer({ silenceMs: Infinity });
  const [bob, cy] = [await lobby.register('bob'), await lobby.register('cyd')];
  const screen = new Teletype(['lobby', lobby.endpoint.label]);
  await screen.choose('Trust it', 'Number [1]>');
  await screen.choose('New player', 'Your name');
  await screen.ask(['ann', PASSWORD, 'a slip', PASSWORD].join('\r\n'), 'E-mail');
  await screen.ask('', 'bob, 1500, free');
  expect(screen.output).not.toMatch(/horse|slip/);
  await screen.ask('hello', 'You: hello');

  await startChallenge(bob, cy);
  await setUp(bob, cy);
  await expect.poll(() => screen.ask('', /> $/), PATIENTLY).toContain('bob, cyd, classic');
  await screen.ask('/watch BOB', 'bob to move');
  await play(bob, cy, 'a4-a5 j7-j6');
  await screen.prints('1. Blue j7-j6');
  cy.send({ type: 'concede' });
  await screen.prints('bob wins: cyd conceded.');
  await screen.ask('/lobby', 'Players>');

  bob.send({ type: 'organise', name: 'Cup', conditions: CONDITIONS });
  await screen.ask('/tournaments', 'Cup, bob');
  await screen.choose('Cup', 'Enter it');
  await screen.choose('Enter it', 'ann, 0, 0-0-0');

  await screen.ask('/players', 'bob, ');
  await screen.choose('bob', 'Your colour');
  await screen.choose('Your colour', 'Your colour: Red');
  await screen.choose('Send the challenge', 'You challenge bob');
  await accept(bob, { name: 'ann', next: () => screen.prints('Set up>') });
  bob.send({ type: 'setup', pieces: army('blue') });
  await screen.ask('/done', 'Your move');
  await screen.ask('a4 a5', '1. Red a4-a5');
  bob.send({ type: 'move', ply: 1, ...moveOf('a7-a6') });
  await screen.prints('1. Blue a7-a6');
  await screen.ask('/quit', 'y or n>');
  await screen.ask('N', 'Your move');
  await screen.ask('/concede', 'Next: ');
});
