/** What the two armies are worth. It changes only with a strike. */
import { byColor, type Color, opposite } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
import { sideOf } from '../../games/stratego/cell.js';
import { unseenArmy } from '../../games/stratego/claims.js';
import {
  fullArmy,
  isMobile,
  kindOf,
  remainingArmy,
  sumOverKinds,
  survivorOf,
} from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { InformationSet } from './information-set.js';
import type { Parameters } from './parameters.js';
import { valuesOf } from './piece-values.js';

export interface Army {
  /** By kind: how many pieces are alive, and how many of those the other side has not seen. */
  readonly alive: readonly number[];
  readonly unseen: readonly number[];
  /** By kind: the points lost with a piece that is known, and those lost as soon as its rank is seen. */
  readonly values: readonly number[];
  readonly secrecyValues: readonly number[];
  /** By kind: how many of the other side's moving pieces beat it, and how many of those are hidden. */
  readonly stronger: readonly number[];
  readonly hiddenStronger: readonly number[];
  readonly goal: number;
  /** The points and the number of the pieces that move. */
  readonly points: number;
  readonly movers: number;
}

export interface Material {
  readonly ours: Army;
  readonly theirs: Army;
  /** Our points as a multiple of theirs. */
  readonly lead: number;
  /** Losses in a strike at a hidden piece count this many times. */
  readonly lossWeight: number;
}

/** Limits on the effect of a lead. */
const MAX_GOAL_LEAD = 3;
const MAX_LOSS_LEAD = 2;
const MAX_TRADE_FACTOR = 2;

export function materialOf(
  info: InformationSet,
  { color, lost }: StrategoView,
  parameters: Parameters,
): Material {
  const { variant } = info.position;
  const enemy = opposite(color);
  const alive = byColor((each) => remainingArmy(variant, each, lost[each]));
  const unseen = byColor((each) => unseenArmy(variant, each, lost[each], info.piecesOf(sideOf(each))));
  const hiddenShare = byColor((each) => total(unseen[each]) / total(fullArmy(variant, each)));
  const rankValues = valuesOf(variant, alive, parameters);
  const overMovers = (byKind: readonly number[]) =>
    sumOverKinds(variant, byKind, ({ movement }) => movement !== 'still');
  const points = byColor((each) =>
    overMovers(alive[each].map((count, kind) => count * (rankValues[each][kind] ?? 0))),
  );
  const strongerIn = (army: readonly number[]) =>
    army.map((_, kind) =>
      overMovers(army.map((count, other) => (survivorOf(variant, other, kind) === 'attacker' ? count : 0))),
    );

  const armyOf = (each: Color, secrecy: number, goal: number, moverFactor: number): Army => {
    const values = rankValues[each].map((value, kind) => {
      if (kindOf(variant, kind).goal) return goal;
      const runs = kindOf(variant, kind).movement === 'run';
      const scouting = runs ? parameters.runnerBonus * hiddenShare[opposite(each)] : 0;
      return isMobile(variant, kind) ? (value + scouting) * moverFactor : value;
    });
    // A hidden rank is worth less once few pieces are hidden. A Bomb does its harm only while it is hidden.
    const secrecyValues = values.map((value, kind) => {
      if (isMobile(variant, kind)) return value * secrecy * Math.sqrt(hiddenShare[each]);
      return kindOf(variant, kind).goal ? 0 : value;
    });
    return {
      alive: alive[each],
      unseen: unseen[each],
      values,
      secrecyValues,
      stronger: strongerIn(alive[opposite(each)]),
      hiddenStronger: strongerIn(unseen[opposite(each)]),
      goal,
      points: points[each],
      movers: overMovers(alive[each]),
    };
  };

  const lead = (points[color] + 1) / (points[enemy] + 1);
  const goalFactor = clamp(lead, 1 / MAX_GOAL_LEAD, MAX_GOAL_LEAD) ** parameters.goalByLead;
  const tradeFactor = Math.min(MAX_TRADE_FACTOR, lead ** parameters.tradeByLead);
  return {
    ours: armyOf(color, parameters.ownSecrecy, parameters.ownGoal * goalFactor, 1 / tradeFactor),
    theirs: armyOf(enemy, parameters.enemySecrecy, parameters.enemyGoal / Math.min(1, goalFactor), 1),
    lead,
    lossWeight: parameters.lossWeight * Math.min(MAX_LOSS_LEAD, lead) ** parameters.lossByLead,
  };
}
