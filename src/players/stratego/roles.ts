/** The networks know the twelve pieces of the classic game. Any other piece plays the role of the nearest. */
import { isMobile, kindOf, oncePerVariant, type Variant } from '../../games/stratego/variant.js';
import { clearsObstacles, strengths, upsets } from './piece-values.js';

/** Roles up to the Sergeant's are the plain ranks, strongest first. */
export const MARSHAL = 0;
export const GENERAL = 1;
export const SERGEANT = 6;
export const MINER = 7;
export const SCOUT = 8;
export const SPY = 9;
export const BOMB = 10;
export const FLAG = 11;
export const ROLES = 12;

/** By kind. */
export const rolesOf = oncePerVariant((variant): readonly number[] => {
  const special = variant.kinds.map((_, kind) => specialRoleOf(variant, kind));
  const strength = strengths(variant, 'red');
  const plainAbove = (kind: number) =>
    strength.filter((each, other) => special[other] === undefined && each > (strength[kind] ?? 0)).length;
  return special.map((role, kind) => role ?? Math.min(SERGEANT, plainAbove(kind)));
});

function specialRoleOf(variant: Variant, kind: number): number | undefined {
  const { goal, movement } = kindOf(variant, kind);
  if (goal) return FLAG;
  if (!isMobile(variant, kind)) return BOMB;
  if (movement === 'run') return SCOUT;
  if (clearsObstacles(variant, kind)) return MINER;
  return variant.kinds.some((_, victim) => upsets(variant, kind, victim)) ? SPY : undefined;
}
