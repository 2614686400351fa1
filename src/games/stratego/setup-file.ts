/** Set-ups and saved boards as text, as docs/setups.md describes them. Both are drawn from the owner's seat. */

import { type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { counted, listed, quoted } from '../../base/text.js';
import type { Placement, Setup } from '../game.js';
import { allSquares, columnOf, rowOf, type Square } from '../grid.js';
import { type TextLine, typedLines } from '../text-lines.js';
import { facing, shortfall } from './setup.js';
import { kindOf, parseKind, type Variant } from './variant.js';

const VERSION = 1;
const MARKS = { empty: '.', lake: '~', enemy: '?' } as const;
/** Other ways in which people write the Marshal and the Spy in modern numbers. */
const MODERN_ALIASES: Readonly<Record<string, string>> = { X: '10', 1: 'S' };

/** A kind of piece, or any other character as it was written. */
type Mark = number | string;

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
  const lines = typedLines(text.replace(/[,;|]/g, ' '));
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

function parseRows(variant: Variant, color: Color, lines: readonly TextLine[], turn?: Color): Result<Setup> {
  const rows = (turn ? boardRows : homeRows)(variant, color);
  const old = lines.map(({ words }) => readOld(variant, words));
  const modern = lines.map(({ words }) => readModern(variant, words));
  // A saved board may have lost any pieces, so its counts would not tell the numberings apart.
  const marks = !turn && fitsBetter(variant, color, modern, old) ? modern : old;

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

/** The numbers of 1994, in which the Marshal is 1. */
function readOld({ kinds }: Variant, words: readonly string[]): Mark[] {
  return [...words.join('')].map((char) => parseKind(kinds, char) ?? char);
}

/** The numbers of sets sold today, in which the Marshal is 10. */
function readModern({ kinds }: Variant, words: readonly string[]): Mark[] {
  const modern = kinds.map((kind) => ({ ...kind, symbol: kind.modernSymbol }));
  const symbols = words.flatMap((word) => word.match(/10|./gu) ?? []);
  return symbols.map(
    (symbol) =>
      parseKind(modern, symbol) ?? parseKind(modern, MODERN_ALIASES[symbol.toUpperCase()] ?? '') ?? symbol,
  );
}

/** Whether one reading is most of an army, and has fewer pieces missing or extra than the other. */
function fitsBetter(variant: Variant, color: Color, one: Mark[][], other: Mark[][]): boolean {
  const army = variant.armies[color];
  const misfits = (rows: Mark[][]): number => {
    const pieces = rows.flat().flatMap((kind) => (typeof kind === 'number' ? [{ kind }] : []));
    return total(shortfall(variant, army, pieces).map(Math.abs));
  };
  return misfits(one) < Math.min(misfits(other), total(army) / 2);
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
