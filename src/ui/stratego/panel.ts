/** The parts of the side panel that describe a game of Stratego. */

import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { capitalized } from '../../base/text.js';
import { fullArmy } from '../../games/stratego/variant.js';
import { deduced, type StrategoView } from '../../games/stratego/view.js';
import { paragraph, type Section } from '../board/panel.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { describeRules, type Ranks } from './text.js';

/** Rows that the rules, the buttons and the messages need beside a row for each kind. */
const OTHER_ROWS = 20;
const COLUMN = 7;

export function hasRoomForNames({ variant, nameWidth }: Ranks, room: Size): boolean {
  return room.height >= variant.kinds.length + OTHER_ROWS && room.width >= nameWidth + 17;
}

export function rulesSection(theme: Theme, { variant, rules }: StrategoView, room: Size): Section {
  const rows = paragraph(capitalized(describeRules(rules)), theme.dim, room);
  return { title: capitalized(variant.name), rows };
}

/** With `aids`, a wide panel also counts the pieces that are known. */
export function lossesSection(
  theme: Theme,
  view: StrategoView,
  ranks: Ranks,
  room: Size,
  aids: boolean,
): Section {
  if (!hasRoomForNames(ranks, room))
    return { title: 'Lost', rows: compactLossTable(theme, view, ranks, room) };
  const withKnown = aids && room.width >= ranks.nameWidth + 3 + 4 * COLUMN;
  return { title: 'Ranks', rows: lossTable(theme, view, ranks, withKnown) };
}

/** The Rank Report: by kind, each side's losses, and how many of its pieces on the board both players know. */
export function lossTable(theme: Theme, view: StrategoView, ranks: Ranks, withKnown: boolean): Span[][] {
  const { variant, lost } = view;
  const known = view.pieces.flatMap((each) => {
    const piece = each && deduced(variant, each);
    return piece && 'kind' in piece && piece.revealed ? [piece] : [];
  });
  const sides = [view.color, opposite(view.color)];
  const titles = withKnown ? ['Lost', 'Known'] : ['Lost'];
  const cell = (text: string, color?: Color): Span => ({
    text: text.padStart(COLUMN),
    style: color ? theme.ink[color] : theme.dim,
  });
  const lostCell = (kind: number, color: Color): Span => {
    const count = lost[color][kind] ?? 0;
    return cell(`${count}/${fullArmy(variant, color)[kind]}`, count > 0 ? color : undefined);
  };
  const knownCell = (kind: number, color: Color): Span => {
    const count = known.filter((piece) => piece.color === color && piece.kind === kind).length;
    return count > 0 ? cell(String(count), color) : cell(theme.glyphs.dot);
  };
  const indent = { text: ' '.repeat(ranks.nameWidth + 3), style: theme.text };
  return [
    [indent, ...titles.flatMap((title) => sides.map(() => cell(title)))],
    [indent, ...titles.flatMap(() => sides.map((color) => cell(COLOR_NAMES[color], color)))],
    ...variant.kinds.map((_, kind) => [
      { text: ranks.column(kind), style: theme.text },
      ...sides.map((color) => lostCell(kind, color)),
      ...(withKnown ? sides.map((color) => knownCell(kind, color)) : []),
    ]),
  ];
}

/** The losses in three rows: the symbols, then each side's losses under its initial. */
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
