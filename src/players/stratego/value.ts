/** The chance of winning a position: a rule from the material and the races, corrected by the value network. */
import { clamp, total } from '../../base/numbers.js';
import { belongsTo, identityIn, kindIn, MOVED, REVEALED, type Side } from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import type { Beliefs } from './beliefs.js';
import type { Evaluation } from './evaluation.js';
import type { Army } from './material.js';
import { ruleInputs } from './move-features.js';
import { type Estimate, squash, zeros } from './network.js';
import { BOMB, FLAG, MINER } from './roles.js';
import { meanOver } from './strike-odds.js';

const ARMY_INPUTS = FLAG + 7;
const PLACING_INPUTS = 7;
export const VALUE_INPUTS = 2 * (ARMY_INPUTS + PLACING_INPUTS) + 27;

/** The network is trained on searches of this depth, so a deeper one would skew its chances. */
export const VALUE_DEPTH = 2;
/** By the rule: the most log odds that the search's gain adds, and those that a sure raid adds. */
const MAX_PENDING = 4;
const RAID_SLOPE = 2;

/** `pending` is the points that the search expects to gain. */
export function valueInputs(assessment: Assessment, pending: number): Estimate {
  const { view, evaluation, matchups, planner, races } = assessment;
  const { info, material, ourGoals } = evaluation;
  const { board, terrain, roles, side } = info;
  const { logOdds, logOddsPerPoint: perPoint } = material;
  const gain = clamp(perPoint * pending, -MAX_PENDING, MAX_PENDING);
  const potentials = matchups.friends.map(({ square }) => planner.potentialOf(square));
  const perils = matchups.friends.map(({ peril }) => peril);
  const attack = Math.min(1, races.chanceOf(true));
  const defence = Math.min(1, races.chanceOf(false));
  const isWall = (square: number) =>
    belongsTo(board.at(square), side) && roles[kindIn(board.at(square))] === BOMB;
  const walled = ourGoals.every((goal) => terrain.beside(goal).every(isWall));
  const inputs = zeros(0);
  addArmy(inputs, roles, material.ours);
  addArmy(inputs, roles, material.theirs);
  addPlacing(inputs, evaluation, side, evaluation.enemyBeliefs);
  addPlacing(inputs, evaluation, side ^ 1, evaluation.beliefs);
  inputs.push(
    logOdds / 2,
    squash(logOdds),
    gain,
    squash(pending) / 2,
    squash(Math.max(0, ...potentials)) / 2,
    5 * perPoint * Math.max(0, ...potentials),
    squash(10 * perPoint * total(potentials)),
    3 * perPoint * Math.max(0, ...perils),
    squash(5 * perPoint * total(perils)),
    squash(5 * perPoint * total(matchups.enemies.map(({ menace }) => menace))),
    3 * attack,
    3 * defence,
    squash(30 * attack) / 2,
    squash(30 * defence) / 2,
    attack * logOdds,
    defence * logOdds,
    Number(walled),
    Number(walled && !material.theirs.alive[roles.indexOf(MINER)]),
    Math.min(2, view.quietPlies / 100),
    view.rules['quiet-draw'] ? (squash(logOdds) * view.quietPlies ** 2) / 200 ** 2 : 0,
    ...ruleInputs(view.rules),
    Number(view.variant.goalOnly),
    view.variant.kinds.length / 6 - 2,
    0,
    0,
  );
  return { base: logOdds + gain + RAID_SLOPE * (attack - defence), inputs };
}

/**
 * The same, for a side that knows by what log odds it usually beats this opponent. In training, this keeps
 * a lead that comes from a weak opponent from being credited to a move. A review has to judge without it.
 */
export function withHandicap({ base, inputs }: Estimate, handicap: number): Estimate {
  const told = inputs.slice();
  told[VALUE_INPUTS - 2] = 1;
  told[VALUE_INPUTS - 1] = handicap / 2;
  return { base: base + handicap, inputs: told };
}

function addArmy(inputs: number[], roles: readonly number[], army: Army): void {
  const { alive, unseen, values, stronger, points, movers } = army;
  const counts = zeros(FLAG);
  let unbeaten = 0;
  let fewestStronger = 10;
  let knownPoints = 0;
  let knownBombs = 0;
  roles.forEach((role, kind) => {
    const count = alive[kind] ?? 0;
    const known = Math.max(0, count - (unseen[kind] ?? 0));
    if (role === FLAG || count === 0) return;
    counts[role] = squash(count) - 0.3;
    if (role === BOMB) {
      knownBombs += known;
      return;
    }
    if (stronger[kind] === 0) unbeaten += count;
    fewestStronger = Math.min(fewestStronger, stronger[kind] ?? 0);
    knownPoints += known * (values[kind] ?? 0);
  });
  inputs.push(
    ...counts,
    squash(movers) - 2.5,
    2 / (1 + movers),
    squash(unbeaten),
    squash(fewestStronger),
    Number(!alive[roles.indexOf(MINER)]),
    (2 * knownPoints) / (points + 1),
    knownBombs / 3,
  );
}

/** Where one side's pieces stand. `beliefs` are those that the other side holds about them. */
function addPlacing(inputs: number[], evaluation: Evaluation, side: Side, beliefs: Beliefs): void {
  const { board, terrain, roles } = evaluation.info;
  const { values, points } = evaluation.armyOf(side);
  let moved = 0;
  let movedPoints = 0;
  let unmoved = 0;
  let guessed = 0;
  let advance = 0;
  let furthest = 0;
  let goalChance = 0;
  for (const square of evaluation.info.squaresOf(side)) {
    const piece = board.at(square);
    const chances = beliefs.guessAt(identityIn(piece))?.chances ?? [];
    if (piece & MOVED) {
      const worth = meanOver(evaluation.modelOf(piece), values);
      if (!(piece & REVEALED)) {
        moved++;
        movedPoints += worth;
      }
      advance += worth * (terrain.advance(side, square) - 0.3);
      furthest = Math.max(furthest, terrain.advance(side, square));
    } else if (!(piece & REVEALED)) unmoved++;
    for (let kind = 0; kind < chances.length; kind++)
      if ((roles[kind] ?? 0) < BOMB) guessed += (chances[kind] ?? 0) ** 2 * (values[kind] ?? 0);
    goalChance = Math.max(goalChance, beliefs.goalChanceOn(identityIn(piece)));
  }
  inputs.push(
    squash(moved) - 1,
    (2 * movedPoints) / (points + 1),
    squash(unmoved) - 2.5,
    (5 * guessed) / (points + 1),
    (5 * advance) / (points + 1),
    2 * furthest - 1,
    2 * goalChance,
  );
}
