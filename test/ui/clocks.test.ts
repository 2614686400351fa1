import { expect, it } from 'vitest';
import { clockSections } from '../../src/ui/board/clocks.js';
import { themeFor } from '../../src/ui/paint/theme.js';

/** The side panel's width at 80x24. */
const ROOM = { width: 25, height: 19 };

function clocks(color: boolean, red?: number, blue?: number) {
  const attendance = { players: { red: { msLeft: red }, blue: { msLeft: blue } }, ticking: true };
  const [section] = clockSections(
    themeFor({ unicode: true, color }),
    ROOM,
    { color: 'blue', turn: 'red' },
    attendance,
  );
  return section?.rows.map((row) =>
    row
      .map(({ text }) => text)
      .join('')
      .trimEnd(),
  );
}

it("draws both clocks large, the viewer's first, and says which runs and which is low", () => {
  expect(clocks(true, 29_000, 754_000)).toEqual([
    ' Blue        >Red LOW',
    ' ╻╺┓ ╺┓╻╻    ┏┓ ╺┓┏┓',
    ' ┃┏┛:╺┫┗┫    ┃┃:┏┛┗┫',
    ' ╹┗╸ ╺┛ ╹    ┗┛ ┗╸╺┛',
  ]);
  expect(clocks(false, 29_000, 754_000)).toEqual([
    ' Blue        >Red LOW',
    '   _  _       _   _  _',
    '|  _|._||_|  | |. _||_|',
    '| |_ ._|  |  |_|.|_  _|',
  ]);
});

it('uses ordinary digits where large ones do not fit, and no room in a game without clocks', () => {
  expect(clocks(false, 3_600_000, 60_000)).toContain(' 1:00         1:00:00');
  expect(clocks(true)).toBeUndefined();
});
