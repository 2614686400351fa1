/** The searching levels: beliefs give each strike a value, the planner rates each step, and a search checks both. */
import { maxBy } from '../../base/numbers.js';
import type { Random } from '../../base/random.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Budget, BudgetMeter, within } from '../budget.js';
import type { Player } from '../player.js';
import { type Assessment, Assessor } from './assessment.js';
import { type Candidate, candidatesOf, searchEach } from './candidates.js';
import { type Preference, policyIn } from './policy.js';
import { Search } from './search.js';
import { generateSetup, type SetupCare } from './setup-generator.js';
import type { Weights } from './weights.js';

export interface LevelConfig {
  /** In plies, beyond which only strikes are followed. */
  readonly depth: number;
  /** Guesses ranks and chooses moves with the networks, and defends its goal. */
  readonly learnt: boolean;
  /** How much is left to chance: the policy's temperature, or else the most points added to a score. */
  readonly noise: number;
  /** Given if it takes more care over its set-up than the other levels do. */
  readonly setup?: SetupCare;
}

/** Every move is searched this deep, whatever the budget. */
const LEAST_DEPTH = 2;
/** Deeper searches score only this many of the likeliest moves in full. One cut short after those is still used. */
const CONTENDERS = 4;

export interface Choice extends Preference {
  readonly candidate: Candidate;
  /** The log odds with the move's noise added. */
  readonly drawn: number;
}

export function searchPlayer(
  config: LevelConfig,
  weights: Weights,
  random: Random,
  budget: Budget,
): Player<StrategoView> {
  const assessor = new Assessor(weights, config.learnt);
  return {
    setUp: ({ variant, color }) => generateSetup(variant, color, random, weights, config.setup),
    move(view, limitMs) {
      const meter = new BudgetMeter(within(budget, limitMs));
      const [choice] = rankMoves(assessor.assess(view), config, weights, random, meter);
      if (!choice) throw new RangeError('There is no move to choose.');
      return choice.candidate.move;
    },
  };
}

/** Taking the highest sum of log odds and this noise picks each choice with the chance that its odds give it. */
export function gumbelNoise(random: Random): number {
  return -Math.log(-Math.log(random() || 0.5));
}

/** Searches ever deeper while the budget lasts. The move to play comes first. */
export function rankMoves(
  assessment: Assessment,
  { depth, learnt, noise }: LevelConfig,
  weights: Weights,
  random: Random,
  meter: BudgetMeter,
): Choice[] {
  const policy = policyIn(assessment, weights.networks.policy);
  const draw = () => noise * (learnt ? gumbelNoise(random) : random());
  const candidates = candidatesOf(assessment);
  const noises = new Map(candidates.map(({ move }) => [move, draw()]));
  const rank = (searched: readonly Candidate[]): Choice[] => {
    const best = maxBy(searched, ({ score }) => score);
    return searched
      .map((candidate) => {
        const { inputs, logOdds } = learnt
          ? policy(candidate, best)
          : { inputs: [], logOdds: candidate.score };
        return { candidate, inputs, logOdds, drawn: logOdds + (noises.get(candidate.move) ?? 0) };
      })
      .sort((a, b) => b.drawn - a.drawn);
  };

  const untimed = new Search(assessment.evaluation);
  let ranked = rank(searchEach(candidates, untimed, Math.min(depth, LEAST_DEPTH), Infinity));
  const timed = new Search(assessment.evaluation, meter);
  for (let next = LEAST_DEPTH + 1; next <= depth && ranked.length > 1 && meter.mayDeepen; next++) {
    const ordered = ranked.map(({ candidate }) => candidate);
    const searched = searchEach(ordered, timed, next, CONTENDERS);
    if (searched.length >= Math.min(CONTENDERS, ranked.length)) ranked = rank(searched);
  }
  return ranked;
}
