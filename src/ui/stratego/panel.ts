/** The parts of the side panel that describe a game of Stratego. */

import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { capitalized } from '../../base/text.js';
import { fullArmy } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Section } from '../board/panel.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { describeRules, type Ranks } from './text.js';

/** Rows that the rules, the buttons and the messages need beside a row for each kind. */
const OTHER_ROWS = 18;

export function hasRoomForNames({ variant, nameWidth }: Ranks, room: Size): boolean {
  return room.height >= variant.kinds.length + OTHER_ROWS && room.width >= nameWidth + 17;
}

export function rulesSection(theme: Theme, { variant, rules }: StrategoView, room: Size): Section {
  const lines = wrapped(capitalized(describeRules(rules)), room.width);
  return { title: capitalized(variant.name), rows: lines.map((text) => [{ text, style: theme.dim }]) };
}

export function lossesSection(theme: Theme, view: StrategoView, ranks: Ranks, room: Size): Section {
  const rows = hasRoomForNames(ranks, room)
    ? lossTable(theme, view, ranks)
    : compactLossTable(theme, view, ranks, room);
  return { title: 'Lost', rows };
}

/** The Rank Report: for each kind, how many each side has lost out of how many. */
export function lossTable(theme: Theme, view: StrategoView, ranks: Ranks): Span[][] {
  const sides = [view.color, opposite(view.color)];
  const header = sides.map((color) => ({ text: COLOR_NAMES[color].padStart(7), style: theme.ink[color] }));
  const rows = view.variant.kinds.map((_, kind) => [
    { text: ranks.column(kind), style: theme.text },
    ...sides.map((color) => {
      const lost = view.lost[color][kind] ?? 0;
      const text = `${lost}/${fullArmy(view.variant, color)[kind]}`.padStart(7);
      return { text, style: lost > 0 ? theme.ink[color] : theme.dim };
    }),
  ]);
  return [[{ text: ' '.repeat(ranks.nameWidth + 3), style: theme.text }, ...header], ...rows];
}

/** The same in three rows: the symbols, then each side's losses under its initial. */
function compactLossTable(theme: Theme, view: StrategoView, ranks: Ranks, room: Size): Span[][] {
  const all = view.variant.kinds.map((_, kind) => kind);
  // Two characters would touch the column on their left, except in the first column.
  const isWide = (kind: number): boolean =>
    ranks.symbol(kind).length > 1 || COLORS.some((color) => (view.lost[color][kind] ?? 0) > 9);
  const column = all.slice(1).some(isWide) ? 3 : 2;
  const perRow = Math.floor((room.width - 1) / column);
  const rows: Span[][] = [];
  for (let first = 0; first < all.length; first += perRow) {
    const kinds = all.slice(first, first + perRow);
    const losses = (color: Color): Span[] => [
      { text: COLOR_NAMES[color].charAt(0), style: theme.ink[color] },
      ...kinds.map((kind) => {
        const lost = view.lost[color][kind] ?? 0;
        return {
          text: String(lost || theme.glyphs.dot).padStart(column),
          style: lost ? theme.ink[color] : theme.frame,
        };
      }),
    ];
    const symbols = kinds.map((kind) => ranks.symbol(kind).padStart(column)).join('');
    rows.push([{ text: ` ${symbols}`, style: theme.text }], losses(view.color), losses(opposite(view.color)));
  }
  return rows;
}
