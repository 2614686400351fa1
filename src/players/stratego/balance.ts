import { byColor, type Color, opposite } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
import { fullArmy, kindOf, type Variant } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Mood } from './strike-odds.js';
import { WEIGHTS } from './weights.js';
import { isMobile, valuesOf } from './worth.js';

/** What one side's pieces are worth to us. */
export interface Prices {
  /** By kind. */
  readonly values: readonly number[];
  /** The share of a moving piece's value that is added while its rank is hidden. */
  readonly secrecy: number;
  readonly goal: number;
}

/** How the game stands in material, and what follows from it. */
export interface Balance {
  readonly ours: Prices;
  readonly theirs: Prices;
  readonly mood: Mood;
}

/** The side that is behind is content to wait longer. */
const IMPATIENCE_WHEN_BEHIND = 0.3;
/** A lead beyond these ratios changes nothing more. */
const MAX_SWING = 3;
const MAX_PRUDENCE = 2;
const MAX_TRADING = 2;

export function balanceOf({ variant, color, lost, pieces, quietPlies }: StrategoView): Balance {
  const enemy = opposite(color);
  const alive = byColor((side) =>
    fullArmy(variant, side).map((count, kind) => count - (lost[side][kind] ?? 0)),
  );
  const values = valuesOf(variant, alive);
  const material = byColor((side) => materialOf(variant, alive[side], values[side]));
  const lead = (material[color] + 1) / (material[enemy] + 1);
  const swing = clamp(lead, 1 / MAX_SWING, MAX_SWING) ** WEIGHTS.stakes;
  const trading = Math.min(MAX_TRADING, lead ** WEIGHTS.trading);
  // A secret is worth less once few pieces are left to hide among.
  const secrecyOf = (side: Color) => {
    const hidden = pieces.filter((piece) => piece?.color === side && !('kind' in piece && piece.revealed));
    return WEIGHTS.secrecy * Math.sqrt(hidden.length / total(fullArmy(variant, side)));
  };
  return {
    ours: {
      values: values[color].map((value, kind) => (isMobile(kindOf(variant, kind)) ? value / trading : value)),
      secrecy: secrecyOf(color),
      goal: WEIGHTS.ownGoal * swing,
    },
    theirs: { values: values[enemy], secrecy: secrecyOf(enemy), goal: WEIGHTS.goal / Math.min(1, swing) },
    mood: {
      curiosity: quietPlies * WEIGHTS.impatience * (lead < 1 ? IMPATIENCE_WHEN_BEHIND : 1),
      caution: WEIGHTS.caution * Math.min(MAX_PRUDENCE, lead) ** WEIGHTS.prudence,
    },
  };
}

function materialOf(variant: Variant, counts: readonly number[], values: readonly number[]): number {
  return total(
    counts.map((count, kind) => (isMobile(kindOf(variant, kind)) ? count * (values[kind] ?? 0) : 0)),
  );
}
