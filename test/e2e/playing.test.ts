// What the board shows and remembers during a game.

import fs, { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { play, resultOf, startedGame } from './table.js';

const PLAIN = { env: { NO_COLOR: '1' } };

/** All five columns of one row of a square at 80x24. */
function whole(screen, name, row = 0) {
  const { x, y } = screen.square(name);
  return screen.lines[y + row].slice(x - 2, x + 3);
}

async function against(opponent, args = []) {
  const screen = new Screen([
    '--against',
    opponent,
    '--color',
    'red',
    '--think',
    '0',
    '--seed',
    '1',
    ...args,
  ]);
  if (!args.includes('backstab')) {
    await screen.until('SET UP');
    screen.enter('/group');
    screen.enter('/done');
  }
  await screen.until('YOUR TURN');
  return screen;
}

it.for([
  ['colour', {}, { unmoved: '▐░░░▌', moved: '▐( )▌', ran: '▐+9 ▌', fallen: '▝─9─▘', arrow: '↓' }],
  ['plain', PLAIN, { unmoved: '#### ', moved: ' ( ) ', ran: '(+9) ', fallen: ' -9- ', arrow: 'v' }],
])('tells moved, unmoved, running and fallen pieces apart by shape, in %s', async ([, options, looks]) => {
  const game = await startedGame([], options);
  const { red, blue } = game;
  await play(game, 'e4e5 a7a6 e5e6 j7j6 e3e4 j6j5 e4e5 j5j6 e2e4 b7b6');
  await red.until(/move 6 +YOUR TURN/);
  expect([whole(red, 'i7'), whole(red, 'a6')]).toEqual([looks.unmoved, looks.moved]);
  expect(red.face('e4')).toBe('9!');
  await blue.until(() => whole(blue, 'e4') === looks.ran);
  blue.type(KEYS.f4);
  await blue.until(/Scout +[·.] +[·.] +8 +8 +8 +7/);
  blue.type(KEYS.enter);

  await play(game, 'a4a5 j6j5 f4f5 j5j6 e4f4 j6j5 e5e4 j5j6 f5e5 j6j5 f4f6 f7f6', 10);
  await red.until(() => whole(red, 'f6', 1) === looks.fallen);
  expect(red.face('f7')).toBe(looks.arrow);
});

it('keeps guesses and ranges on their pieces through a resume, and drops them when disproved', async () => {
  const game = await startedGame();
  const { red, wire } = game;
  red.enter('/guess j7 5 or stronger');
  red.click(red.square('a7'), 2);
  await red.pick('Bomb or Flag');
  red.click(red.square('b7'), 2);
  await red.pick('or weaker', 'Sergeant or weaker');
  await play(game, 'e4e5 j7j6');
  await red.until(/move 2 +YOUR TURN/);
  await red.kill();

  const again = new Screen(['-p', wire.a, '--resume'], { home: red.home });
  await again.until(/move 2 +YOUR TURN/);
  expect(['j6', 'a7', 'b7'].map((name) => again.face(name))).toEqual(['5↑?', '*F?', '7↓?']);
  again.enter('/guess j6 bomb');
  await again.until('That piece has moved, so it is no Bomb.');
  await play({ ...game, red: again }, 'e5e4 a7a6', 2);
  await again.until(() => again.face('a6') === '(+)');
  again.enter('/concede');
  await again.until('Game over');
  expect(readdirSync(join(red.home, 'guesses'))).toEqual([]);
});

it('plays a message that is a move, refuses a near miss with its reason, and says either on request', async () => {
  const { red, blue } = await startedGame();
  const misses = { 'e4 e6': 'one square at a time', 'e4 e55': 'no square e55', 'e4 5': 'names two squares' };
  for (const [text, fault] of Object.entries(misses)) {
    red.enter(text);
    await red.until(() => red.lines[22].includes(fault) && red.shows(`/say sends "${text}" as chat.`));
  }
  red.enter('E4-e5');
  await blue.until('YOUR TURN');
  red.enter('e5 e6');
  await red.until("It is Blue's turn.");
  red.enter('/say');
  red.enter('/say a7 a6');
  red.enter('I like e5');
  await blue.until('Red: e5 e6 Red: a7 a6 Red: I like e5');
  expect(blue.prose).not.toMatch(/Red: e4/i);
  blue.enter('a7 to a6');
  await red.until(/move 2 +YOUR TURN/);
});

it('warns of the last move that Two Squares allows, and takes each warning away when it stops holding', async () => {
  const game = await startedGame(['--rule', 'two-squares=on']);
  const { red } = game;
  await play(game, 'a4a5 j7j6 a5a4 j6j5');
  await red.until(/move 3 +YOUR TURN/);
  red.click(red.square('a4'));
  red.type(KEYS.up);
  await red.until('Move to a5, for the last time that Two Squares allows');
  red.type(KEYS.enter);
  await red.until('your piece on a5 may not go back on your next move');
  red.enter('/b4 b5');
  await red.until("It is Blue's turn.");
  await play(game, 'j5j6', 5);
  await red.until(/move 4 +YOUR TURN/);
  expect(red.prose).not.toContain("It is Blue's turn.");
  await play(game, 'b4b5', 6);
  await red.until(() => red.shows("Blue's turn") && !red.shows('may not go back'));
});

it('puts an offer of a draw or a takeback as a question, by key or by mouse', async () => {
  const game = await startedGame();
  const { red, blue } = game;
  red.enter('/draw');
  await blue.until('Red offers a draw. F7 accepts, F8 declines.');
  blue.type(KEYS.f8);
  await red.until('Blue: No draw, thank you.');
  await blue.until(() => !blue.shows('offers a draw'));
  await play(game, 'a4a5 a7a6');
  await red.until(() => red.shows(/move 2 +YOUR TURN/) && !red.shows('You offer a draw'));
  red.enter('/guess a6 5-7');
  blue.enter('/guess a5 not bomb');
  red.enter('/takeback');
  await blue.until('Red asks to take back a move and your reply. F7 accepts');
  blue.type(KEYS.f7);
  for (const screen of [red, blue]) await screen.until('The move and the reply are taken back.');
  await red.until(() => red.face('a7') === '5-7' && red.face('a6') === '');
  await blue.until(() => blue.face('a4') === 'no*' && blue.face('a5') === '');
  await play(game, 'b4b5');
  red.enter('/draw');
  await blue.pick('Accept F7');
  for (const screen of [red, blue]) await screen.until('The game is drawn: both agreed.');
});

it('has the computer decline a draw in a level game, and take one when it is losing', async () => {
  const level = await against('captain');
  level.enter('/draw');
  await level.until('No draw, thank you.');

  const board = join(scratch(), 'lopsided.txt');
  const rows = ['xxxxxxx', 'xxxxxxx', 'xxxxxxx', 'xxxxxxx', '.......', '.......', 'o.....o'];
  writeFileSync(
    board,
    ['backstab 1', 'name lopsided', ...rows.map((row) => `row ${[...row].join(' ')}`)].join('\n'),
  );
  const losing = await against('captain', ['--game', 'backstab', '--variant', board]);
  losing.enter('/draw');
  await losing.until('The game is drawn: both agreed.');
});

it('takes moves back against the computer, and does not score the game as clean', async () => {
  const screen = await against('random');
  screen.enter('/guess j10 flag');
  screen.enter('good luck');
  screen.enter('a4 a5');
  await screen.until(/move 2 +YOUR TURN/);
  screen.type(KEYS.f9);
  await screen.until('Take your move back?');
  screen.type('y');
  await screen.until(/move 1 +YOUR TURN/);
  expect(['a4', 'a5', 'j10'].map((name) => screen.face(name))).toEqual(['1', '', 'F?░']);
  for (let round = 0; round < 5; round++) {
    screen.enter('b4 b5');
    await screen.until(() => screen.face('b4') !== '2');
    await screen.pick('Take Back');
    await screen.until(() => screen.face('b4') === '2' && screen.shows(/move 1 +YOUR TURN/));
  }
  screen.enter('b4 b5');
  screen.enter('/undo');
  screen.enter('/flip');
  await screen.until(() => /^ +j +i/.test(screen.lines[1]) && screen.face('b4') === '2');
  await screen.until(/You: good luck.*The move is taken back/);
  screen.enter('/resign');
  await screen.until(() => screen.shows('Assisted') && screen.shows('░F░'));
  expect(screen.text).not.toMatch(/Line|link|Reveal|Verified/i);
  screen.enter('/ping');
  await screen.until('Pong');
  const { games, scoreboard } = await resultOf(run(['games', '--json'], screen.home));
  expect(games).toMatchObject([{ plies: 0, assisted: true, standing: 'verified' }]);
  expect(scoreboard).toMatchObject([{ opponent: 'random', losses: 1, assisted: 1 }]);
});

it('plays on when the disk refuses a takeback', async () => {
  const screen = await against('random');
  screen.enter('a4 a5');
  await screen.until(/move 2 +YOUR TURN/);
  const full = vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    throw Object.assign(new Error(), { code: 'ENOSPC' });
  });
  onTestFinished(() => full.mockRestore());
  screen.type(KEYS.f9, 'y');
  await screen.until(/move 2 +YOUR TURN[\s\S]*Cannot save/);
});

it('does not count a win that came after a takeback', async () => {
  const board = join(scratch(), 'one-move.txt');
  const rows = ['x . o . . . .', ...Array(6).fill('. . . . . . .')];
  writeFileSync(board, ['backstab 1', 'name quick', ...rows.map((row) => `row ${row}`)].join('\n'));
  const screen = await against('giveaway', ['--game', 'backstab', '--variant', board]);
  screen.enter('a7 a5');
  await screen.until(/move 2 +YOUR TURN/);
  screen.type(KEYS.f9, 'y');
  await screen.until(/move 1 +YOUR TURN/);
  screen.enter('a7 b7');
  await screen.until(/You win[\s\S]*Assisted/);
  const { scoreboard } = await resultOf(run(['games', '--json'], screen.home));
  expect(scoreboard).toMatchObject([{ wins: 0, assisted: 1 }]);
});

it('runs clocks against the computer, warns when one is low, and ends the game on time', async () => {
  simulateTime();
  const screen = await against('random', ['--clock', '0.2+0']);
  await screen.until(/ Random +LOW 0:\d\d.*\n.*>Red +LOW 0:/);
  await screen.until('Random wins: you ran out of time.');
  expect(screen.text).not.toContain('LOW');
});

it("marks Backstab's flips before and after a move, and serves two players at one keyboard", async () => {
  const screen = await against('human', ['--game', 'backstab']);
  screen.enter('a7 a5');
  await screen.turn('Blue', 1);
  screen.enter('a1 a3');
  await screen.turn('Red', 2);
  screen.click(screen.square('a5'));
  screen.type(KEYS.down);
  await screen.until(() => screen.face('a3') === '×O' && screen.face('a4') === '•1');
  screen.type(KEYS.enter);
  await screen.turn('Blue', 2);
  await screen.until(() => screen.face('a3') === 'X*');

  screen.type(KEYS.f9);
  await screen.turn('Red', 2);
  expect(screen.face('a3')).toBe('+O');
  screen.enter('/draw');
  await screen.pick('Decline F8');
  await screen.turn('Red', 2);
  screen.enter('a5 a4');
  await screen.turn('Blue', 2);
  screen.enter('g7 g6');
  await screen.turn('Red', 3);
  screen.enter('/draw');
  await screen.until('Red offers a draw.');
  screen.type(KEYS.f7);
  await screen.until('The game is drawn');
});
