/** What the policy network is told about a move. */
import { clamp } from '../../base/numbers.js';
import type { Move, Square } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
} from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import type { Candidate } from './candidates.js';
import { typicalOf } from './evaluation.js';
import { squash } from './network.js';
import { BOMB, MARSHAL, SPY } from './roles.js';

/** The ways in which an enemy matters to a piece of ours: see `concernsOf`. */
const CONCERNS = 8;
/** Each is felt on the square that the piece moves to, and as a change from the square that it leaves. */
const CONCERN_INPUTS = 4 * CONCERNS;
const MOVING_ROLES = BOMB;
export const MOVE_INPUTS = CONCERN_INPUTS + MOVING_ROLES + 45;

/** By distance: how much of a concern is felt. */
const NEARNESS = Array.from({ length: 12 }, (_, steps) => 0.7 ** (steps - 1));

export function moveFeatures(
  assessment: Assessment,
  { move, planScore, defenceScore }: Candidate,
  cache: Map<Square, number[]>,
): number[] {
  const { evaluation, planner, view } = assessment;
  const { info, material } = evaluation;
  const { board, terrain, side, roles } = info;
  const { from, to } = move;
  const mover = board.at(from);
  const kind = kindIn(mover);
  const concerns = cache.get(from) ?? concernsOf(assessment, mover);
  cache.set(from, concerns);
  const features = new Array<number>(CONCERN_INPUTS + MOVING_ROLES).fill(0);
  addConcerns(features, assessment, concerns, move);
  features[CONCERN_INPUTS + (roles[kind] ?? 0)] = 1;

  const goal = evaluation.ourGoals[0] ?? from;
  const ownLast = info.followed.at(-2);
  const enemyLast = info.followed.at(-1)?.to ?? goal;
  features.push(
    squash(5 * planScore) / 2,
    squash(5 * defenceScore) / 2,
    squash(planner.potentialOn(from)) / 2,
    Number(!board.adjacent(from, to)),
    Number(!(mover & MOVED)),
    Number((mover & (REVEALED | RAN)) !== 0),
    Math.sign(terrain.advance(side, to) - terrain.advance(side, from)),
    2 * terrain.advance(side, to) - 1,
    Number(ownLast?.to === from),
    squash(info.visitsTo(mover, to)),
    Math.sign(terrain.distance(from, goal) - terrain.distance(to, goal)),
    nearness(terrain.distance(from, goal)),
    nearness(terrain.distance(from, enemyLast)),
    Math.sign(terrain.distance(from, enemyLast) - terrain.distance(to, enemyLast)),
    squash(material.ours.values[kind] ?? 0) / 2 - 1,
    Number(material.ours.stronger[kind] === 0),
    Number(material.ours.hiddenStronger[kind] === 0),
    squash(material.ours.hiddenStronger[kind] ?? 0) / 2,
    1 / (material.ours.alive[kind] || 1),
    apparentGain(assessment, mover),
    2 * clamp(Math.log(material.lead), -1, 1),
    squash(material.ours.movers) - 2.5,
    squash(material.theirs.movers) - 2.5,
    Math.min(2, view.quietPlies / 50),
    Number(view.rules['scout-strike']) - 1,
    Number(view.rules['defender-occupies']),
  );
  addNeighbors(features, assessment, mover, from, to);
  addNeighbors(features, assessment, mover, to, from);
  addStrike(features, assessment, move);
  return features;
}

function nearness(steps: number): number {
  return NEARNESS[steps] ?? 0;
}

/** For each enemy in turn, `CONCERNS` numbers. */
function concernsOf({ evaluation, planner }: Assessment, mover: Cell): number[] {
  const { board } = evaluation.info;
  const concerns: number[] = [];
  for (const square of planner.enemies) {
    const enemy = board.at(square);
    const { win, loss, defender } = evaluation.strikeOdds(typicalOf(mover), enemy);
    const known = enemy & (REVEALED | RAN) ? defender.mobility : 0;
    const moved = enemy & MOVED && !known ? 1 : 0;
    const unmoved = enemy & (MOVED | REVEALED) ? 0 : 1;
    const worth = known && squash(defender.ranks[0]?.value ?? 0) / 3;
    concerns.push(
      worth * win,
      worth * loss,
      worth * (1 - win - loss),
      moved * win,
      moved * loss,
      (unmoved * win) / 2,
      (unmoved * loss) / 2,
      2 * evaluation.beliefs.goalChanceOn(identityIn(enemy)),
    );
  }
  return concerns;
}

/** Beside the square moved to, two steps from it, beside the square left, and the change at any distance. */
function addConcerns(
  features: number[],
  { evaluation, planner }: Assessment,
  concerns: readonly number[],
  { from, to }: Move,
): void {
  const { terrain } = evaluation.info;
  const add = (block: number, enemy: number, factor: number) => {
    for (let concern = 0; concern < CONCERNS; concern++) {
      const index = block * CONCERNS + concern;
      features[index] = (features[index] ?? 0) + factor * (concerns[enemy * CONCERNS + concern] ?? 0);
    }
  };
  planner.enemies.forEach((square, enemy) => {
    const before = terrain.distance(from, square);
    const after = terrain.distance(to, square);
    if (after === 0) return;
    if (after <= 2) add(after - 1, enemy, 1);
    if (before === 1) add(2, enemy, 1);
    if (nearness(after) !== nearness(before)) add(3, enemy, 3 * (nearness(after) - nearness(before)));
  });
}

/** How much stronger a piece looks than it is, which is what a bluff needs. */
function apparentGain({ evaluation }: Assessment, piece: Cell): number {
  const { stronger } = evaluation.material.ours;
  const chances = evaluation.enemyBeliefs.chances.get(identityIn(piece));
  const apparent = chances?.reduce((sum, chance, kind) => sum + chance * (stronger[kind] ?? 0), 0);
  return apparent === undefined ? 0 : (squash(stronger[kindIn(piece)] ?? 0) - squash(apparent)) / 2;
}

/** The room around a square, and the friends there that would guard the mover or that it would guard. */
function addNeighbors(
  features: number[],
  { evaluation }: Assessment,
  mover: Cell,
  square: Square,
  vacant: Square,
): void {
  const { board, terrain, side, roles } = evaluation.info;
  const role = roles[kindIn(mover)] ?? 0;
  let room = 0;
  let stronger = 0;
  let weakerKnown = 0;
  let hidden = 0;
  let spyPair = 0;
  for (const next of terrain.beside(square)) {
    const friend = board.at(next);
    if (friend === EMPTY || next === vacant) room++;
    else if (belongsTo(friend, side) && !board.isStill(friend)) {
      const other = roles[kindIn(friend)] ?? 0;
      if (other < role - 1) stronger = 1;
      if (other > role && friend & REVEALED) weakerKnown = 1;
      if (!(friend & REVEALED)) hidden = 1;
      if (Math.max(role, other) === SPY && Math.min(role, other) <= MARSHAL + 2) spyPair = 1;
    }
  }
  features.push(room / 2 - 1, stronger, weakerKnown, hidden, spyPair);
}

function addStrike(features: number[], { evaluation }: Assessment, { from, to }: Move): void {
  const { board, side } = evaluation.info;
  const target = board.at(to);
  if (target === EMPTY) {
    features.push(0, 0, 0, 0, 0, 0, 0, 0, 0);
    return;
  }
  const { gain, win, loss, defender } = evaluation.strikeOdds(board.at(from), target);
  features.push(
    1,
    Number(defender.hidden),
    Number(!(target & (MOVED | REVEALED))),
    win,
    loss,
    1 - defender.mobility,
    squash(gain) / 2,
    squash(defender.ranks.reduce((sum, { chance, secrecyValue }) => sum + chance * secrecyValue, 0)),
    squash(evaluation.recaptureGain(side ^ 1, board.at(from) | REVEALED | MOVED, to)) / 2,
  );
}
