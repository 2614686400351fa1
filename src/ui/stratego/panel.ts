/** The parts of the side panel that describe a game of Stratego. */

import { byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { capitalized } from '../../base/text.js';
import { shortfall } from '../../games/stratego/setup.js';
import { isMobile, remainingArmy } from '../../games/stratego/variant.js';
import { deduced, type StrategoView } from '../../games/stratego/view.js';
import { strengths, worthOf } from '../../players/stratego/piece-values.js';
import { shippedWeights } from '../../players/stratego/weights.js';
import { paragraph, type Section } from '../board/panel.js';
import type { Showing } from '../board/presenter.js';
import { namedWithin } from '../board/status.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { widthOf } from '../paint/glyphs.js';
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

/** A column of the wide table, or a row of the narrow one: a count of one side's pieces for each kind. */
interface Tally {
  readonly title: 'Lost' | 'Left' | 'Unseen';
  readonly color: Color;
  readonly counts: readonly number[];
}

/** What each side has left. Memory Aids add which of it is unseen, and how the two armies compare. */
export function armiesSection(
  theme: Theme,
  showing: Showing<StrategoView>,
  ranks: Ranks,
  room: Size,
  aids: boolean,
): Section {
  const { view } = showing;
  const left = talliesOf(view, 'Left');
  const unseen = aids ? talliesOf(view, 'Unseen') : [];
  const verdicts = (aids ? compare(showing, ranks, room) : []).map((text) => [{ text, style: theme.text }]);
  if (hasRoomForNames(ranks, room)) {
    const columns = Math.floor((room.width - ranks.nameWidth - 3) / COLUMN);
    const tallies = [...left, ...(columns < 4 ? unseen.slice(1) : unseen)].slice(0, columns);
    return { title: 'Armies', rows: [...wideTable(theme, ranks, tallies), ...verdicts] };
  }
  return {
    title: aids ? 'Pieces left (? unseen)' : 'Pieces left',
    rows: [...narrowTable(theme, ranks, [...left, ...unseen.slice(1)], room), ...verdicts],
  };
}

export function rankReport(theme: Theme, view: StrategoView, ranks: Ranks, aids: boolean): string[] {
  const titles = ['Lost', 'Left', ...(aids ? (['Unseen'] as const) : [])] as const;
  const rows = wideTable(
    theme,
    ranks,
    titles.flatMap((title) => talliesOf(view, title)),
  );
  return rows.map((row) => row.map(({ text }) => text).join(''));
}

/** The viewer's, then the opponent's. A piece is unseen until both players know its rank. */
function talliesOf({ variant, lost, pieces, color: own }: StrategoView, title: Tally['title']): Tally[] {
  return [own, opposite(own)].map((color) => {
    if (title === 'Lost') return { title, color, counts: lost[color] };
    const left = remainingArmy(variant, color, lost[color]);
    if (title === 'Left') return { title, color, counts: left };
    const seen = pieces.flatMap((each) => {
      const piece = each && deduced(variant, each);
      return piece?.color === color && 'kind' in piece && piece.revealed ? [piece] : [];
    });
    return { title, color, counts: shortfall(variant, left, seen) };
  });
}

/** Each side's strongest survivor, and who leads in material as the computer values it. */
function compare({ view, names }: Showing<StrategoView>, ranks: Ranks, room: Size): string[] {
  const { variant, lost, pieces } = view;
  const left = byColor((color) => remainingArmy(variant, color, lost[color]));
  // What the enemy lost before a saved board is not known.
  if (COLORS.some((color) => total(left[color]) > pieces.filter((piece) => piece?.color === color).length))
    return [];
  const tops = byColor((color) => {
    const powers = strengths(variant, color).map((power, kind) =>
      left[color][kind] && isMobile(variant, kind) ? power : -1,
    );
    const top = Math.max(...powers);
    return top < 0 ? '-' : ranks.symbol(powers.indexOf(top));
  });
  const { red, blue } = worthOf(view, shippedWeights().parameters);
  const lead = Math.round((100 * Math.abs(red - blue)) / Math.max(red, blue));
  const top = namedWithin(room.width, names, (name) => {
    const sides = COLORS.map((color) => `${name(color)} ${tops[color]}`).join(', ');
    const whole = `Top rank: ${sides}`;
    return widthOf(whole) > room.width ? `Top: ${sides}` : whole;
  });
  const material = namedWithin(
    room.width,
    names,
    (name) => `Material: ${lead > 0 ? `${name(red > blue ? 'red' : 'blue')} +${lead}%` : 'level'}`,
  );
  return [top, material];
}

function cellOf(theme: Theme, { color, counts }: Tally, kind: number, width: number): Span {
  const count = counts[kind];
  return {
    text: String(count || theme.glyphs.dot).padStart(width),
    style: count ? theme.ink[color] : theme.frame,
  };
}

/** A row for each kind, with its name. */
function wideTable(theme: Theme, ranks: Ranks, tallies: readonly Tally[]): Span[][] {
  const indent = { text: ' '.repeat(ranks.nameWidth + 3), style: theme.text };
  return [
    [indent, ...tallies.map(({ title }) => ({ text: title.padStart(COLUMN), style: theme.dim }))],
    [
      indent,
      ...tallies.map(({ color }) => ({ text: COLOR_NAMES[color].padStart(COLUMN), style: theme.ink[color] })),
    ],
    ...ranks.variant.kinds.map((_, kind) => [
      { text: ranks.column(kind), style: theme.text },
      ...tallies.map((tally) => cellOf(theme, tally, kind, COLUMN)),
    ]),
  ];
}

/** A row of symbols, and under it a row for each tally, which starts with its side's initial, or `?` for the unseen. */
function narrowTable(theme: Theme, ranks: Ranks, tallies: readonly Tally[], room: Size): Span[][] {
  const all = ranks.variant.kinds.map((_, kind) => kind);
  // Two characters would touch the column on their left, except in the first column.
  const isWide = (kind: number): boolean =>
    ranks.symbol(kind).length > 1 || tallies.some(({ counts }) => (counts[kind] ?? 0) > 9);
  const column = all.slice(1).some(isWide) ? 3 : 2;
  const perRow = Math.floor((room.width - 1) / column);
  const rows: Span[][] = [];
  for (let first = 0; first < all.length; first += perRow) {
    const kinds = all.slice(first, first + perRow);
    const rowOf = (tally: Tally): Span[] => [
      {
        text: tally.title === 'Unseen' ? '?' : COLOR_NAMES[tally.color].charAt(0),
        style: theme.ink[tally.color],
      },
      ...kinds.map((kind) => cellOf(theme, tally, kind, column)),
    ];
    const symbols = kinds.map((kind) => ranks.symbol(kind).padStart(column)).join('');
    rows.push([{ text: ` ${symbols}`, style: theme.strong }], ...tallies.map(rowOf));
  }
  return rows;
}
