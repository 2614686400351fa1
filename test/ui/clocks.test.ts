import { expect, it } from 'vitest';
import { clockSections, untilTick } from '../../src/ui/board/clocks.js';
import { PLAIN_THEME } from '../../src/ui/paint/theme.js';

/** The side panel's width at 80x24. */
const ROOM = { width: 25, height: 19 };

function clocks(name: string, red?: number, blue?: number) {
  const players = { red: { name, msLeft: red }, blue: { name: 'Blue', msLeft: blue } };
  const view = { color: 'blue', turn: 'red' };
  const [section] = clockSections(PLAIN_THEME, ROOM, view, { players, countdowns: [1000] });
  return section?.rows.map((row) => row.map(({ text }) => text).join(''));
}

it("shows both clocks, the viewer's below, and says which runs and which is low", () => {
  expect(clocks('Red', 29_000, 754_000)).toEqual(['>Red             LOW 0:29', ' Blue               12:34']);
});

it('shortens a name rather than a time, and takes no room in a game without clocks', () => {
  expect(clocks('Wolfgang Amadeus Mozart', 3_600_000, 0)).toContain('>Wolfgang Amad... 1:00:00');
  expect(clocks('Red')).toBeUndefined();
});

it('asks for a frame only when a running time shows another second', () => {
  const waitFor = (...countdowns) => untilTick({ countdowns });
  expect(waitFor(59_400)).toBeCloseTo(400, -1);
  expect(waitFor(60_000)).toBeCloseTo(1000, -1);
  expect(waitFor(59_400, 119_250.5, 0)).toBeCloseTo(250, -1);
  expect(waitFor(0)).toBeUndefined();
  expect(waitFor()).toBeUndefined();
});
