import { byColor, COLORS, opposite } from '../base/color.js';
import { total } from '../base/numbers.js';
import { pick, type Random } from '../base/random.js';
import type { Setup } from '../games/game.js';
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
import type { Weights } from '../players/stratego/weights.js';
import { findFolders } from '../store/folders.js';
import { listVariants } from '../store/variants.js';
import type { HumanSetups } from './human-setups.js';
import { Learner, resultOf } from './learner.js';
import { luckIn } from './losses.js';
import { OPPONENTS, type Opponent, standInFor } from './opponents.js';
import type { Stage } from './stages.js';
import { Trainee } from './trainee.js';
import { randomDirection, shifted } from './tuning.js';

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

const TUNING_RATE = 0.005;
/** How fast the handicap of an opponent follows the results against it. */
const HANDICAP_RATE = 0.03;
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
  /** Games against the other opponents, and the points won in them. */
  tests: 0,
  points: 0,
};

export type Totals = typeof NO_TOTALS;

/** The classic game comes first. */
export function shippedVariants(): [Variant, ...Variant[]] {
  const [classic, ...others] = listVariants(stratego, findFolders(findFolders().shipped)).variants.map(
    ({ variant }) => variant,
  );
  if (!classic) throw new RangeError('The shipped variants are missing.');
  return [classic, ...others];
}

/** Arranges games for a learner, and tunes the parameters by their results. */
export class SelfPlay {
  parameters: Parameters;
  readonly patterns: readonly Pattern[];
  readonly networks: Weights['networks'];
  private readonly learner: Learner;
  private readonly variants = shippedVariants();
  private readonly handicaps = new Map<Opponent | undefined, number>();
  private earlier: readonly Network[] = [];

  constructor(
    { parameters, patterns, networks }: Weights,
    private readonly random: Random,
    private readonly humanSetups: HumanSetups | undefined,
  ) {
    this.parameters = parameters;
    this.patterns = patterns;
    this.networks = networks;
    this.learner = new Learner(networks, random);
  }

  /** `progress` runs from 0 to 1 over the stage, and the rates fall to 0 with it. */
  async playAndLearn(stage: Stage, progress: number, totals: Totals): Promise<void> {
    const { random, learner, networks, patterns } = this;
    const [classic, ...others] = this.variants;
    const variant = (random() >= CLASSIC_SHARE && pick(others, random)) || classic;
    const ruleset = strategoRuleset(variant, pick(RULES, random) ?? PRESETS.tournament);
    const opponent = random() < SELF_PLAY_SHARE ? undefined : pick(OPPONENTS, random);
    const handicap = this.handicaps.get(opponent) ?? 0;
    const side = pick(COLORS, random) ?? 'red';
    const direction = randomDirection(random);
    const players = byColor((color) => {
      const sign = color === side ? 1 : -1;
      const weights = {
        parameters: shifted(this.parameters, direction, sign * stage.perturbation),
        patterns,
        networks,
      };
      const standIn =
        opponent && color !== side ? standInFor(opponent, weights, this.earlier, random) : undefined;
      return new Trainee(
        stage,
        weights,
        random,
        (view) => this.setUp(view, weights),
        sign * handicap,
        standIn,
      );
    });

    const { armies, plies, ending } = await playGame(ruleset, players, MAX_PLIES);
    if (!armies) return;
    const pace = 1 - progress;
    const guesses = learner.learn(
      { variant, players, armies, ending },
      stage.pace * pace,
      stage.teachesPolicy,
    );
    const surprise = resultOf(ending, side) - sigmoid(handicap);
    const luck = byColor((color) =>
      total(players[color].turns.map((turn) => luckIn(turn, armies[opposite(color)]))),
    );
    const merit = surprise - luck[side] + luck[opposite(side)];
    this.parameters = shifted(this.parameters, direction, TUNING_RATE * pace * 2 * merit);
    if (opponent) this.handicaps.set(opponent, handicap + HANDICAP_RATE * surprise);
    if (learner.games % GAMES_PER_COPY === 1) {
      const copy = new Network(networks.policy.shape, networks.policy.weights.slice());
      this.earlier = [copy, ...this.earlier].slice(0, COPIES);
    }
    totals.games++;
    totals.plies += plies;
    totals.draws += Number(ending.winner === null);
    totals.guesses += guesses.length;
    totals.gain += total(guesses.map(({ gain }) => gain));
    totals.tests += Number(opponent !== undefined);
    totals.points += opponent ? resultOf(ending, side) : 0;
  }

  private setUp({ variant, color }: StrategoView, weights: Weights): Setup {
    const { random } = this;
    const draw = random();
    if (draw < SHUFFLED_SETUP_SHARE) return shuffledSetup(variant, color, random);
    const human = draw < HUMAN_SETUP_SHARE ? this.humanSetups?.pick(variant, color, random) : undefined;
    return human ?? generateSetup(variant, color, random, weights);
  }
}
