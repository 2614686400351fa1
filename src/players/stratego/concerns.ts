/** The ways in which the enemies around a move matter to the piece that makes it, as inputs of the policy network. */
import { columnOf, type Move, rowOf } from '../../games/grid.js';
import { identityIn, MOVED, RAN, REVEALED } from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import { type Matchup, nearness } from './matchups.js';
import { squash, zeros } from './network.js';
import { meanOver } from './strike-odds.js';

/** See `concernsOf`. */
const CONCERNS = 12;
/** Each concern is added up apart for the enemies that stand in each of these ways to the move. */
const BESIDE = 0;
const DIAGONAL = 1;
const TWO_STEPS = 2;
const THREE_STEPS = 3;
const LEFT_BESIDE = 4;
const LEFT_TWO_STEPS = 5;
/** These count every enemy, by how much nearer the move comes to it: the first mostly those that are near already. */
const NEARER = 6;
const CLOSER = 7;
export const CONCERN_INPUTS = 8 * CONCERNS;

/** For each enemy in turn, `CONCERNS` numbers. */
export function concernsOf({ evaluation, matchups }: Assessment, { attacks, threats }: Matchup): number[] {
  const { terrain, side } = evaluation.info;
  const concerns = zeros(0);
  matchups.enemies.forEach(({ square, cell, model, menace }, index) => {
    const { gain = 0, win = 0, loss = 0 } = attacks[index] ?? {};
    const known = cell & (REVEALED | RAN) ? model.mobility : 0;
    const moved = cell & MOVED && !known ? 1 : 0;
    const unmoved = cell & (MOVED | REVEALED) ? 0 : 0.5;
    const worth = known && squash(meanOver(model, model.values)) / 3;
    const stops = cell & MOVED ? 1 - loss : 0;
    concerns.push(
      worth * win,
      worth * loss,
      worth * (1 - win - loss),
      moved * win,
      moved * loss,
      unmoved * win,
      unmoved * loss,
      2 * evaluation.beliefs.goalChanceOn(identityIn(cell)),
      gain > 0 ? squash(gain) / 3 : 0,
      squash(Math.max(0, threats[index]?.gain ?? 0)) / 3,
      stops && (stops * squash(menace)) / 3,
      2 * stops * Math.max(0, 0.6 - terrain.advance(side, square)),
    );
  });
  return concerns;
}

export function addConcerns(
  features: number[],
  { evaluation, matchups, view }: Assessment,
  concerns: readonly number[],
  { from, to }: Move,
): void {
  const { terrain } = evaluation.info;
  const { enemies } = matchups;
  const { variant } = view;
  for (let enemy = 0; enemy < enemies.length; enemy++) {
    const square = enemies[enemy]?.square ?? 0;
    const before = terrain.distance(from, square);
    const after = terrain.distance(to, square);
    if (after === 0) continue;
    if (after === 1) add(features, BESIDE, concerns, enemy, 1);
    if (after === 2) {
      const inLine =
        rowOf(variant, square) === rowOf(variant, to) || columnOf(variant, square) === columnOf(variant, to);
      add(features, inLine ? TWO_STEPS : DIAGONAL, concerns, enemy, 1);
    }
    if (after === 3) add(features, THREE_STEPS, concerns, enemy, 0.5);
    if (before <= 2) add(features, before === 1 ? LEFT_BESIDE : LEFT_TWO_STEPS, concerns, enemy, 1);
    const nearer = 3 * (nearness(after) - nearness(before));
    const closer = Math.sign(before - after) / (2 + Math.min(before, after) / 2);
    for (let concern = 0; concern < CONCERNS; concern++) {
      const amount = concerns[enemy * CONCERNS + concern] ?? 0;
      const index = NEARER * CONCERNS + concern;
      const other = CLOSER * CONCERNS + concern;
      features[index] = (features[index] ?? 0) + nearer * amount;
      features[other] = (features[other] ?? 0) + closer * amount;
    }
  }
}

function add(
  features: number[],
  way: number,
  concerns: readonly number[],
  enemy: number,
  factor: number,
): void {
  for (let concern = 0; concern < CONCERNS; concern++) {
    const index = way * CONCERNS + concern;
    features[index] = (features[index] ?? 0) + factor * (concerns[enemy * CONCERNS + concern] ?? 0);
  }
}
