/** The text of a variant, as docs/variants.md describes it. It may come from the opponent. */

import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { parsing, type Result, reject } from '../../base/result.js';
import { counted, listed, quoted } from '../../base/text.js';
import { allSquares, columnOf, distancesFrom, type Grid, makeSquare, rowOf, type Square } from '../grid.js';
import type { TextLine } from '../text-lines.js';
import { makeVariantText, parseVariantText } from '../variant-text.js';
import { fullArmy, MAX_SIDE_SQUARES, MAX_SQUARES, type PieceKind, type Variant } from './variant.js';
import {
  makeFixed,
  makeKinds,
  makePieces,
  makeStrikes,
  parseFixed,
  parseKinds,
  parsePieces,
  parseStrikes,
} from './variant-pieces.js';

const FORMAT = {
  title: 'variant',
  version: 1,
  single: ['ranks', 'placing', 'win'],
  repeated: ['row', 'piece', 'strike', 'fixed'],
} as const;

export function parseVariant(text: string): Result<Variant> {
  return parsing(() => readVariant(text));
}

function readVariant(text: string): Variant {
  const { heading, lines } = parseVariantText(FORMAT, text);
  const [win] = lines('win');
  if (win && win.words.join(' ').toLowerCase() !== 'goal') {
    reject('Write "win goal", or leave this line out.', win.number);
  }
  const layout = parseLayout(lines('row'));
  const { kinds, armies } = parsePieces(lines('piece'));
  const survivors = parseStrikes(kinds, lines('ranks')[0], lines('strike'));
  const placingOrder = parsePlacing(kinds, lines('placing')[0]);
  const fixed = parseFixed(layout, kinds, lines('fixed'));

  const fixedSquares = byColor((color) => fixed[color].map(({ square }) => square));
  const isFree = (square: Square) => COLORS.every((color) => !fixedSquares[color].includes(square));
  const homes = byColor((color) => layout.homes[color].filter(isFree));
  const sides = findSides(
    layout,
    byColor((color) => (homes[color].length > 0 ? homes : fixedSquares)[color]),
  );
  if (!sides) {
    reject("Red's home (r) must lie below Blue's (b), or to the left of it.", lines('row')[0]?.number);
  }
  const variant: Variant = {
    goalOnly: win !== undefined,
    ...heading,
    ...layout,
    kinds,
    armies,
    homes,
    sides,
    fixed,
    survivors,
    placingOrder,
  };
  for (const color of COLORS) checkArmy(variant, color, lines('piece')[0]?.number);
  return variant;
}

/** The canonical text: the same for all files that mean the same, and short, since it crosses the line. */
export function makeVariant(variant: Variant): string {
  const { kinds, placingOrder, goalOnly } = variant;
  return makeVariantText(FORMAT, variant, [
    ...makeLayout(variant),
    ...makePieces(variant),
    ...makeStrikes(variant),
    ...makeFixed(variant),
    ...(placingOrder ? [`placing ${makeKinds(kinds, placingOrder)}`] : []),
    ...(goalOnly ? ['win goal'] : []),
  ]);
}

function parsePlacing(kinds: readonly PieceKind[], line: TextLine | undefined): number[] | undefined {
  if (!line) return undefined;
  const order = parseKinds(kinds, line);
  const absent = kinds.filter((_, kind) => !order.includes(kind)).map(({ name }) => name);
  if (absent.length > 0) reject(`The order of placing leaves out the ${listed(absent)}.`, line.number);
  return order;
}

function findSides(grid: Grid, squares: ByColor<readonly Square[]>): Variant['sides'] | undefined {
  const lead = (along: typeof rowOf) => {
    const middle = byColor(
      (color) => total(squares[color].map((each) => along(grid, each))) / squares[color].length,
    );
    return middle.blue - middle.red;
  };
  const up = lead(rowOf);
  const right = lead(columnOf);
  if (right > Math.abs(up)) return 'left-right';
  return up > 0 ? 'top-bottom' : undefined;
}

function checkArmy(variant: Variant, color: Color, line: number | undefined): void {
  const name = COLOR_NAMES[color];
  const size = total(variant.armies[color]);
  const room = variant.homes[color].length;
  if (size > room) {
    reject(
      `${name} has ${counted(size, 'piece')} to place and ${counted(room, 'home square')}. Lower a count or draw more.`,
      line,
    );
  }
  const army = fullArmy(variant, color);
  const present = variant.kinds.filter((_, kind) => army[kind]);
  if (present.every(({ movement }) => movement === 'still'))
    reject(`${name} has no piece that can move.`, line);
  if (variant.goalOnly && !present.some(({ goal }) => goal))
    reject(`"win goal" needs a goal in ${name}'s army.`, line);
}

type Layout = Pick<Variant, 'width' | 'height' | 'lakes' | 'homes'>;

const MARKS = { red: 'r', blue: 'b', lake: '~', ground: '.' } as const;
const MIN_SIDE_SQUARES = 2;

/** `rows` are the `row` lines, top row first, without their keyword. */
function parseLayout(rows: readonly TextLine[]): Layout {
  const drawn = rows.map(({ number, words }) => ({ number, marks: [...words.join('').toLowerCase()] }));
  const [top] = drawn;
  if (!top) reject('The board is missing. Draw it with lines such as "row rr..~~..bb".');
  const grid: Grid = { width: top.marks.length, height: drawn.length };
  for (const { number, marks } of drawn) {
    const stray = marks.find((mark) => !Object.values<string>(MARKS).includes(mark));
    if (stray)
      reject(`${quoted(stray)} is no square. Use r and b for homes, ~ for a lake, or a dot.`, number);
    if (marks.length !== grid.width) {
      reject(`This row has ${marks.length} squares, and the first has ${grid.width}.`, number);
    }
  }
  const { width, height } = grid;
  if (
    Math.min(width, height) < MIN_SIDE_SQUARES ||
    Math.max(width, height) > MAX_SIDE_SQUARES ||
    width * height > MAX_SQUARES
  ) {
    const limit = `${MIN_SIDE_SQUARES} to ${MAX_SIDE_SQUARES} squares a side and ${MAX_SQUARES} in all`;
    reject(`The board is ${width} by ${height}. The limit is ${limit}.`, top.number);
  }

  const marks = drawn.toReversed().flatMap((row) => row.marks);
  const marked = (mark: string) => allSquares(grid).filter((square) => marks[square] === mark);
  const lakes = new Set(marked(MARKS.lake));
  const unreachable = findUnreachable(grid, lakes);
  if (unreachable !== undefined) {
    reject(`Lakes cut the board in two: there is no way to ${makeSquare(grid, unreachable)}.`, top.number);
  }
  return { width, height, lakes, homes: byColor((color) => marked(MARKS[color])) };
}

function makeLayout(layout: Layout): string[] {
  const { width, height, lakes, homes } = layout;
  const marks = allSquares(layout).map((square) => {
    if (lakes.has(square)) return MARKS.lake;
    if (homes.red.includes(square)) return MARKS.red;
    return homes.blue.includes(square) ? MARKS.blue : MARKS.ground;
  });
  const rows = Array.from({ length: height }, (_, row) => marks.slice(row * width, (row + 1) * width));
  return rows.toReversed().map((row) => `row ${row.join('')}`);
}

function findUnreachable(grid: Grid, lakes: ReadonlySet<Square>): Square | undefined {
  const land = allSquares(grid).filter((square) => !lakes.has(square));
  const distances = distancesFrom(grid, land.slice(0, 1), (square) => !lakes.has(square));
  return land.find((square) => distances[square] === Infinity);
}
