/** The two things that a side must announce because only it can know them, and how far others can check. */
import { type Color, opposite } from '../../base/color.js';
import { allSquares, distancesFrom, type Square } from '../grid.js';
import { fromOf, type MoveCode, toOf } from '../move-code.js';
import { belongsTo, colorOf, kindIn, MOVED, RAN, sideOf, UNKNOWN } from './cell.js';
import type { Census } from './census.js';
import type { Position } from './position.js';
import { fullArmy, kindOf, survivorOf, type Variant } from './variant.js';

/** Whether the side to move may have no move. `moves` are those that its pieces would have if all could run. */
export function mayBeStuck({ board }: Position, moves: Iterable<MoveCode>, census: Census): boolean {
  const mustBeStill = new Set<Square>();
  for (const move of moves) {
    const mover = board.at(fromOf(move));
    if (kindIn(mover) !== UNKNOWN || mover & RAN) return false;
    if (!board.adjacent(fromOf(move), toOf(move))) continue;
    if (mover & MOVED) return false;
    mustBeStill.add(fromOf(move));
  }
  return mustBeStill.size <= census.room('still');
}

/** The kinds that never move and that nothing left to the enemy of `color` can remove. */
export function wallKinds(variant: Variant, color: Color, enemyLost: readonly number[]): number[] {
  const attackers = fullArmy(variant, opposite(color)).flatMap((count, kind) =>
    count > (enemyLost[kind] ?? 0) && kindOf(variant, kind).movement !== 'still' ? [kind] : [],
  );
  return variant.kinds.flatMap(({ movement, goal }, kind) => {
    const holds = attackers.every((attacker) => survivorOf(variant, attacker, kind) === 'defender');
    return movement === 'still' && !goal && holds ? [kind] : [];
  });
}

/** Whether walls shut every enemy piece away from the goals of the side to move, whose pieces are known. */
export function isOutOfReach({ variant, board, side }: Position, enemyLost: readonly number[]): boolean {
  const color = colorOf(side);
  const walls = wallKinds(variant, color, enemyLost);
  if (walls.length === 0) return false;
  const ownKindOn = (square: Square) =>
    belongsTo(board.at(square), side) ? kindIn(board.at(square)) : UNKNOWN;
  const goals = allSquares(variant).filter((square) => variant.kinds[ownKindOn(square)]?.goal);
  const passable = (square: Square) => !variant.lakes.has(square) && !walls.includes(ownKindOn(square));
  return distancesFrom(variant, goals, passable).every(
    (distance, square) => distance === Infinity || !belongsTo(board.at(square), sideOf(opposite(color))),
  );
}
