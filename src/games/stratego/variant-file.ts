/** The text of a variant, as docs/variants.md describes it. It may come from the opponent. */

import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { counted, listed } from '../../base/text.js';
import { columnOf, type Grid, rowOf, type Square } from '../grid.js';
import type { TextLine } from '../text-lines.js';
import { makeVariantText, parseVariantText } from '../variant-text.js';
import { fullArmy, type PieceKind, type Variant } from './variant.js';
import { makeGround, parseGround } from './variant-board.js';
import { makeFixed, makeKinds, makePieces, parseFixed, parseKinds, parsePieces } from './variant-pieces.js';
import { makeStrikes, parseStrikes } from './variant-strikes.js';

const FORMAT = {
  title: 'variant',
  version: 1,
  single: ['ranks', 'placing', 'win'],
  repeated: ['row', 'piece', 'strike', 'fixed'],
} as const;

export function parseVariant(text: string): Result<Variant> {
  const file = parseVariantText(FORMAT, text);
  if (!file.ok) return file;
  const { heading, lines } = file.value;
  const [win] = lines('win');
  if (win && win.words.join(' ').toLowerCase() !== 'goal') {
    return malformed('Write "win goal", or leave this line out.', win.number);
  }
  const ground = parseGround(lines('row'));
  if (!ground.ok) return ground;
  const pieces = parsePieces(lines('piece'));
  if (!pieces.ok) return pieces;
  const { kinds } = pieces.value;
  const survivors = parseStrikes(kinds, lines('ranks')[0], lines('strike'));
  if (!survivors.ok) return survivors;
  const placingOrder = parsePlacing(kinds, lines('placing')[0]);
  if (!placingOrder.ok) return placingOrder;
  const fixed = parseFixed(ground.value, kinds, lines('fixed'));
  if (!fixed.ok) return fixed;

  const fixedSquares = byColor((color) => fixed.value[color].map(({ square }) => square));
  const isFree = (square: Square) => COLORS.every((color) => !fixedSquares[color].includes(square));
  const homes = byColor((color) => ground.value.homes[color].filter(isFree));
  const sides = findSides(
    ground.value,
    byColor((color) => (homes[color].length > 0 ? homes : fixedSquares)[color]),
  );
  if (!sides) {
    return malformed(
      "Red's home (r) must lie below Blue's (b), or to the left of it.",
      lines('row')[0]?.number,
    );
  }
  const variant: Variant = {
    ...heading,
    goalOnly: win !== undefined,
    ...ground.value,
    ...pieces.value,
    homes,
    sides,
    fixed: fixed.value,
    survivors: survivors.value,
    placingOrder: placingOrder.value,
  };
  const fault = checkArmy(variant, 'red') ?? checkArmy(variant, 'blue');
  return fault ? malformed(fault, lines('piece')[0]?.number) : ok(variant);
}

/** The canonical text: the same for all files that mean the same, and short, since it crosses the line. */
export function makeVariant(variant: Variant): string {
  const { kinds, placingOrder, goalOnly } = variant;
  return makeVariantText(FORMAT, variant, [
    ...makeGround(variant),
    ...makePieces(variant),
    ...makeStrikes(variant),
    ...makeFixed(variant),
    ...(placingOrder ? [`placing ${makeKinds(kinds, placingOrder)}`] : []),
    ...(goalOnly ? ['win goal'] : []),
  ]);
}

function parsePlacing(kinds: readonly PieceKind[], line: TextLine | undefined): Result<number[] | undefined> {
  if (!line) return ok(undefined);
  const order = parseKinds(kinds, line);
  if (!order.ok) return order;
  const absent = kinds.filter((_, kind) => !order.value.includes(kind)).map(({ name }) => name);
  return absent.length > 0
    ? malformed(`The order of placing leaves out the ${listed(absent)}.`, line.number)
    : order;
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
  if (up > 0 && up >= Math.abs(right)) return 'top-bottom';
  if (right > Math.abs(up)) return 'left-right';
  return up > 0 ? 'top-bottom' : undefined;
}

function checkArmy(variant: Variant, color: Color): string | undefined {
  const name = COLOR_NAMES[color];
  const size = total(variant.armies[color]);
  const room = variant.homes[color].length;
  if (size > room) {
    return `${name} has ${counted(size, 'piece')} to place and ${counted(room, 'home square')}. Lower a count or draw more.`;
  }
  const army = fullArmy(variant, color);
  const present = variant.kinds.filter((_, kind) => army[kind]);
  if (present.every(({ movement }) => movement === 'still')) return `${name} has no piece that can move.`;
  if (variant.goalOnly && !present.some(({ goal }) => goal))
    return `"win goal" needs a goal in ${name}'s army.`;
  return undefined;
}
