/** The strength, role and value of each kind of piece, derived from the variant. */
import { type ByColor, byColor, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import {
  fullArmy,
  isMobile,
  isObstacle,
  oncePerVariant,
  remainingArmy,
  survivorOf,
  type Variant,
} from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Parameters } from './parameters.js';

/** The value of a piece that only its equal can remove. An equal counts as half a stronger piece. */
const TOP_VALUE = 100;
const EQUAL_RANK = 0.5;
/** Added to the count of stronger pieces, so that the top ranks do not differ too much in value. */
const BASE_STRONGER = 1.5;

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
    (_, other) => isObstacle(variant, other) && survivorOf(variant, kind, other) === 'attacker',
  );
}

/** Whether a kind beats one that outranks it, as the Spy does the Marshal. */
export function upsets(variant: Variant, kind: number, victim: number): boolean {
  const beats = (one: number, other: number) =>
    isMobile(variant, other) && survivorOf(variant, one, other) === 'attacker';
  const rankOf = (one: number) => variant.kinds.filter((_, other) => beats(one, other)).length;
  return isMobile(variant, kind) && beats(kind, victim) && rankOf(victim) > rankOf(kind);
}

/** By kind: what its value depends on. */
const standingsOf = oncePerVariant((variant) => {
  const kinds = [...variant.kinds.keys()];
  const danger = { attacker: 0, neither: EQUAL_RANK, defender: 1 };
  return kinds.map((kind) => ({
    mobile: isMobile(variant, kind),
    clears: clearsObstacles(variant, kind),
    obstacle: isObstacle(variant, kind),
    /** By kind: how much the other counts as a stronger piece. */
    dangers: kinds.map((other) => (isMobile(variant, other) ? danger[survivorOf(variant, kind, other)] : 0)),
    victims: kinds.filter((victim) => upsets(variant, kind, victim)),
  }));
});

/** The points that each kind is worth, given how many of each are alive. Values rise as stronger pieces fall. */
export function valuesOf(
  variant: Variant,
  alive: ByColor<readonly number[]>,
  parameters: Parameters,
): ByColor<number[]> {
  const standings = standingsOf(variant);
  const rankValues = standings.map(({ dangers }) => {
    let stronger = BASE_STRONGER;
    for (let other = 0; other < dangers.length; other++)
      stronger += ((dangers[other] ?? 0) * ((alive.red[other] ?? 0) + (alive.blue[other] ?? 0))) / 2;
    return TOP_VALUE * ((BASE_STRONGER + EQUAL_RANK) / stronger) ** parameters.valueFalloff;
  });
  return byColor((color) => {
    const enemy = alive[opposite(color)];
    const obstructed = standings.some(({ obstacle }, kind) => obstacle && enemy[kind]);
    return standings.map(({ mobile, clears, victims }, kind) => {
      if (!mobile) return parameters.bombValue;
      const count = Math.max(1, alive[color][kind] ?? 0);
      const clearing = obstructed && clears ? parameters.lastMinerBonus / count : 0;
      const prey = victims.reduce(
        (most, each) => Math.max(most, enemy[each] ? (rankValues[each] ?? 0) : 0),
        0,
      );
      return (
        (rankValues[kind] ?? 0) * (1 + clearing) +
        (parameters.spyShare * prey) / count +
        parameters.moverBonus
      );
    });
  });
}

/** The points that each side's moving pieces are worth together. It takes only what both players know. */
export function worthOf({ variant, lost, pieces }: StrategoView, parameters: Parameters): ByColor<number> {
  const alive = byColor((side) => remainingArmy(variant, side, lost[side]));
  const values = valuesOf(variant, alive, parameters);
  return byColor((side) => {
    const points = alive[side].map((count, kind) =>
      isMobile(variant, kind) ? count * (values[side][kind] ?? 0) : 0,
    );
    // What the enemy lost before a saved board is not known, only how many pieces it has left.
    return (total(points) * pieces.filter((piece) => piece?.color === side).length) / total(alive[side]);
  });
}
