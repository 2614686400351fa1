import { byColor, COLORS, type Color, opposite } from '../base/color.js';
import { total } from '../base/numbers.js';
import { pick, type Random } from '../base/random.js';
import { stratego, strategoRuleset } from '../games/stratego/game.js';
import { PRESETS } from '../games/stratego/rules.js';
import type { Variant } from '../games/stratego/variant.js';
import type { StrategoView } from '../games/stratego/view.js';
import { playGame } from '../players/play-game.js';
import type { Player } from '../players/player.js';
import { createLevel } from '../players/stratego/engine.js';
import { Network } from '../players/stratego/network.js';
import type { Parameters } from '../players/stratego/parameters.js';
import { searchPlayer } from '../players/stratego/search-player.js';
import { generateSetup } from '../players/stratego/setup-generator.js';
import { byNetwork, type NetworkName, type Weights } from '../players/stratego/weights.js';
import { findFolders } from '../store/folders.js';
import { listVariants } from '../store/variants.js';
import type { HumanSetups } from './human-setups.js';
import {
  type BeliefExample,
  beliefExamples,
  learnBelief,
  learnPolicy,
  learnSetups,
  learnValue,
  type ValueExample,
  valueExamples,
} from './losses.js';
import { Optimizer } from './optimizer.js';
import { ReplayBuffer } from './replay-buffer.js';
import { Trainee } from './trainee.js';
import { PERTURBATION, randomDirection, shifted } from './tuning.js';

/** The shares of the games, and of the set-ups. */
const CLASSIC_SHARE = 0.8;
const TOURNAMENT_SHARE = 0.72;
const SELF_PLAY_SHARE = 0.58;
const HUMAN_SETUP_SHARE = 0.35;

/**
 * The other opponents, so that it also knows players who never bluff, or who strike at anything.
 * `untaught` is the marshal without its policy network, and so measures what that has learnt.
 */
const OPPONENTS = [
  'untaught',
  'untaught',
  'untaught',
  'untaught',
  'general',
  'captain',
  'sergeant',
  'sergeant',
] as const;
type Opponent = (typeof OPPONENTS)[number];
const HANDICAPS = { untaught: 0.25, general: 0.7, captain: 1.1, sergeant: 1.5 };
const UNTAUGHT_LEVEL = { depth: 2, learnt: true, noise: 0.15 };
const MAX_PLIES = 1600;

const RATES: Readonly<Record<NetworkName, number>> = {
  beliefs: 2e-3,
  policy: 2e-3,
  value: 1e-3,
  setup: 2e-3,
};
/** After each game, the beliefs and the value take this many steps on examples from their buffers. */
const REPLAY_STEPS = 4;
const BATCH = 200;
const BUFFER = 80_000;
const TUNING_RATE = 0.006;
/** The policy learns from the value network, so its rate rises over this share of the run. */
const WARM_UP = 0.06;

export const NO_TOTALS = {
  games: 0,
  plies: 0,
  draws: 0,
  guesses: 0,
  logLoss: 0,
  /** Games against the untaught marshal, and the points won in them. */
  tests: 0,
  points: 0,
};

export type Totals = typeof NO_TOTALS;

/** Plays games and learns from each, changing the networks in place. */
export class SelfPlay {
  parameters: Parameters;
  readonly networks: Weights['networks'];
  private readonly optimizers: Record<NetworkName, Optimizer>;
  private readonly variants: readonly Variant[];
  private readonly beliefBuffer: ReplayBuffer<BeliefExample>;
  private readonly valueBuffer: ReplayBuffer<ValueExample>;

  constructor(
    { parameters, networks }: Weights,
    private readonly random: Random,
    private readonly humanSetups: HumanSetups | undefined,
  ) {
    this.parameters = parameters;
    this.networks = networks;
    this.optimizers = byNetwork((name) => new Optimizer(networks[name]));
    this.beliefBuffer = new ReplayBuffer(BUFFER, random);
    this.valueBuffer = new ReplayBuffer(BUFFER, random);
    this.variants = listVariants(stratego, findFolders(findFolders().shipped)).variants.map(
      ({ variant }) => variant,
    );
  }

  /** `progress` runs from 0 to 1 over the whole training, and the rates fall to 0 with it. */
  async playAndLearn(progress: number, totals: Totals): Promise<void> {
    const { random, optimizers, networks } = this;
    const variant = random() < CLASSIC_SHARE ? this.variants[0] : pick(this.variants.slice(1), random);
    if (!variant) throw new RangeError('The shipped variants are missing.');
    const rules = random() < TOURNAMENT_SHARE ? PRESETS.tournament : { ...PRESETS[1994], 'quiet-draw': true };
    const opponent = random() < SELF_PLAY_SHARE ? undefined : pick(OPPONENTS, random);
    const opponentColor = pick(COLORS, random);
    const direction = randomDirection(random);
    const players = byColor((color) => {
      const parameters = shifted(this.parameters, direction, color === 'red' ? PERTURBATION : -PERTURBATION);
      const weights = { parameters, networks };
      const setUp = (view: StrategoView) => this.setUp(view, weights);
      return opponent && color === opponentColor
        ? { ...createOpponent(opponent, weights, random), setUp }
        : new Trainee(weights, random, setUp, opponent ? HANDICAPS[opponent] : 0);
    });

    const { armies, plies, ending } = await playGame(strategoRuleset(variant, rules), players, MAX_PLIES);
    if (!armies) return;
    const resultOf = (color: Color) => (ending.winner === null ? 0.5 : Number(ending.winner === color));
    for (const color of COLORS) {
      const player = players[color];
      if (!(player instanceof Trainee)) continue;
      const guesses = beliefExamples(networks.beliefs, player.guesses, variant, armies[opposite(color)]);
      totals.logLoss += total(guesses.map(({ logLoss }) => logLoss));
      totals.guesses += guesses.length;
      this.beliefBuffer.add(guesses);
      this.valueBuffer.add(valueExamples(player.turns, resultOf(color)));
      learnPolicy(optimizers.policy, player.turns, resultOf(color));
      if (opponent !== 'untaught') continue;
      totals.tests++;
      totals.points += resultOf(color);
    }
    const left = 1 - progress;
    // In a game between unequal players, the result says little about anything else.
    if (!opponent || opponent === 'untaught') {
      learnSetups(optimizers.setup, variant, armies, resultOf('red'));
      optimizers.setup.step(RATES.setup * left);
      this.parameters = shifted(this.parameters, direction, TUNING_RATE * left * (2 * resultOf('red') - 1));
    }
    optimizers.policy.step(RATES.policy * left * Math.min(1, progress / WARM_UP));
    this.replay(left);
    totals.games++;
    totals.plies += plies;
    totals.draws += Number(ending.winner === null);
  }

  private replay(rateShare: number): void {
    const { beliefs, value } = this.optimizers;
    for (let step = 0; step < REPLAY_STEPS; step++) {
      for (const example of this.beliefBuffer.draw(BATCH)) learnBelief(beliefs, example);
      for (const example of this.valueBuffer.draw(BATCH)) learnValue(value, example);
      beliefs.step(RATES.beliefs * rateShare);
      value.step(RATES.value * rateShare);
    }
  }

  private setUp({ variant, color }: StrategoView, weights: Weights) {
    const { random } = this;
    const human = random() < HUMAN_SETUP_SHARE ? this.humanSetups?.pick(variant, color, random) : undefined;
    return human ?? generateSetup(variant, color, random, weights);
  }
}

function createOpponent(opponent: Opponent, weights: Weights, random: Random): Player<StrategoView> {
  const budget = { thinkMs: Infinity };
  if (opponent !== 'untaught') return createLevel(opponent, random, budget, weights);
  const networks = {
    ...weights.networks,
    policy: new Network({ ...weights.networks.policy.shape, hidden: 0 }),
  };
  return searchPlayer(UNTAUGHT_LEVEL, { ...weights, networks }, random, budget);
}
