import { expect, it } from 'vitest';
import { KEYS } from '../support/screen.js';
import { play, startedGame } from './table.js';

const SHIFT_LEFT = '\x1b[1;2D';
const WHEEL_UP = '\x1b[<64;60;12M';

it('shows an earlier board as it was known then, and moves nothing from there', async () => {
  const game = await startedGame();
  const { red, blue } = game;
  await play(game, 'e4e5 a7a6 e5e6 j7j6 e6e7');
  await red.until(() => red.shows("Blue's turn") && red.shows('e6xe7 4=4'));
  await red.pick('j7-j6');
  await red.until("Looking back, after Blue's move 2 of 3. Esc returns to the present.");
  expect(['e6', 'e7'].map((name) => red.face(name))).toEqual(['4·', '░░░']);

  await play(game, 'j6j5', 5);
  await red.until(/YOUR TURN[\s\S]*>j7-j6[\s\S]*j6-j5/);
  red.enter('a4 a5');
  await red.until(() => red.shows('You were looking back.') && red.face('j5') === '(+)');
  expect(red.face('a4')).toBe('1');

  // The first click of two returns to the present, and the second finds no piece picked.
  red.click(red.square('a4'));
  red.type(SHIFT_LEFT, KEYS.left);
  await red.until("after Blue's move 2 of 3");
  red.click(red.square('a5'));
  red.click(red.square('a5'));
  red.enter('/back');
  red.type(KEYS.home);
  await red.until('before move 1 of 3');
  await red.pick('To the Present');
  await red.until(() => !red.shows('Looking back'));
  expect([red.face('a4'), blue.face('a5')]).toEqual(['1', '']);
});

it('follows the game again after the wheel has scrolled the moves', async () => {
  const game = await startedGame();
  const { red } = game;
  await play(game, 'a4a5 j7j6 b4b5 i7i6 e4e5 f7f6 a3a4 j8j7 b3b4 i8i7 e3e4 f8f7');
  const { x, y } = await red.find('f8-f7');
  red.type(`\x1b[<35;${x + 1};${y + 1}M`, WHEEL_UP);
  await red.until(() => red.shows('a4-a5') && !red.shows('f8-f7'));
  await play(game, 'a2a3', 12);
  await red.until('7 a2-a3');
});
