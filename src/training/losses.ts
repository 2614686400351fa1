/** What each network learns from a finished game. A `result` is 1 for a win, 0.5 for a draw and 0 for a loss. */
import { type ByColor, byColor } from '../base/color.js';
import { total } from '../base/numbers.js';
import type { Placement } from '../games/game.js';
import type { Variant } from '../games/stratego/variant.js';
import { type Network, sigmoid } from '../players/stratego/network.js';
import { ROLES, rolesOf } from '../players/stratego/roles.js';
import { setupInputs } from '../players/stratego/setup-value.js';
import type { ValueInputs } from '../players/stratego/value.js';
import type { Optimizer } from './optimizer.js';
import type { Guess, Turn } from './trainee.js';

/** How far ahead a turn looks for its target, in TD(λ): to about 1 / (1 - λ) turns. */
const VALUE_LAMBDA = 0.96;
const POLICY_LAMBDA = 0.88;
/** The cost of a turn for each ply since the last strike. Without it, both sides learn to wait. */
const WAITING_COST = 1e-5;
/** The weight of the penalty that keeps the policy near its rule where games say nothing. */
const CORRECTION_COST = 4e-4;
/** A move that is less likely than this adds too little to the gradient to be worth the time. */
const NEGLIGIBLE_CHANCE = 0.01;

/** A hidden piece and its true role. */
export interface BeliefExample {
  readonly inputs: readonly number[];
  /** By role: the odds that come from the piece counts and the priors, without the network. */
  readonly baseOdds: readonly number[];
  readonly role: number;
  readonly logLoss: number;
}

export interface ValueExample extends ValueInputs {
  readonly target: number;
}

/** `network` must be as it was when the guesses were made. */
export function beliefExamples(
  network: Network,
  guesses: readonly Guess[],
  variant: Variant,
  enemies: readonly Placement[],
): BeliefExample[] {
  const roles = rolesOf(variant);
  const kinds = new Map(enemies.map(({ square, kind }) => [square, kind]));
  return guesses.map(({ identity, inputs, chances }) => {
    const truth = kinds.get(identity) ?? 0;
    const baseOdds = new Array<number>(ROLES).fill(0);
    network.run(inputs);
    roles.forEach((role, kind) => {
      baseOdds[role] = (baseOdds[role] ?? 0) + (chances[kind] ?? 0) / Math.exp(network.output(role));
    });
    return { inputs, baseOdds, role: roles[truth] ?? 0, logLoss: -Math.log(chances[truth] ?? 0) };
  });
}

/** Cross-entropy against the true role. */
export function learnBelief(optimizer: Optimizer, { inputs, baseOdds, role }: BeliefExample): void {
  optimizer.network.run(inputs);
  const odds = baseOdds.map((base, each) => base * Math.exp(optimizer.network.output(each)));
  const sum = total(odds);
  optimizer.add(
    inputs,
    odds.map((each, index) => each / sum - Number(index === role)),
  );
}

/** The target of each turn is its λ-return. */
export function valueExamples(turns: readonly Turn[], result: number): ValueExample[] {
  let next = result;
  return turns.toReversed().map(({ base, inputs, winChance }) => {
    const target = next;
    next = VALUE_LAMBDA * target + (1 - VALUE_LAMBDA) * winChance;
    return { base, inputs, target };
  });
}

/** Cross-entropy against the target. */
export function learnValue(optimizer: Optimizer, { base, inputs, target }: ValueExample): void {
  optimizer.add(inputs, [sigmoid(base + optimizer.network.run(inputs)) - target]);
}

/** The policy gradient, with advantages from the value network (generalised advantage estimation). */
export function learnPolicy(optimizer: Optimizer, turns: readonly Turn[], result: number): void {
  let next = result;
  let nextQuietPlies = 0;
  let advantage = 0;
  for (const { choices, winChance, quietPlies } of turns.toReversed()) {
    advantage = next - winChance - WAITING_COST * nextQuietPlies + POLICY_LAMBDA * advantage;
    next = winChance;
    nextQuietPlies = quietPlies;
    // Chances move little in a game that is nearly decided, yet it still has to be finished well.
    const spread = Math.sqrt(winChance * (1 - winChance)) + 0.1;
    const odds = choices.map(({ logOdds }) => Math.exp(logOdds));
    const sum = total(odds);
    choices.forEach(({ inputs }, index) => {
      const chance = (odds[index] ?? 0) / sum;
      if (index > 0 && chance < NEGLIGIBLE_CHANCE) return;
      const correction = optimizer.network.run(inputs);
      const error = ((chance - Number(index === 0)) * advantage) / spread;
      optimizer.add(inputs, [error + CORRECTION_COST * chance * correction]);
    });
  }
}

/** Logistic regression of Red's result on the difference between the two set-ups. */
export function learnSetups(
  optimizer: Optimizer,
  variant: Variant,
  armies: ByColor<readonly Placement[]>,
  result: number,
): void {
  const { red, blue } = byColor((color) => setupInputs(variant, color, armies[color]));
  const difference = red.inputs.map((input, index) => input - (blue.inputs[index] ?? 0));
  optimizer.add(difference, [sigmoid(red.base - blue.base + optimizer.network.run(difference)) - result]);
}
