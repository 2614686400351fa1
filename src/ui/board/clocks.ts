/** Both players' clocks, in digits three rows high. */
import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { describeDuration } from '../../base/text.js';
import type { View } from '../../games/game.js';
import type { Attendance } from '../../seats/seat.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Section } from './panel.js';

const LOW_MS = 30_000;

const CHARACTERS = '0123456789:';
/** Each row has the characters above, in that order, with commas between. */
const FONTS = {
  color: [
    '┏┓, ╻,╺┓,╺┓,╻╻,┏╸,┏╸,╺┓,┏┓,┏┓, ',
    '┃┃, ┃,┏┛,╺┫,┗┫,┗┓,┣┓, ┃,┣┫,┗┫,:',
    '┗┛, ╹,┗╸,╺┛, ╹,╺┛,┗┛, ╹,┗┛,╺┛, ',
  ],
  plain: [
    ' _ ,  , _ ,_ ,   , _ , _ ,_ , _ , _ , ',
    '| |,| , _|,_|,|_|,|_ ,|_ , |,|_|,|_|,.',
    '|_|,| ,|_ ,_|,  |, _|,|_|, |,|_|, _|,.',
  ],
};

export function isLow(msLeft: number | undefined): boolean {
  return msLeft !== undefined && msLeft <= LOW_MS;
}

/** The viewer's clock is on the left. A game without clocks has no section. */
export function clockSections(theme: Theme, room: Size, view: View, attendance?: Attendance): Section[] {
  if (attendance?.players.red.msLeft === undefined) return [];
  const sides = [view.color, opposite(view.color)];
  const width = room.width >> 1;
  const timeOf = (color: Color): string => describeDuration(attendance.players[color].msLeft ?? 0);
  const font = theme.plain ? FONTS.plain : FONTS.color;
  const enlarged = (time: string): string[] =>
    font.map((row) => [...time].map((char) => row.split(',')[CHARACTERS.indexOf(char)]).join(''));
  const fits = sides.every((color) => enlarged(timeOf(color)).every((row) => row.length <= width));

  const [left = [], right = []] = sides.map((color): Span[] => {
    const low = isLow(attendance.players[color].msLeft);
    const running = attendance.ticking && color === view.turn;
    const name = `${running ? '>' : ' '}${COLOR_NAMES[color]}${low ? ' LOW' : ''}`;
    const style = low ? theme.barWarning : running ? theme.strong : theme.dim;
    const digits = fits ? enlarged(timeOf(color)) : ['', ` ${timeOf(color)}`, ''];
    return [
      { text: name.padEnd(width), style: low ? style : theme.ink[color] },
      ...digits.map((row) => ({ text: row.padEnd(width), style })),
    ];
  });
  const gap = { text: ' '.repeat(room.width % 2), style: theme.text };
  return [{ title: 'Clocks', rows: left.map((span, row) => [span, gap, right[row] ?? gap]) }];
}
