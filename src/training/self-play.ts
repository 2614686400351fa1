import { byColor, COLORS, type Color, opposite } from '../base/color.js';
import { total } from '../base/numbers.js';
import { pick, type Random } from '../base/random.js';
import type { Placement, Setup } from '../games/game.js';
import { stratego, strategoRuleset } from '../games/stratego/game.js';
import { PRESETS, type Rules } from '../games/stratego/rules.js';
import { shuffledSetup } from '../games/stratego/setup.js';
import type { Variant } from '../games/stratego/variant.js';
import type { StrategoView } from '../games/stratego/view.js';
import { playGame } from '../players/play-game.js';
import { Network, sigmoid } from '../players/stratego/network.js';
import type { Parameters } from '../players/stratego/parameters.js';
import type { Pattern } from '../players/stratego/patterns.js';
import { generateSetup } from '../players/stratego/setup-generator.js';
import { withHandicap } from '../players/stratego/value.js';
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
  luckIn,
  raidExamples,
  type ValueExample,
  withTargets,
} from './losses.js';
import { OPPONENTS, type Opponent, standInFor } from './opponents.js';
import { Optimizer } from './optimizer.js';
import { ReplayBuffer } from './replay-buffer.js';
import { Trainee } from './trainee.js';
import { PERTURBATION, randomDirection, shifted } from './tuning.js';

/** The shares of the games. */
const CLASSIC_SHARE = 0.7;
const SELF_PLAY_SHARE = 0.6;
/** The shares of the set-ups that are people's, and that are shuffled. */
const HUMAN_SETUP_SHARE = 0.4;
const SHUFFLED_SETUP_SHARE = 0.03;
/** Each is as likely as it is listed often. All end a stalled game. */
const RULES: readonly Rules[] = [
  ...Array.from({ length: 4 }, () => PRESETS.tournament),
  { ...PRESETS.tournament, 'two-squares': false, 'more-squares': false },
  { ...PRESETS[1994], 'quiet-draw': true },
];
const MAX_PLIES = 1600;

const RATES: Readonly<Record<NetworkName, number>> = {
  beliefs: 2e-3,
  attack: 3e-3,
  defence: 3e-3,
  value: 6e-4,
  policy: 1e-3,
  setup: 1e-3,
};
/** The networks that give a chance. */
const CHANCES = ['attack', 'defence', 'value'] as const;
/** After each game, the networks with a buffer take this many steps on examples from it. */
const REPLAY_STEPS = 2;
const BATCH = 200;
const BUFFER = 60_000;
/** The turns of a game are much alike, so only this share of them is kept. */
const KEPT_TURNS = 0.25;
const TUNING_RATE = 0.005;
/** How fast the handicap of an opponent follows the results against it. */
const HANDICAP_RATE = 0.03;
/** The policy learns from the value network, so its rate rises over this many games. */
const WARM_UP_GAMES = 600;
/** A copy of the policy joins the opponents after every so many games, and so many of the latest stay. */
const GAMES_PER_COPY = 2000;
const COPIES = 12;

export const NO_TOTALS = {
  games: 0,
  plies: 0,
  draws: 0,
  guesses: 0,
  /** Of the guesses: how much lower their log loss was than by counting. */
  gain: 0,
  /** Games against the untaught marshal, and the points won in them. */
  tests: 0,
  points: 0,
};

export type Totals = typeof NO_TOTALS;

/** The classic game comes first. */
export function shippedVariants(): Variant[] {
  return listVariants(stratego, findFolders(findFolders().shipped)).variants.map(({ variant }) => variant);
}

/** Plays games and learns from each, changing the networks in place. */
export class SelfPlay {
  parameters: Parameters;
  readonly patterns: readonly Pattern[];
  readonly networks: Weights['networks'];
  private readonly optimizers: Record<NetworkName, Optimizer>;
  private readonly variants = shippedVariants();
  private readonly beliefBuffer: ReplayBuffer<BeliefExample>;
  private readonly valueBuffers: Record<(typeof CHANCES)[number], ReplayBuffer<ValueExample>>;
  private readonly handicaps = new Map<Opponent | undefined, number>();
  private earlier: readonly Network[] = [];
  private games = 0;

  constructor(
    { parameters, patterns, networks }: Weights,
    private readonly random: Random,
    private readonly humanSetups: HumanSetups | undefined,
  ) {
    this.parameters = parameters;
    this.patterns = patterns;
    this.networks = networks;
    this.optimizers = byNetwork((name) => new Optimizer(networks[name]));
    this.beliefBuffer = new ReplayBuffer(BUFFER, random);
    this.valueBuffers = {
      attack: new ReplayBuffer(BUFFER, random),
      defence: new ReplayBuffer(BUFFER, random),
      value: new ReplayBuffer(BUFFER, random),
    };
  }

  /** `progress` runs from 0 to 1 over the whole training, and the rates fall to 0 with it. */
  async playAndLearn(progress: number, totals: Totals): Promise<void> {
    const { random, optimizers, networks, patterns } = this;
    const variant = random() < CLASSIC_SHARE ? this.variants[0] : pick(this.variants.slice(1), random);
    if (!variant) throw new RangeError('The shipped variants are missing.');
    const ruleset = strategoRuleset(variant, pick(RULES, random) ?? PRESETS.tournament);
    const opponent = random() < SELF_PLAY_SHARE ? undefined : pick(OPPONENTS, random);
    const handicap = this.handicaps.get(opponent) ?? 0;
    const learner = pick(COLORS, random) ?? 'red';
    const direction = randomDirection(random);
    const players = byColor((color) => {
      const sign = color === learner ? 1 : -1;
      const weights = {
        parameters: shifted(this.parameters, direction, sign * PERTURBATION),
        patterns,
        networks,
      };
      const standIn =
        opponent && color !== learner ? standInFor(opponent, weights, this.earlier, random) : undefined;
      return new Trainee(weights, random, (view) => this.setUp(view, weights), sign * handicap, standIn);
    });

    const { armies, plies, ending } = await playGame(ruleset, players, MAX_PLIES);
    if (!armies) return;
    const resultOf = (color: Color) => (ending.winner === null ? 0.5 : Number(ending.winner === color));
    for (const color of COLORS) {
      const [trainee, enemies] = [players[color], armies[opposite(color)]];
      if (!opponent || color === learner)
        learnPolicy(optimizers.policy, trainee.turns, resultOf(color), enemies);
      this.keepGuesses(trainee, variant, enemies, totals);
      this.keepTurns(trainee, resultOf(color));
      this.keepRaids(trainee, ending.reason === 'flag');
    }
    const left = 1 - progress;
    const surprise = resultOf(learner) - sigmoid(handicap);
    const luck = byColor((color) =>
      total(players[color].turns.map((turn) => luckIn(turn, armies[opposite(color)]))),
    );
    const merit = surprise - luck[learner] + luck[opposite(learner)];
    this.parameters = shifted(this.parameters, direction, TUNING_RATE * left * 2 * merit);
    if (opponent) this.handicaps.set(opponent, handicap + HANDICAP_RATE * surprise);
    learnSetups(optimizers.setup, variant, armies, resultOf('red'), players.red.handicap);
    optimizers.setup.step(RATES.setup * left);
    optimizers.policy.step(RATES.policy * left * Math.min(1, this.games / WARM_UP_GAMES));
    for (let step = 0; step < REPLAY_STEPS; step++) this.replay(left);
    if (this.games++ % GAMES_PER_COPY === 0)
      this.earlier = [
        new Network(networks.policy.shape, networks.policy.weights.slice()),
        ...this.earlier,
      ].slice(0, COPIES);
    totals.games++;
    totals.plies += plies;
    totals.draws += Number(ending.winner === null);
    totals.tests += Number(opponent === 'untaught');
    totals.points += opponent === 'untaught' ? resultOf(learner) : 0;
  }

  private keepGuesses(
    { guesses }: Trainee,
    variant: Variant,
    enemies: readonly Placement[],
    totals: Totals,
  ): void {
    const examples = beliefExamples(this.networks.beliefs, guesses, variant, enemies);
    totals.gain += total(examples.map(({ gain }) => gain));
    totals.guesses += examples.length;
    this.beliefBuffer.add(examples);
  }

  /** A review is not told the handicap, so half of the examples leave it out. */
  private keepTurns({ turns, handicap }: Trainee, result: number): void {
    const { random, valueBuffers } = this;
    const kept = withTargets(turns, result).filter(() => random() < KEPT_TURNS);
    valueBuffers.value.add(
      kept.map(({ turn, target }) => ({
        ...(random() < 0.5 ? turn.value : withHandicap(turn.value, handicap)),
        target,
      })),
    );
  }

  private keepRaids({ raids, history }: Trainee, goalFell: boolean): void {
    for (const name of ['attack', 'defence'] as const) {
      const kept = raids.filter(({ ours }) => ours === (name === 'attack'));
      this.valueBuffers[name].add(raidExamples(kept, goalFell ? history : []));
    }
  }

  private replay(rateShare: number): void {
    const { optimizers } = this;
    for (const example of this.beliefBuffer.draw(BATCH)) learnBelief(optimizers.beliefs, example);
    optimizers.beliefs.step(RATES.beliefs * rateShare);
    for (const name of CHANCES) {
      for (const example of this.valueBuffers[name].draw(BATCH)) learnValue(optimizers[name], example);
      optimizers[name].step(RATES[name] * rateShare);
    }
  }

  private setUp({ variant, color }: StrategoView, weights: Weights): Setup {
    const { random } = this;
    const draw = random();
    if (draw < SHUFFLED_SETUP_SHARE) return shuffledSetup(variant, color, random);
    const human = draw < HUMAN_SETUP_SHARE ? this.humanSetups?.pick(variant, color, random) : undefined;
    return human ?? generateSetup(variant, color, random, weights);
  }
}
