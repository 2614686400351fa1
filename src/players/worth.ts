import { type Color, opposite } from '../games/color.js';
import { fullArmy, survivorOf, total, type Variant } from '../games/stratego/variant.js';

/** By kind, from 0 to 1: the share of the enemy's army that a piece beats when it strikes. */
export function strengths(variant: Variant, color: Color): number[] {
  const enemy = fullArmy(variant, opposite(color));
  return variant.kinds.map(
    (_, kind) =>
      total(enemy.filter((_, other) => survivorOf(variant, kind, other) === 'attacker')) / total(enemy),
  );
}

/** Whether a kind removes obstacles that stop others, as the Miner does Bombs. */
export function clearsObstacles(variant: Variant, kind: number): boolean {
  return variant.kinds.some(
    ({ movement, goal }, other) =>
      movement === 'still' && !goal && survivorOf(variant, kind, other) === 'attacker',
  );
}
