/** The part of a variant file that draws the board. */

import { byColor } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import { allSquares, distancesFrom, type Grid, makeSquare, type Square } from '../grid.js';
import type { TextLine } from '../text-lines.js';
import { MAX_SIDE_SQUARES, MAX_SQUARES, type Variant } from './variant.js';

export type Ground = Pick<Variant, 'width' | 'height' | 'lakes' | 'homes'>;

const MARKS = { red: 'r', blue: 'b', lake: '~', ground: '.' } as const;
const MIN_SIDE_SQUARES = 2;

/** `rows` are the `row` lines, top row first, without their keyword. */
export function parseGround(rows: readonly TextLine[]): Result<Ground> {
  const drawn = rows.map(({ number, words }) => ({ number, marks: [...words.join('').toLowerCase()] }));
  const [top] = drawn;
  if (!top) return malformed('The board is missing. Draw it with lines such as "row rr..~~..bb".');
  const grid: Grid = { width: top.marks.length, height: drawn.length };
  for (const { number, marks } of drawn) {
    const stray = marks.find((mark) => !Object.values<string>(MARKS).includes(mark));
    if (stray)
      return malformed(
        `${quoted(stray)} is no square. Use r and b for homes, ~ for a lake, or a dot.`,
        number,
      );
    if (marks.length !== grid.width) {
      return malformed(`This row has ${marks.length} squares, and the first has ${grid.width}.`, number);
    }
  }
  const { width, height } = grid;
  if (
    Math.min(width, height) < MIN_SIDE_SQUARES ||
    Math.max(width, height) > MAX_SIDE_SQUARES ||
    width * height > MAX_SQUARES
  ) {
    const limit = `${MIN_SIDE_SQUARES} to ${MAX_SIDE_SQUARES} squares a side and ${MAX_SQUARES} in all`;
    return malformed(`The board is ${width} by ${height}. The limit is ${limit}.`, top.number);
  }

  const marks = drawn.toReversed().flatMap((row) => row.marks);
  const marked = (mark: string) => allSquares(grid).filter((square) => marks[square] === mark);
  const lakes = new Set(marked(MARKS.lake));
  const island = findIsland(grid, lakes);
  if (island !== undefined) {
    return malformed(
      `Lakes cut the board in two: there is no way to ${makeSquare(grid, island)}.`,
      top.number,
    );
  }
  return ok({ ...grid, lakes, homes: byColor((color) => marked(MARKS[color])) });
}

export function makeGround(ground: Ground): string[] {
  const { width, height, lakes, homes } = ground;
  const marks = allSquares(ground).map((square) => {
    if (lakes.has(square)) return MARKS.lake;
    if (homes.red.includes(square)) return MARKS.red;
    return homes.blue.includes(square) ? MARKS.blue : MARKS.ground;
  });
  const rows = Array.from({ length: height }, (_, row) => marks.slice(row * width, (row + 1) * width));
  return rows.toReversed().map((row) => `row ${row.join('')}`);
}

function findIsland(grid: Grid, lakes: ReadonlySet<Square>): Square | undefined {
  const land = allSquares(grid).filter((square) => !lakes.has(square));
  const distances = distancesFrom(grid, land.slice(0, 1), (square) => !lakes.has(square));
  return land.find((square) => distances[square] === Infinity);
}
