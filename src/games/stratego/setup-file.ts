/** Set-ups and saved boards as text, as docs/setups.md describes them. Both are drawn from the owner's seat. */

import { type Color, opposite } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { counted, listed, quoted } from '../../base/text.js';
import type { Placement, Setup } from '../game.js';
import { allSquares, columnOf, rowOf, type Square } from '../grid.js';
import { type TextLine, typedLines } from '../text-lines.js';
import { facing } from './setup.js';
import { kindOf, parseKind, type Variant } from './variant.js';

const VERSION = 1;
const MARKS = { empty: '.', lake: '~', enemy: '?' } as const;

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
  const shape = `A ${variant.name} ${turn ? 'board' : 'set-up'} has ${counted(rows.length, 'row')}`;
  const pieces: Placement[] = [];
  const enemy: Square[] = [];
  for (const [index, { number, words }] of lines.entries()) {
    const squares = rows[index];
    if (!squares) return malformed(`${shape}, and this is one more.`, number);
    const marks = parseMarks(variant, words, squares.length, turn !== undefined);
    if (!marks.ok) return malformed(marks.reason, number);
    for (const [column, square] of squares.entries()) {
      const mark = marks.value[column];
      if (mark === MARKS.empty || mark === MARKS.lake) continue;
      if (variant.lakes.has(square) || (!turn && !variant.homes[color].includes(square))) {
        return malformed(
          `No piece can be placed on square ${column + 1} of this row. Write a dot there.`,
          number,
        );
      }
      if (typeof mark === 'number') pieces.push({ square, kind: mark });
      else enemy.push(square);
    }
  }
  if (lines.length < rows.length)
    return malformed(`${shape}, and this has ${lines.length}.`, lines.at(-1)?.number);
  return ok(turn ? { pieces, saved: { enemy, turn } } : { pieces });
}

/** For each square of a row: a kind, or one of MARKS. */
function parseMarks(
  variant: Variant,
  words: readonly string[],
  length: number,
  saved: boolean,
): Result<(number | string)[]> {
  const allowed: string[] = saved ? Object.values(MARKS) : [MARKS.empty, MARKS.lake];
  const marks = [...words.join('')].map((char) => parseKind(variant.kinds, char) ?? char);
  const unknown = marks.find((mark) => typeof mark === 'string' && !allowed.includes(mark));
  if (unknown !== undefined) {
    const modern = variant.kinds.find(
      ({ modernSymbol }) => modernSymbol.length > 1 && words.includes(modernSymbol),
    );
    if (modern)
      return malformed(
        `Files use the old numbers, in which the ${modern.name} is ${modern.symbol}, not ${modern.modernSymbol}.`,
      );
    const symbols = variant.kinds.map(({ symbol }) => symbol).join(' ');
    const others = saved ? ['? for an enemy', 'a dot for an empty square'] : ['a dot for an empty square'];
    return malformed(`${quoted(`${unknown}`)} is no piece. Use ${listed([symbols, ...others], 'or')}.`);
  }
  return marks.length === length
    ? ok(marks)
    : malformed(`This row has ${counted(marks.length, 'square')}, and needs ${length}.`);
}
