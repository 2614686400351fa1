import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, Screen, scratch } from '../support/screen.js';
import { cable, play, practice, startedGame } from './table.js';

it('gives a reason for each refused move, and keeps its memory aids', async () => {
  const game = await startedGame();
  const { red, blue } = game;
  const refusals = {
    'c4 c5': 'No piece can enter a lake.',
    'a4 b5': 'never diagonally',
    'a4 a6': 'The Marshal moves one square at a time.',
    'd1 d2': 'The Bomb cannot move.',
    'a4 z9': 'There is no square z9',
    nonsense: 'There is no command "/nonsense"',
  };
  for (const [command, reason] of Object.entries(refusals)) {
    red.enter(`/${command}`);
    await red.until(reason);
  }
  red.click(red.square('a4'));
  await red.until(() => red.face('a4') === '[1]');
  red.click(red.square('a4'));
  await red.until(() => red.face('a4') === '1');

  red.enter('/guess j7 marshal');
  await play(game, 'a4a5 j7j6');
  await red.until(() => red.face('j6') === '+1?');
  await play(game, 'a5a6 a7a6', 2);
  await red.until("Blue's Captain (5) falls to your Marshal (1) on a6.");
  await play(game, 'b4b5 j6j5', 4);
  await blue.until(() => blue.face('a7') === '(1)');
  blue.enter('/modern');
  await blue.until(() => blue.face('a7') === '10)');
  blue.enter('/aids');
  await blue.until(() => blue.face('a7') === '░░░');

  await red.until(/2 a5-a6 +a7xa6 5<1/);
  await red.until(
    /R 1 1 2 3 4 4 4 5 8 1 6 1 B 1 1 2 3 3 .* \? 1 1 2 3 3 .*Top rank: Red 1, Blue 1 Material: Red \+\d%/,
  );
  await blue.until(() => !blue.shows(/Material|unseen/));
  red.type(KEYS.f4);
  await red.until(/Captain +· +1 +4 +3 +4 +3/);
});

it('chats, keeps chat as text, resends from the buffer, pings, checks sanity and agrees a draw', async () => {
  const home = scratch();
  const spoken = join(home, 'spoken.txt');
  writeFileSync(join(home, 'talk.prefs'), readFileSync('stratego.prefs', 'utf8').replace('SPEAK:', spoken));
  const { red, blue } = await startedGame(['--prefs', join(home, 'talk.prefs')]);

  red.enter('\x1b[200~Grüße {bold}\x1b[2J\n日本\x1b[201~');
  await blue.until('Red: Grüße {bold}[2J 日本');
  red.enter('/buffer');
  red.enter('not kept');
  red.enter('/1');
  await blue.until(/not kept Red: Grüße/);
  blue.enter('NO CARRIER');
  await red.until('Blue: NO CARRIER');
  await expect
    .poll(() => readFileSync(spoken, 'utf8'), { timeout: 60_000 })
    .toMatch(/not kept[\s\S]*NO CARRIER/);

  red.type(`\x1b[200~${'x'.repeat(500)}\x1b[201~`);
  await red.until('A message holds 400 characters');
  red.enter('\x15/ping');
  await red.until(/Pong from Blue after \d+ ms/);
  red.enter('/sanity');
  await red.until('the boards agree');
  red.enter('/draw');
  await blue.pick('Accept F7');
  for (const screen of [red, blue]) await screen.until('The game is drawn');
});

it('keeps wide text inside the panel as the messages scroll', async () => {
  const screen = await practice();
  const left = () => screen.lines.slice(1, 22).map((line) => line.slice(0, 54));
  const board = left();
  screen.enter('日本語のテキストはとても幅が広いです');
  for (let count = 1; count <= 20; count++) {
    screen.enter(`m${count}`);
    await screen.until(`You: m${count} `);
  }
  expect(left()).toEqual(board);
  expect(screen.text).not.toMatch(/[ぁ-ん]/);
});

it('asks Blue again when Red changes the rules at the last moment', async () => {
  const wire = cable();
  const red = new Screen(['-p', wire.a, '--color', 'red']);
  const blue = new Screen(['-p', wire.b, '--color', 'blue']);
  await blue.until('Linked with');
  blue.enter('/done');
  await red.until('Blue is done');
  red.type('/tournament\r/done\r');
  await blue.until(/SET UP[\s\S]*then \/done again/);
  blue.enter('/done');
  await red.until('YOUR TURN');
});

it('offers to resume first in the terminal of a side that crashed, and tells its strikes again', async () => {
  const game = await startedGame();
  await play(game, 'a4a5 a7a6 a5a6');
  await game.blue.until(/move 2 +YOUR TURN/);
  await game.blue.kill();
  const blue = new Screen(['-p', game.wire.b], { home: game.blue.home });
  await blue.until('You have an unfinished game');
  blue.type(KEYS.menu, KEYS.enter, KEYS.enter);
  await blue.until(/YOUR TURN[\s\S]*Red's Marshal \(1\) takes your Captain/);
});

it('shows the raw line one key away, and an unplugged adapter at once', async () => {
  const game = await startedGame();
  const { red, blue, wire } = game;
  blue.type(KEYS.f2);
  await blue.until(/#\$[?-^]+&/);
  blue.type(KEYS.menu, KEYS.enter);

  wire.unplug('a');
  await red.until(/unplugged|gone/i);
  red.enter('/a4 a5');
  await red.until("Blue's turn");
  wire.replug('a');
  await blue.until('YOUR TURN');
  blue.enter('/concede');
  await red.until('You win: Blue conceded.');
});

it('picks a killed game up from the start screen', async () => {
  const game = await startedGame();
  await play(game, 'a4a5 j7j6');
  await game.red.until(/move 2 +YOUR TURN/);
  await game.red.kill();

  const red = new Screen([], { home: game.red.home });
  await red.pick('Resume your game');
  await red.until('Now choose the line');
  await red.pick('Another port');
  red.enter(game.wire.a);
  await play({ ...game, red }, 'a5a6', 2);
  await game.blue.until(() => game.blue.face('a6') === '(+)');
});

it('saves a board in mid-game, which cannot be rearranged when it is loaded', async () => {
  const game = await startedGame();
  const { red, blue } = game;
  await play(game, 'a4a5');
  await blue.until('YOUR TURN');
  for (const screen of [red, blue]) {
    screen.enter('/save 3');
    await screen.until('Saved in');
  }
  for (const screen of [red, blue]) {
    screen.enter('/again');
    screen.type('y');
    await screen.until('SET UP');
    screen.enter('/load 3');
  }
  red.enter('/b4 e4');
  await red.until(() => red.lines[22].includes('cannot be rearranged'));
  for (const screen of [red, blue]) screen.enter('/done');
  await blue.until('YOUR TURN');
  expect(red.face('a5')).toMatch(/^1/);
});

it('counts the errors of a line in its one mark', async () => {
  let noisy = false;
  const filter = (bytes) => (noisy ? bytes.map((byte, at) => (at === 5 ? byte ^ 1 : byte)) : bytes);
  const { red: screen, blue } = await startedGame([], {}, { filter });
  noisy = true;
  blue.enter('hello');
  await screen.until(/linked \(([3-9]|\d\d+) errors\)/);
  expect(screen.text.match(/error/g)).toHaveLength(1);
});

it('keeps the messages in view under the move list, and says what comes after the game', async () => {
  const { red, blue } = await startedGame();
  blue.enter('still there?');
  await red.until(/Moves[\s\S]*Blue: still there/);
  red.enter('/concede');
  await red.until('> Blue wins: you conceded. Next: /reveal, /review, /replay or /again.');
});
