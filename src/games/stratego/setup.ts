import { byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { type Random, shuffled } from '../../base/random.js';
import { OK, type Result } from '../../base/result.js';
import { counted, listed } from '../../base/text.js';
import type { KnownPieces, Opening, Placement, Setup } from '../game.js';
import { columnOf, isOnBoard, makeSquare, neighborsOf, rowOf, type Square } from '../grid.js';
import { refuse } from './refusals.js';
import { armyKinds, countByKind, fullArmy, isMobile, kindOf, type Variant } from './variant.js';
import type { StrategoView } from './view.js';

/** Converts between a square as Red sees it and as `color` sees it. Blue's board is turned half round. */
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
  return placeArmy(variant, color, squares);
}

export function shuffledSetup(variant: Variant, color: Color, random: Random): Setup {
  return placeArmy(variant, color, shuffled(variant.homes[color], random));
}

function placeArmy(variant: Variant, color: Color, squares: readonly Square[]): Setup {
  return { pieces: armyKinds(variant, color).map((kind, index) => ({ square: squares[index] ?? 0, kind })) };
}

/** The left wing and the right exchanged. Undefined if that puts a piece outside an uneven home zone. */
export function mirroredSetup(variant: Variant, color: Color, { pieces }: Setup): Setup | undefined {
  const home = variant.homes[color];
  const [along, stride] = variant.sides === 'top-bottom' ? [columnOf, 1] : [rowOf, variant.width];
  const places = home.map((square) => along(variant, square));
  const ends = Math.min(...places) + Math.max(...places);
  const mirrored = pieces.map(({ square, kind }) => ({
    square: square + (ends - 2 * along(variant, square)) * stride,
    kind,
  }));
  return mirrored.every(({ square }) => home.includes(square)) ? { pieces: mirrored } : undefined;
}

export function isSameSetup(one: Setup, other: Setup): boolean {
  const textOf = ({ pieces, saved }: Setup) =>
    JSON.stringify([pieces.map(({ square, kind }) => `${square} ${kind}`).sort(), saved]);
  return textOf(one) === textOf(other);
}

/** Whether an army has a first move. One that is walled in by its own Bombs and the lakes has none. */
export function canMove(variant: Variant, color: Color, setup: Setup): boolean {
  const pieces = [...setup.pieces, ...variant.fixed[color]];
  const blocked = new Set([...variant.lakes, ...pieces.map(({ square }) => square)]);
  return pieces.some(
    ({ square, kind }) =>
      isMobile(variant, kind) && neighborsOf(variant, square).some((next) => !blocked.has(next)),
  );
}

/** By kind: how many pieces are still to be placed. Negative where there are too many. */
export function unplaced(variant: Variant, color: Color, setup: Setup): number[] {
  if (setup.saved) return variant.kinds.map(() => 0);
  return shortfall(variant, variant.armies[color], setup.pieces);
}

/** By kind: how many pieces of the army are missing from these. */
export function shortfall(
  variant: Variant,
  army: readonly number[],
  pieces: readonly { kind: number }[],
): number[] {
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

export function checkSetup(variant: Variant, color: Color, { pieces, saved }: Setup): Result {
  const squares = pieces.map(({ square }) => square);
  const army = checkArmy(variant, color, pieces, saved !== undefined);
  if (!army.ok) return army;
  if (!saved) return checkHomeSquares(variant, color, squares);
  const count = checkSavedCount(variant, opposite(color), saved.enemy);
  return count.ok ? checkSquares(variant, [...squares, ...saved.enemy]) : count;
}

/** Checks the squares that both sides announced, and whichever armies are known. */
export function checkOpening(variant: Variant, opening: Opening, known: KnownPieces): Result {
  const saved = opening.savedTurn !== undefined;
  for (const color of COLORS) {
    const squares = opening.squares[color];
    const pieces = known[color];
    if (pieces) {
      const army = checkArmy(variant, color, pieces, saved);
      if (!army.ok) return refuse('wrong-setup', COLOR_NAMES[color], army.reason);
      const taken = new Set(pieces.map(({ square }) => square));
      const asAnnounced = pieces.length === squares.length && squares.every((square) => taken.has(square));
      if (!asAnnounced) return refuse('wrong-squares', COLOR_NAMES[color]);
    }
    const placed = (saved ? checkSavedCount : checkHomeSquares)(variant, color, squares);
    if (!placed.ok) return placed;
  }
  return checkSquares(variant, [...opening.squares.red, ...opening.squares.blue]);
}

/** A saved board may have lost any piece but a goal. */
function checkArmy(variant: Variant, color: Color, pieces: readonly Placement[], saved: boolean): Result {
  if (pieces.some(({ kind }) => !variant.kinds[kind])) return refuse('unknown-kind');
  const lacking = shortfall(variant, saved ? fullArmy(variant, color) : variant.armies[color], pieces);
  const named = (counts: number[]) =>
    listed(counts.flatMap((count, kind) => (count > 0 ? [counted(count, kindOf(variant, kind).name)] : [])));
  const missing = named(lacking.map((count, kind) => (saved && !kindOf(variant, kind).goal ? 0 : count)));
  const extra = named(lacking.map((count) => -count));
  const faults = [missing && `is missing ${missing}`, extra && `has ${extra} too many`].filter(Boolean);
  return faults.length > 0 ? refuse('wrong-army', faults) : OK;
}

function checkHomeSquares(variant: Variant, color: Color, squares: readonly Square[]): Result {
  const size = total(variant.armies[color]);
  if (squares.length !== size) return refuse('wrong-count', COLOR_NAMES[color], size, squares.length);
  const checked = checkSquares(variant, squares);
  const stray = squares.find((square) => !variant.homes[color].includes(square));
  if (!checked.ok || stray === undefined) return checked;
  return refuse('outside-home', COLOR_NAMES[color], makeSquare(variant, stray));
}

function checkSavedCount(variant: Variant, color: Color, { length }: readonly Square[]): Result {
  const size = total(fullArmy(variant, color));
  return length > 0 && length <= size ? OK : refuse('wrong-saved-count', COLOR_NAMES[color], size, length);
}

function checkSquares(variant: Variant, squares: readonly Square[]): Result {
  const taken = new Set<Square>();
  for (const square of squares) {
    if (!isOnBoard(variant, square)) return refuse('piece-off-board');
    if (variant.lakes.has(square)) return refuse('piece-in-lake', makeSquare(variant, square));
    if (taken.has(square)) return refuse('shared-square', makeSquare(variant, square));
    taken.add(square);
  }
  return OK;
}
