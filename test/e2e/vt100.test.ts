import { expect, it } from 'vitest';
import { KEYS, Screen } from '../support/screen.js';
import { practice } from './table.js';

const VT100 = { env: { TERM: 'vt100' } };
const MISSING_KEYS = /\bF[5-9]\b|Ctrl-T|\^T|PgUp|click|drag/;

it('opens the menu of the start screen with Tab', async () => {
  const screen = new Screen([], VT100);
  await screen.until('Tab menu');
  screen.type(KEYS.tab);
  await screen.until('Esc closes');
});

it('is played and replayed with no function key, and names none', async () => {
  const screen = await practice([], VT100);
  const expectNoMissingKeys = async (command, shown) => {
    screen.enter(command);
    await screen.until(shown);
    expect(screen.text).not.toMatch(MISSING_KEYS);
  };
  await expectNoMissingKeys('/done', 'YOUR TURN');
  screen.type(KEYS.up, KEYS.right);
  const cursor = screen.terminal.buffer.active;
  await screen.until(
    () => cursor.cursorX === screen.square('b2').x && cursor.cursorY === screen.square('b2').y,
  );

  await expectNoMissingKeys('/help', 'Ctrl-B and Ctrl-F');
  await new Promise((resolve) => screen.terminal.write('\x1b[Hnoise', resolve));
  const before = screen.output.length;
  screen.type('\x0c');
  await screen.until(() => screen.output.includes('Ctrl-B', before) && screen.shows('Ctrl-B and Ctrl-F'));
  await screen.until(() => !cursor.getLine(0).translateToString().includes('noise'));
  screen.type('\x06');
  await screen.until('Moving onto an enemy');
  screen.type(KEYS.enter);

  await expectNoMissingKeys('/menu', 'Done Setting Up');
  screen.type(KEYS.interrupt);
  screen.enter('a4 a5');
  await screen.until(/move 2 +YOUR TURN/);
  await expectNoMissingKeys('/concede', '[/replay]');
  await expectNoMissingKeys('/replay', '[/first]');
  screen.type(KEYS.tab);
  await screen.until('Leave the Replay');
});

it('lets its messages go round, where others scroll them', async () => {
  const screen = await practice([], VT100);
  const rowOf = (word) => screen.lines.findIndex((line) => line.includes(`You: ${word}`));
  const rows = [];
  for (let count = 0; count < 20; count++) {
    screen.enter(`word${count}.`);
    await screen.until(`You: word${count}.`);
    rows.push(rowOf(`word${count}.`));
  }
  expect([17, 18, 19].map((count) => rowOf(`word${count}.`))).toEqual(rows.slice(-3));
  expect(rowOf('word0.')).toBe(-1);
});
