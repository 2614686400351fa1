/** The chance of winning a position: a rule from the material, corrected by the value network. */
import { clamp, total } from '../../base/numbers.js';
import { identityIn, kindIn, MOVED, REVEALED, type Side } from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import type { Beliefs } from './beliefs.js';
import type { Evaluation } from './evaluation.js';
import type { Material } from './material.js';
import { squash } from './network.js';
import { BOMB, FLAG, MINER } from './roles.js';

const ARMY_INPUTS = 2 * FLAG + 13;
export const VALUE_INPUTS = 2 * ARMY_INPUTS + 15;

/** The network is trained on searches of this depth, so a deeper one would skew its chances. */
export const VALUE_DEPTH = 2;
/** By the rule: the log odds of winning, for a side that has all the points on the board. */
const MATERIAL_SLOPE = 7;

/** The log odds of winning are `base` plus the network's output for `inputs`. */
export interface ValueInputs {
  readonly base: number;
  readonly inputs: readonly number[];
}

export function logOddsPerPoint({ ours, theirs }: Material): number {
  return MATERIAL_SLOPE / (ours.points + theirs.points + 1);
}

/**
 * `pending` is the points that the search expects to gain. `handicap` says how much weaker than the
 * marshal the opponent is, so that training games against other levels do not skew the chances.
 */
export function valueInputs(assessment: Assessment, pending: number, handicap = 0): ValueInputs {
  const { view, evaluation, planner, defence } = assessment;
  const { info, material, ourGoals } = evaluation;
  const { board, terrain, roles, side } = info;
  const perPoint = logOddsPerPoint(material);
  const lead = perPoint * (material.ours.points - material.theirs.points);
  const gain = clamp(perPoint * pending, -MATERIAL_SLOPE, MATERIAL_SLOPE);
  const potentials = info.ours.map((square) => planner.potentialOn(square));
  const walled = ourGoals.every((goal) =>
    terrain.beside(goal).every((next) => roles[kindIn(board.at(next))] === BOMB),
  );
  const enemyClears = material.theirs.alive.some((count, kind) => count > 0 && roles[kind] === MINER);
  const inputs = [
    ...armyInputs(evaluation, side, evaluation.enemyBeliefs),
    ...armyInputs(evaluation, side ^ 1, evaluation.beliefs),
    lead / 2,
    gain,
    squash(pending) / 2,
    squash(Math.max(0, ...potentials)) / 2,
    squash(10 * perPoint * total(potentials)),
    squash(defence.risk) / 2,
    defence.risk / material.ours.goal,
    Number(walled),
    Number(walled && !enemyClears),
    Math.min(2, view.quietPlies / 100),
    view.rules['quiet-draw'] ? (squash(lead) * view.quietPlies ** 2) / 200 ** 2 : 0,
    Number(view.rules['scout-strike']) - 1,
    Number(view.rules['defender-occupies']),
    view.variant.kinds.length / 6 - 2,
    handicap,
  ];
  return { base: lead + gain, inputs };
}

/** `beliefs` are those that the other side holds about this army. */
function armyInputs(evaluation: Evaluation, side: Side, beliefs: Beliefs): number[] {
  const { board, terrain, roles } = evaluation.info;
  const { alive, unseen, values, stronger, points, movers } = evaluation.armyOf(side);
  const counts = new Array<number>(2 * FLAG).fill(0);
  let unbeaten = 0;
  let fewestStronger = 10;
  let miners = 0;
  roles.forEach((role, kind) => {
    const count = alive[kind] ?? 0;
    if (role === FLAG || count === 0) return;
    counts[role] = Math.sqrt(count) - 0.5;
    counts[FLAG + role] = Math.sqrt(Math.max(0, count - (unseen[kind] ?? 0)));
    if (role === MINER) miners += count;
    if (role === BOMB) return;
    if (stronger[kind] === 0) unbeaten += count;
    fewestStronger = Math.min(fewestStronger, stronger[kind] ?? 0);
  });

  let moved = 0;
  let unmoved = 0;
  let guessed = 0;
  let advance = 0;
  let furthest = 0;
  let goalChance = 0;
  let goalSteps = 12;
  for (const square of evaluation.info.squaresOf(side)) {
    const piece = board.at(square);
    const chances = beliefs.chances.get(identityIn(piece)) ?? [];
    if (piece & MOVED) {
      if (!(piece & REVEALED)) moved++;
      const worth = evaluation
        .modelOf(piece)
        .ranks.reduce((sum, { chance, value }) => sum + chance * value, 0);
      advance += worth * (terrain.advance(side, square) - 0.3);
      furthest = Math.max(furthest, terrain.advance(side, square));
    } else if (!(piece & REVEALED)) unmoved++;
    guessed += chances.reduce(
      (sum, chance, kind) => ((roles[kind] ?? 0) < BOMB ? sum + chance ** 2 * (values[kind] ?? 0) : sum),
      0,
    );
    if (beliefs.goalChanceOn(identityIn(piece)) > goalChance) {
      goalChance = beliefs.goalChanceOn(identityIn(piece));
      goalSteps = evaluation.info
        .squaresOf(side ^ 1)
        .reduce((least, enemy) => Math.min(least, terrain.distance(enemy, square)), 12);
    }
  }
  return [
    ...counts,
    squash(movers) - 2.5,
    2 / (1 + movers),
    squash(unbeaten),
    squash(fewestStronger),
    Number(miners === 0),
    squash(moved) - 1,
    squash(unmoved) - 2.5,
    (5 * guessed) / (points + 1),
    (5 * advance) / (points + 1),
    2 * furthest - 1,
    2 * goalChance,
    goalSteps / 6 - 1,
    (4 * goalChance) / goalSteps,
  ];
}
