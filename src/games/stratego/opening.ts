import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { ok, problem, type Result } from '../../base/result.js';
import type { Opening, Placement, Setup } from '../game.js';
import { makeCell, REVEALED, sideOf, UNKNOWN } from './cell.js';
import { Position } from './position.js';
import { type KnownSides, StrategoReferee } from './referee.js';
import type { Rules } from './rules.js';
import { checkArmy, checkHomeSquares, checkSavedCount, checkSquares, shortfall } from './setup.js';
import { fullArmy, type Variant } from './variant.js';
import type { StrategoView } from './view.js';

type KnownPieces = Partial<ByColor<readonly Placement[]>>;

/** The position before the first move. Trusts its arguments. */
export function openingPosition(
  variant: Variant,
  rules: Rules,
  opening: Opening,
  known: KnownPieces,
): Position {
  const position = new Position(variant, rules, sideOf(opening.savedTurn ?? 'red'));
  const { board } = position;
  for (const color of COLORS) {
    for (const square of opening.squares[color]) board.set(square, makeCell(color, UNKNOWN, square));
    for (const { square, kind } of known[color] ?? []) board.set(square, makeCell(color, kind, square));
    if (opening.savedTurn) continue;
    for (const { square, kind } of variant.fixed[color])
      board.set(square, makeCell(color, kind, square) | REVEALED);
  }
  return position;
}

export function startReferee(
  variant: Variant,
  rules: Rules,
  opening: Opening,
  known: KnownPieces,
): Result<StrategoReferee> {
  const fault =
    checkSide(variant, 'red', opening, known.red) ??
    checkSide(variant, 'blue', opening, known.blue) ??
    checkSquares(variant, [...opening.squares.red, ...opening.squares.blue]);
  return fault ? problem(fault) : ok(refereeFor(variant, rules, opening, known));
}

export function previewGame(variant: Variant, rules: Rules, color: Color, setup: Setup): StrategoView {
  const enemyHome = variant.homes[opposite(color)];
  const homeIsFull = enemyHome.length === total(variant.armies[opposite(color)]);
  const enemy = setup.saved?.enemy ?? (homeIsFull ? enemyHome : []);
  const opening = { squares: byColor((side) => (side === color ? [] : enemy)), savedTurn: setup.saved?.turn };
  return { ...refereeFor(variant, rules, opening, { [color]: setup.pieces }).view(color), moves: [] };
}

function refereeFor(variant: Variant, rules: Rules, opening: Opening, known: KnownPieces): StrategoReferee {
  const sides: KnownSides = byColor((color) => {
    const pieces = known[color];
    return pieces && (opening.savedTurn ? shortfall(variant, fullArmy(variant, color), pieces) : []);
  });
  return new StrategoReferee(openingPosition(variant, rules, opening, known), sides);
}

function checkSide(
  variant: Variant,
  color: Color,
  opening: Opening,
  pieces: readonly Placement[] | undefined,
): string | undefined {
  const saved = opening.savedTurn !== undefined;
  const squares = opening.squares[color];
  const armyFault = pieces && checkArmy(variant, color, pieces, saved);
  if (armyFault) return `${COLOR_NAMES[color]}'s set-up is wrong. ${armyFault}`;
  const taken = new Set(pieces?.map(({ square }) => square));
  if (pieces && (pieces.length !== squares.length || !squares.every((square) => taken.has(square)))) {
    return `${COLOR_NAMES[color]}'s pieces are not on the squares that were announced.`;
  }
  return (saved ? checkSavedCount : checkHomeSquares)(variant, color, squares);
}
