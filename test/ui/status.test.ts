import { expect, it } from 'vitest';
import { BOARD_KEYS, gameStatus } from '../../src/ui/board/status.js';
import { Canvas } from '../../src/ui/paint/canvas.js';
import { themeFor } from '../../src/ui/paint/theme.js';
import { drawStatusBar } from '../../src/ui/widgets/status-bar.js';

const theme = themeFor({ unicode: true, color: true });
const link = { contact: 'linked', roundTripMs: 41.6, resent: 2 };
const attendance = {
  players: {
    red: { name: 'ann', rating: 1500, msLeft: 61_000 },
    blue: { name: 'bob', msLeft: 5000, away: true },
  },
  watchers: [],
  countdowns: [],
};
const partsOf = (seat) => gameStatus(theme, { label: 'COM3' }, seat).text.split(theme.separator);

it('shows the players and one mark of the link, for any seat that has them', () => {
  expect(partsOf({})).toEqual(['COM3']);
  expect(partsOf({ attendance })).toEqual(['ann (1500) v bob AWAY', 'COM3']);
  expect(partsOf({ link })).toEqual(['COM3', 'linked']);
  expect(partsOf({ link: { ...link, damaged: 3 } })).toEqual(['COM3', 'linked (3 errors)']);
});

it('keeps the way to help in a narrow bar, unless a warning needs the room', () => {
  const bar = (text, urgent = false) => {
    const canvas = new Canvas({ width: 26, height: 1 }, {});
    drawStatusBar(canvas, theme, { text, urgent, keys: BOARD_KEYS });
    return canvas.glyphs.join('');
  };
  expect(bar('COM3')).toBe(' COM3    ^T menu  F1 help ');
  expect(bar('against captain')).toBe(' against captain  F1 help ');
  expect(bar('against a long name')).toBe(' against a long…  F1 help ');
  expect(bar('Busy. Ctrl-R redials.', true)).toBe(' Busy. Ctrl-R redials.    ');
});

it('says nothing of the link to an opponent who has gone', () => {
  const state = { color: 'blue', names: { red: 'Anna' }, opponentWhereabouts: 'gone' };
  expect(partsOf({ link, state })).toEqual(['Anna has gone', 'COM3']);
});
