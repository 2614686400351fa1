import { byColor, COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { type Random, shuffled } from '../../base/random.js';
import { counted, listed } from '../../base/text.js';
import type { Placement, Setup } from '../game.js';
import { columnOf, makeSquare, rowOf, type Square } from '../grid.js';
import { countByKind, fullArmy, kindOf, type Variant } from './variant.js';
import type { StrategoView } from './view.js';

/** Blue sits opposite Red: this turns a square as Red sees it into the same place as `color` sees it, and back. */
export function facing(variant: Variant, color: Color, square: Square): Square {
  return color === 'red' ? square : variant.width * variant.height - 1 - square;
}

export function isSymmetric(variant: Variant): boolean {
  const { red, blue } = byColor((color) => {
    const home = variant.homes[color].map((square) => facing(variant, color, square));
    return `${home.sort()} ${variant.armies[color]}`;
  });
  return red === blue;
}

/** How far a square lies from that colour's own edge of the board. */
export function advanceOf(variant: Variant, color: Color, square: Square): number {
  return (variant.sides === 'top-bottom' ? rowOf : columnOf)(variant, facing(variant, color, square));
}

/** The army in the order of its kinds, from the front of the home zone to the back. */
export function groupedSetup(variant: Variant, color: Color): Setup {
  const squares = variant.homes[color].toSorted(
    (a, b) =>
      advanceOf(variant, color, b) - advanceOf(variant, color, a) ||
      facing(variant, color, a) - facing(variant, color, b),
  );
  return dealt(variant, color, squares);
}

export function shuffledSetup(variant: Variant, color: Color, random: Random): Setup {
  return dealt(variant, color, shuffled(variant.homes[color], random));
}

function dealt(variant: Variant, color: Color, squares: readonly Square[]): Setup {
  const kinds = variant.armies[color].flatMap((count, kind) => new Array<number>(count).fill(kind));
  return { pieces: kinds.map((kind, index) => ({ square: squares[index] ?? 0, kind })) };
}

/** By kind: how many pieces are still to be placed. Negative where there are too many. */
export function unplaced(variant: Variant, color: Color, setup: Setup): number[] {
  if (setup.saved) return variant.kinds.map(() => 0);
  return shortfall(variant, variant.armies[color], setup.pieces);
}

/** By kind: what these pieces lack to make up the army. */
export function shortfall(variant: Variant, army: readonly number[], pieces: readonly Placement[]): number[] {
  return countByKind(variant, pieces).map((count, kind) => (army[kind] ?? 0) - count);
}

/** A game in progress, as the viewer can save it. A strike that is not yet settled is left to be made again. */
export function savedBoard({ pieces, color, turn }: StrategoView): Setup {
  return {
    pieces: pieces.flatMap((piece, square) =>
      piece?.color === color && 'kind' in piece ? [{ square, kind: piece.kind }] : [],
    ),
    saved: {
      enemy: pieces.flatMap((piece, square) => (piece?.color === opposite(color) ? [square] : [])),
      turn,
    },
  };
}

export function checkSetup(variant: Variant, color: Color, { pieces, saved }: Setup): string | undefined {
  const squares = pieces.map(({ square }) => square);
  const armyFault = checkArmy(variant, color, pieces, saved !== undefined);
  if (!saved) return armyFault ?? checkHomeSquares(variant, color, squares);
  return (
    armyFault ??
    checkSavedCount(variant, opposite(color), saved.enemy) ??
    checkSquares(variant, [...squares, ...saved.enemy])
  );
}

/** A saved board may have lost any piece but a goal. */
export function checkArmy(
  variant: Variant,
  color: Color,
  pieces: readonly Placement[],
  saved: boolean,
): string | undefined {
  if (pieces.some(({ kind }) => !variant.kinds[kind])) return 'The army has a piece that this variant lacks.';
  const lacking = shortfall(variant, saved ? fullArmy(variant, color) : variant.armies[color], pieces);
  const named = (counts: number[]) =>
    listed(counts.flatMap((count, kind) => (count > 0 ? [counted(count, kindOf(variant, kind).name)] : [])));
  const missing = named(lacking.map((count, kind) => (saved && !kindOf(variant, kind).goal ? 0 : count)));
  const extra = named(lacking.map((count) => -count));
  const faults = [missing && `is missing ${missing}`, extra && `has ${extra} too many`].filter(Boolean);
  return faults.length > 0 ? `The army ${faults.join(', and ')}.` : undefined;
}

export function checkHomeSquares(
  variant: Variant,
  color: Color,
  squares: readonly Square[],
): string | undefined {
  const name = COLOR_NAMES[color];
  const size = total(variant.armies[color]);
  if (squares.length !== size) return `${name} must place ${counted(size, 'piece')}, not ${squares.length}.`;
  const stray = squares.find((square) => !variant.homes[color].includes(square));
  return (
    checkSquares(variant, squares) ??
    (stray === undefined ? undefined : `${makeSquare(variant, stray)} is outside ${name}'s home zone.`)
  );
}

export function checkSavedCount(
  variant: Variant,
  color: Color,
  squares: readonly Square[],
): string | undefined {
  const size = total(fullArmy(variant, color));
  if (squares.length > 0 && squares.length <= size) return undefined;
  return `${COLOR_NAMES[color]} has ${counted(squares.length, 'piece')} on the board, and must have 1 to ${size}.`;
}

export function checkSquares(variant: Variant, squares: readonly Square[]): string | undefined {
  const taken = new Set<Square>();
  for (const square of squares) {
    if (square >>> 0 !== square || square >= variant.width * variant.height)
      return 'A piece is off the board.';
    if (variant.lakes.has(square)) return `A piece is in the lake on ${makeSquare(variant, square)}.`;
    if (taken.has(square)) return `Two pieces are on ${makeSquare(variant, square)}.`;
    taken.add(square);
  }
  return undefined;
}
