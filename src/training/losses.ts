/** What each network learns from a finished game. A `result` is 1 for a win, 0.5 for a draw and 0 for a loss. */
import { type ByColor, byColor } from '../base/color.js';
import { total } from '../base/numbers.js';
import type { Placement } from '../games/game.js';
import { codeOf, type Square } from '../games/grid.js';
import type { Variant } from '../games/stratego/variant.js';
import type { Ply } from '../games/stratego/view.js';
import { type Estimate, type Network, sigmoid, zeros } from '../players/stratego/network.js';
import { ROLES, rolesOf } from '../players/stratego/roles.js';
import { setupInputs } from '../players/stratego/setup-value.js';
import type { Optimizer } from './optimizer.js';
import type { KeptGuess, KeptRaid, Turn } from './trainee.js';

/** How far ahead a turn looks for its target, in TD(λ): to about 1 / (1 - λ) turns. */
const VALUE_LAMBDA = 0.96;
const POLICY_LAMBDA = 0.88;
/** For each ply until the goal falls. The further off that is, the less it owes to how the pieces stand now. */
const RAID_DISCOUNT = 0.99;
/** The cost of a turn for each ply since the last strike. Without it, both sides learn to wait. */
const WAITING_COST = 1e-5;
/** The weight of the penalty that keeps the policy near its rule where games say nothing. */
const CORRECTION_COST = 4e-4;
/** A move that is less likely than this adds too little to the gradient to be worth the time. */
const NEGLIGIBLE_CHANCE = 0.02;

/** A hidden piece and its true role. */
export interface BeliefExample {
  readonly inputs: readonly number[];
  /** By role: the odds that come from the piece counts and the priors, without the network. */
  readonly baseOdds: readonly number[];
  readonly role: number;
  /** How much lower the log loss was than by counting. */
  readonly gain: number;
}

export interface ValueExample extends Estimate {
  readonly target: number;
}

/** `network` must be as it was when the guesses were made. */
export function beliefExamples(
  network: Network,
  guesses: readonly KeptGuess[],
  variant: Variant,
  enemies: readonly Placement[],
): BeliefExample[] {
  const roles = rolesOf(variant);
  const kinds = new Map(enemies.map(({ square, kind }) => [square, kind]));
  return guesses.map(({ identity, inputs, learnt, counted }) => {
    const truth = kinds.get(identity) ?? 0;
    const baseOdds = zeros(ROLES);
    network.run(inputs);
    roles.forEach((role, kind) => {
      baseOdds[role] = (baseOdds[role] ?? 0) + (learnt[kind] ?? 0) / Math.exp(network.output(role));
    });
    const gain = Math.log((learnt[truth] || 1) / (counted[truth] || 1));
    return { inputs, baseOdds, role: roles[truth] ?? 0, gain };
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

/** Each turn with its target, which is its λ-return. */
export function withTargets(turns: readonly Turn[], result: number): { turn: Turn; target: number }[] {
  let next = result;
  return turns.toReversed().map((turn) => {
    const target = next;
    next = VALUE_LAMBDA * target + (1 - VALUE_LAMBDA) * turn.winChance;
    return { turn, target };
  });
}

/** A raid has succeeded if its piece was at its door later, and that goal fell. `history` is that of such a game, or empty. */
export function raidExamples(raids: readonly KeptRaid[], history: readonly Ply[]): ValueExample[] {
  const identities = new Map<Square, number>();
  /** By identity and square: the last ply that brought the piece there, or took it away. */
  const visits = new Map<number, number>();
  for (const [ply, { from, to, strike }] of history.entries()) {
    const mover = identities.get(from) ?? from;
    visits.set(codeOf(mover, from), ply);
    if (strike && strike.survivor !== 'attacker') identities.set(from, identities.get(to) ?? to);
    else {
      identities.set(to, mover);
      visits.set(codeOf(mover, to), ply);
    }
  }
  return raids.map(({ base, inputs, ply, raider, goal, door }) => {
    const succeeded = history.at(-1)?.to === goal && (visits.get(codeOf(raider, door)) ?? -1) >= ply;
    return { base, inputs, target: succeeded ? RAID_DISCOUNT ** (history.length - ply) : 0 };
  });
}

/** Cross-entropy against the target. */
export function learnValue(optimizer: Optimizer, { base, inputs, target }: ValueExample): void {
  optimizer.add(inputs, [sigmoid(base + optimizer.network.run(inputs)) - target]);
}

/** The chance of winning that a strike brought, beyond what could be expected of it. */
export function luckIn({ gamble }: Turn, enemies: readonly Placement[]): number {
  return gamble?.lucks[enemies.find(({ square }) => square === gamble.target)?.kind ?? -1] ?? 0;
}

/**
 * The policy gradient, with advantages from the value network (generalised advantage estimation).
 * The luck of its own strikes is taken out, since it says nothing about a move and hides what does.
 */
export function learnPolicy(
  optimizer: Optimizer,
  turns: readonly Turn[],
  result: number,
  enemies: readonly Placement[],
): void {
  let next = result;
  let nextQuietPlies = 0;
  let advantage = 0;
  for (const turn of turns.toReversed()) {
    const { choices, winChance, quietPlies } = turn;
    advantage =
      next - luckIn(turn, enemies) - winChance - WAITING_COST * nextQuietPlies + POLICY_LAMBDA * advantage;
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
  handicap: number,
): void {
  const { red, blue } = byColor((color) => setupInputs(variant, color, armies[color]));
  const difference = red.inputs.map((input, index) => input - (blue.inputs[index] ?? 0));
  optimizer.add(difference, [
    sigmoid(handicap + red.base - blue.base + optimizer.network.run(difference)) - result,
  ]);
}
