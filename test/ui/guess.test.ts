import { expect, it } from 'vitest';
import { themeFor } from '../../src/ui/paint/theme.js';
import { describeGuess, guessSymbol, parseGuess } from '../../src/ui/stratego/guess.js';
import { Ranks } from '../../src/ui/stratego/text.js';
import { VARIANTS } from '../games/shipped.js';
import { KEYS, Screen } from '../support/screen.js';

const [old, modern] = [false, true].map((isModern) => new Ranks(VARIANTS.classic, isModern));
const THEMES = [true, false].map((unicode) => themeFor({ unicode, color: true }));

it.each([
  ['miner', 'Miner', '3?', '3?'],
  ['b/f', 'Bomb or Flag', '*F?', '*F?'],
  ['6 or stronger', 'Captain or stronger', '6↑?', '6^?'],
  ['10 or weaker', 'Marshal or weaker', '10↓', '10v'],
  ['not bomb', 'not Bomb', 'no*', 'no*'],
  ['Not a bomb or flag', 'not Bomb or Flag', 'no…', 'no.'],
  ['5-7', 'Lieutenant to Major', '5-7', '5-7'],
  ['8 – 10', 'Colonel to Marshal', '8…?', '8..'],
  ['5-5', 'Lieutenant', '5?', '5?'],
  ['spy or marshal', 'Spy or Marshal', 'S…?', 'S..'],
  ['10, 9', 'Marshal or General', '10…', '10.'],
])('takes %j, stores it for either numbering, and fits it on a tile', (typed, stored, ...faces) => {
  const guess = parseGuess(modern, typed);
  expect(describeGuess(modern, guess)).toBe(stored);
  expect(parseGuess(old, stored)).toEqual(guess);
  expect(THEMES.map((theme) => guessSymbol(modern, guess, theme))).toEqual(faces);
});

it.each(['', 'not', '5-', '5-bomb', '5-6-7', '5 or 6 or stronger', 'not 5-7'])('refuses %j', (typed) => {
  expect(parseGuess(modern, typed)).toBeUndefined();
});

it('opens the list beside its piece, wherever that stands', async () => {
  const screen = new Screen(['--against', 'recruit', '--color', 'red']);
  await screen.until('ready');
  screen.enter('/done');
  await screen.until('YOUR TURN');
  for (const name of [...'abcdefghij'].map((column) => `${column}7`)) {
    const { x, y } = screen.square(name);
    const tile = () => screen.lines[y].slice(x - 2, x + 3);
    const before = tile();
    screen.enter(`/guess ${name}`);
    await screen.until(`Guess ${name}`);
    expect(tile(), name).toBe(before);
    screen.type(KEYS.enter);
    await screen.until(() => !screen.text.includes('No guess') && tile().includes('1?'));
  }
});
