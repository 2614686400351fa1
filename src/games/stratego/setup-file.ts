/** Set-ups and saved boards as text, as docs/setups.md describes them. Both are drawn from the owner's seat. */

import { COLORS, type Color, opposite } from '../../base/color.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { counted, listed, quoted } from '../../base/text.js';
import type { Placement, Setup } from '../game.js';
import { allSquares, columnOf, rowOf, type Square } from '../grid.js';
import { type TextLine, typedLines } from '../text-lines.js';
import { facing } from './setup.js';
import { type Mark, readByCounts, readOld, symbolsOf } from './setup-numbering.js';
import { kindOf, type Variant } from './variant.js';

const VERSION = 1;
const MARKS = { empty: '.', lake: '~', enemy: '?' } as const;
const COLUMN_LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** A rule between rows, Markdown's fence, or the line in which a spreadsheet names its separator. */
const DECORATION = /^(?:[-+=]{3,}|```\w*|sep=)$/;

/** The whole board as its owner sees it: rows from the top, each from the left. */
export function boardRows(variant: Variant, color: Color): Square[][] {
  const squares = allSquares(variant).map((square) => facing(variant, color, square));
  return Array.from({ length: variant.height }, (_, row) =>
    squares.slice(row * variant.width, (row + 1) * variant.width),
  ).reverse();
}

/** The smallest part of `boardRows` that holds the home zone. */
function homeRows(variant: Variant, color: Color): Square[][] {
  const within = (along: typeof rowOf) => {
    const places = variant.homes[color].map((square) => along(variant, square));
    return (square: Square) =>
      along(variant, square) >= Math.min(...places) && along(variant, square) <= Math.max(...places);
  };
  return boardRows(variant, color)
    .map((row) => row.filter(within(rowOf)).filter(within(columnOf)))
    .filter((row) => row.length > 0);
}

export function makeSetup(variant: Variant, color: Color, { pieces, saved }: Setup): string {
  const symbols = new Map(pieces.map(({ square, kind }) => [square, kindOf(variant, kind).symbol]));
  const markOn = (square: Square) => {
    if (saved?.enemy.includes(square)) return MARKS.enemy;
    return symbols.get(square) ?? (variant.lakes.has(square) ? MARKS.lake : MARKS.empty);
  };
  const heading = saved
    ? [`saved ${VERSION}`, `turn ${saved.turn === color ? 'mine' : 'theirs'}`]
    : [`setup ${VERSION}`];
  const rows = (saved ? boardRows : homeRows)(variant, color).map((row) => row.map(markOn).join(' '));
  return `${[...heading, ...rows].join('\n')}\n`;
}

/** Checks only the syntax. `checkSetup` checks that the pieces make up an army. */
export function parseSetup(variant: Variant, color: Color, text: string): Result<Setup> {
  const lines = typedLines(text.normalize('NFKC').replace(/[,;|"“”]/g, ' '));
  if (lines.some(({ words }) => /\p{Cc}/u.test(words.join('')))) {
    return malformed('This is not a text file, so it is no set-up.');
  }
  const [first, second] = lines;
  const [title = '', ...version] = first?.words.map((word) => word.toLowerCase()) ?? [];
  if (title !== 'setup' && title !== 'saved') return parseRows(variant, color, lines, undefined);
  if (version.join(' ') !== `${VERSION}`) {
    const found = quoted(first?.words.join(' ') ?? '');
    return malformed(
      `This program reads "${title} ${VERSION}", not ${found}. Try a newer one.`,
      first?.number,
    );
  }
  if (title === 'setup') return parseRows(variant, color, lines.slice(1), undefined);
  const [, turn] = /^turn (mine|theirs)$/.exec(second?.words.join(' ').toLowerCase() ?? '') ?? [];
  if (!turn)
    return malformed('A saved game needs "turn mine" or "turn theirs" here.', (second ?? first)?.number);
  return parseRows(variant, color, lines.slice(2), turn === 'mine' ? color : opposite(color));
}

function parseRows(variant: Variant, color: Color, typed: readonly TextLine[], turn?: Color): Result<Setup> {
  const shape = turn ? boardRows : homeRows;
  const rows = shape(variant, color);
  const seen = COLORS.map((seat) => shape(variant, seat).map(([square = 0]) => rowOf(variant, square) + 1));
  const drawn = withoutHeadings(typed, rows[0]?.length ?? 0, seen);
  if (!drawn.ok) return drawn;
  const lines = drawn.value;
  const old = lines.map(({ words }) => readOld(variant, words));
  // A saved board may have lost any pieces, so its counts would not tell the numberings apart.
  const marks = turn ? old : readByCounts(variant, color, lines);

  const what = `${variant.name} ${turn ? 'board' : 'set-up'}`;
  const [height, width] = [counted(rows.length, 'row'), rows[0]?.length ?? 0];
  // Where the whole shape is wrong, an odd character is not the cause.
  const [first = []] = old;
  const hasOddMark = !checkRow(variant, first, first.length, turn !== undefined).ok;
  if (hasOddMark && first.length > width && lines.length !== rows.length) {
    return malformed(`This is no ${what}, which has ${height} of ${width} squares.`, lines[0]?.number);
  }
  const pieces: Placement[] = [];
  const enemy: Square[] = [];
  for (const [index, row] of marks.entries()) {
    const [squares, line] = [rows[index], lines[index]?.number];
    if (!squares) return malformed(`A ${what} has ${height}, and this is one more.`, line);
    const checked = checkRow(variant, row, squares.length, turn !== undefined);
    if (!checked.ok) return malformed(checked.reason, line);
    for (const [column, square] of squares.entries()) {
      const mark = row[column];
      if (mark === MARKS.empty || mark === MARKS.lake) continue;
      if (variant.lakes.has(square) || (!turn && !variant.homes[color].includes(square))) {
        return malformed(
          `No piece can be placed on square ${column + 1} of this row. Write a dot there.`,
          line,
        );
      }
      if (typeof mark === 'number') pieces.push({ square, kind: mark });
      else enemy.push(square);
    }
  }
  if (lines.length < rows.length)
    return malformed(`A ${what} has ${height}, and this has ${lines.length}.`, lines.at(-1)?.number);
  return ok(turn ? { pieces, saved: { enemy, turn } } : { pieces });
}

/**
 * A drawing without the letters of its columns and the numbers of its rows. `seen` has the numbers that each
 * seat sees beside these rows.
 */
function withoutHeadings(lines: readonly TextLine[], width: number, seen: number[][]): Result<TextLine[]> {
  const isLetters = ({ words }: TextLine): boolean => {
    const letters = words.join('').toLowerCase();
    const inOrder = [letters, [...letters].reverse().join('')].some((run) => COLUMN_LETTERS.includes(run));
    return inOrder && letters.length === width;
  };
  // A variant's pieces may be letters too, so a drawing with no line to spare has no heading.
  const height = seen[0]?.length ?? 0;
  const isHeading = (line: TextLine) => isLetters(line) || DECORATION.test(line.words.join(''));
  const rows = lines.filter((line) => lines.length <= height || !isHeading(line));
  const numbers = rows.map(({ words }) => Number(/^(\d+)[.:)]?$/.exec(words[0] ?? '')?.[1]));
  const isNumbered =
    rows.length === height &&
    rows.every(({ words }) => symbolsOf(words).length > width) &&
    numbers.every((number, index) => Math.abs(number - (numbers[0] ?? 0)) === index);
  if (!isNumbered) return ok(rows);
  if (![...seen, rows.map((_, index) => index + 1)].some((order) => `${order}` === `${numbers}`)) {
    return malformed(
      'By their numbers, these rows are not drawn from your seat. Put the front row first.',
      rows[0]?.number,
    );
  }
  return ok(rows.map(({ number, words }) => ({ number, words: words.slice(1) })));
}

function checkRow(variant: Variant, marks: readonly Mark[], length: number, saved: boolean): Result {
  const allowed: string[] = saved ? Object.values(MARKS) : [MARKS.empty, MARKS.lake];
  const unknown = marks.find((mark) => typeof mark === 'string' && !allowed.includes(mark));
  if (unknown !== undefined) {
    const symbols = variant.kinds.map(({ symbol }) => symbol).join(' ');
    const others = saved ? ['? for an enemy', 'a dot for an empty square'] : ['a dot for an empty square'];
    return malformed(`${quoted(`${unknown}`)} is no piece. Use ${listed([symbols, ...others], 'or')}.`);
  }
  return marks.length === length
    ? OK
    : malformed(`This row has ${counted(marks.length, 'square')}, and needs ${length}.`);
}
