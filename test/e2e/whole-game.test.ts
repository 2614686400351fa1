import { expect, it } from 'vitest';
import { KEYS, run, Screen } from '../support/screen.js';
import { cable, resultOf } from './table.js';

const { up, left, right, enter } = KEYS;

it('goes from two terminals to a captured flag, Red by mouse and Blue by keys', async () => {
  const wire = cable();
  const red = new Screen(['-p', wire.a], { pty: true });
  const blue = new Screen(['-p', wire.b], { pty: true });
  for (const screen of [red, blue]) await screen.until('Set up as Red');

  red.enter('Shall I take Red?');
  red.type('I will');
  for (const screen of [red, blue]) await screen.until(/Shall I take Red\? *\nI will/);

  await red.pick('Set up as Red');
  await blue.until('Red is waiting: join as Blue');
  expect(blue.text).not.toContain('#$');
  blue.type(KEYS.menu, enter);
  await blue.until('Linked with Red');

  await red.until('SET UP');
  red.click(red.square('i4'));
  red.click(red.square('a1'));
  red.drag(red.square('j1'), red.square('b1'));
  await red.until(() => red.face('i4') === '9' && red.face('b1') === 'F');
  await red.pick('Game', 'Scout Strike');
  await blue.until('Red chooses classic (Scout Strike and Defender Occupies)');
  await red.pick(' Done ');
  await blue.until('Red is done setting up');

  blue.type(right.repeat(9), enter, up.repeat(3), enter);
  await blue.until(() => blue.face('a7') === 'F');
  blue.type(KEYS.menu, enter);

  await red.until('YOUR TURN');
  red.click(red.square('a4'));
  await red.until(() => red.face('a5') === '•');
  red.click(red.square('a5'));
  await blue.until('YOUR TURN');
  expect(blue.face('a5')).toBe('(+)');
  blue.type(left.repeat(9), enter, up, enter);

  await red.until(/move 2 +YOUR TURN/);
  red.drag(red.square('i4'), red.square('i7'));
  await red.until("Your Scout (9) falls to Blue's General (2) on i7.");
  await blue.until("Red's Scout (9) falls to your General (2) on i7.");
  await blue.until(/move 2 +YOUR TURN/);
  blue.type(enter, up, enter);

  await red.until(/move 3 +YOUR TURN/);
  red.drag(red.square('a5'), red.square('a6'));
  await blue.until(/move 3 +YOUR TURN/);
  blue.enter('/j5 j6');
  await red.until(/move 4 +YOUR TURN/);
  red.drag(red.square('a6'), red.square('a7'));

  await red.until("You win: Blue's Flag is taken.");
  await blue.until('Red wins: your Flag is taken.');
  await red.until('Unproved: Blue has not revealed.');
  expect(red.face('b10')).toBe('░░░');
  blue.enter('/reveal');
  await red.until('Verified: Blue played fair.');
  expect(red.face('b10')).toBe('░*░');

  const { games, scoreboard } = await resultOf(run(['games', '--json'], red.home));
  expect(games).toMatchObject([{ color: 'red', plies: 7, winner: 'red', reason: 'flag' }]);
  expect(scoreboard).toMatchObject([{ variant: 'classic', player: 'you', wins: 1, losses: 0 }]);

  await red.pick('Play Again');
  await blue.until('Red asks for a rematch');
  await blue.pick('Play Again');
  for (const screen of [red, blue]) await screen.until(/SET UP[\s\S]*Linked with/);
});
