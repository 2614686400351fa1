/** Checks what a side says about its hidden pieces against what both players have seen. */

import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import { allSquares, distancesFrom, fromOf, type MoveCode, type Square, toOf } from '../grid.js';
import { belongsTo, type Cell, colorOf, kindIn, MOVED, RAN, REVEALED, UNKNOWN } from './cell.js';
import type { Position } from './position.js';
import { refuse } from './refusals.js';
import { shortfall } from './setup.js';
import {
  fullArmy,
  isMobile,
  isObstacle,
  kindOf,
  type PieceKind,
  remainingArmy,
  sumOverKinds,
  survivorOf,
  type Variant,
} from './variant.js';

/** Checks that some army of the variant could have done all that one side's pieces have done. */
export function checkArmyPossible(
  variant: Variant,
  color: Color,
  lost: readonly number[],
  pieces: readonly Cell[],
): Result {
  const side = COLOR_NAMES[color];
  const unseen = unseenArmy(variant, color, lost, pieces);
  const surplus = unseen.findIndex((count) => count < 0);
  if (surplus >= 0) {
    const count = fullArmy(variant, color)[surplus] ?? 0;
    return refuse('too-many-shown', side, count, kindOf(variant, surplus).name);
  }
  const left = (test: (kind: PieceKind) => boolean) => sumOverKinds(variant, unseen, test);
  const hidden = pieces.filter((cell) => !(cell & REVEALED));
  const moved = hidden.filter((cell) => cell & MOVED).length;
  const ran = hidden.filter((cell) => cell & RAN).length;
  if (ran > left(({ movement }) => movement === 'run')) return refuse('too-many-ran', side);
  if (moved > left(({ movement }) => movement !== 'still')) return refuse('too-many-moved', side);
  // A saved board may lack any other piece, but never a goal.
  return left(({ goal }) => goal) > hidden.length - moved ? refuse('no-goal', side) : OK;
}

/** By kind: how many of a side's remaining pieces have not been revealed. `pieces` are those on the board. */
export function unseenArmy(
  variant: Variant,
  color: Color,
  lost: readonly number[],
  pieces: readonly Cell[],
): number[] {
  const seen = pieces.filter((cell) => cell & REVEALED).map((cell) => ({ kind: kindIn(cell) }));
  return shortfall(variant, remainingArmy(variant, color, lost), seen);
}

/** Whether "I have no move" can be true. `moves` are those that the side would have if all its pieces could run. */
export function mayBeStuck(position: Position, moves: Iterable<MoveCode>, lost: readonly number[]): boolean {
  const { variant, board, side } = position;
  const mustBeStill = new Set<Square>();
  for (const move of moves) {
    const mover = board.at(fromOf(move));
    if (kindIn(mover) !== UNKNOWN || mover & RAN) return false;
    if (!board.adjacent(fromOf(move), toOf(move))) continue;
    if (mover & MOVED) return false;
    mustBeStill.add(fromOf(move));
  }
  const unseen = unseenArmy(variant, colorOf(side), lost, position.piecesOf(side));
  return mustBeStill.size <= sumOverKinds(variant, unseen, ({ movement }) => movement === 'still');
}

/** The kinds that never move and that nothing left to the enemy of `color` can remove. */
export function wallKinds(variant: Variant, color: Color, enemyLost: readonly number[]): number[] {
  const enemy = remainingArmy(variant, opposite(color), enemyLost);
  const removes = (attacker: number, kind: number) =>
    isMobile(variant, attacker) && survivorOf(variant, attacker, kind) !== 'defender';
  const holds = (kind: number) => !enemy.some((count, attacker) => count > 0 && removes(attacker, kind));
  return [...variant.kinds.keys()].filter((kind) => isObstacle(variant, kind) && holds(kind));
}

/** Whether no enemy piece can get past the walls to a goal of the side to move. That side's ranks must be known. */
export function isOutOfReach({ variant, board, side }: Position, enemyLost: readonly number[]): boolean {
  const walls = wallKinds(variant, colorOf(side), enemyLost);
  if (walls.length === 0) return false;
  const ownKindOn = (square: Square) =>
    belongsTo(board.at(square), side) ? kindIn(board.at(square)) : UNKNOWN;
  const goals = allSquares(variant).filter((square) => variant.kinds[ownKindOn(square)]?.goal);
  const passable = (square: Square) => !variant.lakes.has(square) && !walls.includes(ownKindOn(square));
  return distancesFrom(variant, goals, passable).every(
    (distance, square) => distance === Infinity || !belongsTo(board.at(square), side ^ 1),
  );
}
