/** What the pieces of the two armies are worth, given the chance of winning. It changes only with a strike. */
import { byColor, type Color, opposite } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
import { sideOf } from '../../games/stratego/cell.js';
import { fullArmy, remainingArmy, survivorOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { InformationSet } from './information-set.js';
import { sigmoid, zeros } from './network.js';
import type { Parameters } from './parameters.js';
import { valuesOf } from './piece-values.js';
import { BOMB, FLAG, MINER, SCOUT, SPY } from './roles.js';

export interface Army {
  /** By kind: how many pieces are alive, and how many of those the other side has not seen. */
  readonly alive: readonly number[];
  readonly unseen: readonly number[];
  /** The kinds that a hidden piece may be. */
  readonly hiddenKinds: readonly number[];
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
  /** Of winning, by the points alone, and what one more point would add to them. */
  readonly logOdds: number;
  readonly logOddsPerPoint: number;
  /** By our kind: how many times its loss counts, where chance decides it. Above 1 while we are ahead. */
  readonly lossWeights: readonly number[];
}

/** The log odds of winning, for a side that has all the points on the board. */
const MATERIAL_SLOPE = 7;
/** Risks are priced as if the game were no further decided than this. */
const MAX_LOG_ODDS = 3;

export function materialOf(
  info: InformationSet,
  { color, lost }: StrategoView,
  parameters: Parameters,
): Material {
  const { roles } = info;
  const { variant } = info.position;
  const enemy = opposite(color);
  const alive = byColor((each) => remainingArmy(variant, each, lost[each]));
  const unseen = byColor((each) => info.unseenOf(sideOf(each)).slice());
  const hiddenShare = byColor((each) => total(unseen[each]) / total(fullArmy(variant, each)));
  const rankValues = valuesOf(variant, alive, parameters);
  const overMovers = (amount: (kind: number) => number | undefined) =>
    roles.reduce((sum, role, kind) => (role < BOMB ? sum + (amount(kind) ?? 0) : sum), 0);
  const points = byColor((each) =>
    overMovers((kind) => (alive[each][kind] ?? 0) * (rankValues[each][kind] ?? 0)),
  );
  const strongerIn = (army: readonly number[]) =>
    army.map((_, kind) =>
      overMovers((other) => (survivorOf(variant, other, kind) === 'attacker' ? army[other] : 0)),
    );

  const armyOf = (each: Color, secrecy: number, goal: number, moverFactor: number): Army => {
    const values = zeros(roles.length);
    const secrecyValues = zeros(roles.length);
    for (const [kind, role] of roles.entries()) {
      const scouting = role === SCOUT ? parameters.runnerBonus * hiddenShare[opposite(each)] : 0;
      const value = ((rankValues[each][kind] ?? 0) + scouting) * (role < BOMB ? moverFactor : 1);
      values[kind] = role === FLAG ? goal : value;
      // A hidden rank is worth less once few pieces are hidden. A Bomb does its harm only while it is hidden.
      if (role !== FLAG)
        secrecyValues[kind] =
          role === BOMB
            ? value
            : value * secrecy * secrecyFactorOf(role, parameters) * Math.sqrt(hiddenShare[each]);
    }
    return {
      alive: alive[each],
      unseen: unseen[each],
      hiddenKinds: [...roles.keys()].filter((kind) => (unseen[each][kind] ?? 0) > 0),
      values,
      secrecyValues,
      stronger: strongerIn(alive[opposite(each)]),
      hiddenStronger: strongerIn(unseen[opposite(each)]),
      goal,
      points: points[each],
      movers: overMovers((kind) => alive[each][kind]),
    };
  };

  const logOddsPerPoint = MATERIAL_SLOPE / (points.red + points.blue + 1);
  const logOdds = logOddsPerPoint * (points[color] - points[enemy]);
  const lead = clamp(logOdds, -MAX_LOG_ODDS, MAX_LOG_ODDS);
  const goalFactor = Math.exp(parameters.goalByChance * lead);
  const tradeFactor = Math.exp(parameters.tradeByChance * lead);
  const ours = armyOf(color, parameters.ownSecrecy, parameters.ownGoal * goalFactor, 1 / tradeFactor);
  const theirs = armyOf(enemy, parameters.enemySecrecy, parameters.enemyGoal / Math.min(1, goalFactor), 1);
  const lossWeights = ours.values.map((value) => {
    const stake = value * logOddsPerPoint;
    return (
      (1 + parameters.lossByStake * Math.min(1, stake)) *
      caution(sigmoid(lead), stake) ** parameters.lossByChance
    );
  });
  return { ours, theirs, logOdds, logOddsPerPoint, lossWeights };
}

function secrecyFactorOf(role: number, { spySecrecy, minerSecrecy }: Parameters): number {
  if (role === SPY) return spySecrecy;
  return role === MINER ? minerSecrecy : 1;
}

/**
 * How much a loss of these log odds costs in the chance of winning, against what a small gain would add, as a
 * multiple of the same in a level game. A side that is ahead has much to lose and little to gain.
 */
function caution(chance: number, loss: number): number {
  const left = Math.exp(-loss);
  return (1 + left) / 2 / (1 - chance + chance * left);
}
