import { type ByColor, COLORS, type Color, opposite } from '../base/color.js';
import type { Random } from '../base/random.js';
import type { Ending, Placement } from '../games/game.js';
import type { Variant } from '../games/stratego/variant.js';
import { withHandicap } from '../players/stratego/value.js';
import { byNetwork, type NetworkName, type Weights } from '../players/stratego/weights.js';
import {
  type BeliefExample,
  beliefExamples,
  learnBelief,
  learnPolicy,
  learnSetups,
  learnValue,
  raidExamples,
  type ValueExample,
  withTargets,
} from './losses.js';
import { Optimizer } from './optimizer.js';
import { ReplayBuffer } from './replay-buffer.js';
import type { Trainee } from './trainee.js';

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
/** The policy learns from the value network, so its rate rises over this many games. */
const WARM_UP_GAMES = 600;

export interface TrainingGame {
  readonly variant: Variant;
  readonly players: ByColor<Trainee>;
  readonly armies: ByColor<readonly Placement[]>;
  readonly ending: Ending;
}

/** 1 for a win, 0.5 for a draw and 0 for a loss. */
export function resultOf({ winner }: Ending, color: Color): number {
  return winner === null ? 0.5 : Number(winner === color);
}

/** Learns from finished games, changing the networks in place. */
export class Learner {
  games = 0;
  private readonly optimizers: Record<NetworkName, Optimizer>;
  private readonly beliefBuffer: ReplayBuffer<BeliefExample>;
  private readonly buffers: Record<(typeof CHANCES)[number], ReplayBuffer<ValueExample>>;

  constructor(
    private readonly networks: Weights['networks'],
    private readonly random: Random,
  ) {
    const buffer = <T>() => new ReplayBuffer<T>(BUFFER, random);
    this.optimizers = byNetwork((name) => new Optimizer(networks[name]));
    this.beliefBuffer = buffer();
    this.buffers = { attack: buffer(), defence: buffer(), value: buffer() };
  }

  /** `pace` scales every rate. Returns the guesses of the game, with the truth. */
  learn(
    { variant, players, armies, ending }: TrainingGame,
    pace: number,
    teachesPolicy: boolean,
  ): BeliefExample[] {
    const { optimizers } = this;
    const guesses = COLORS.flatMap((color) => {
      const [trainee, enemies] = [players[color], armies[opposite(color)]];
      if (teachesPolicy) learnPolicy(optimizers.policy, trainee.turns, resultOf(ending, color), enemies);
      this.keepTurns(trainee, resultOf(ending, color));
      this.keepRaids(trainee, ending.reason === 'flag');
      return beliefExamples(this.networks.beliefs, trainee.guesses, variant, enemies);
    });
    this.beliefBuffer.add(guesses);
    learnSetups(optimizers.setup, variant, armies, resultOf(ending, 'red'), players.red.handicap);
    optimizers.setup.step(RATES.setup * pace);
    if (teachesPolicy) optimizers.policy.step(RATES.policy * pace * Math.min(1, this.games / WARM_UP_GAMES));
    this.games++;
    for (let step = 0; step < REPLAY_STEPS; step++) this.replay(pace);
    return guesses;
  }

  /** A review is not told the handicap, so half of the examples leave it out. */
  private keepTurns({ turns, handicap }: Trainee, result: number): void {
    const { random } = this;
    const kept = withTargets(turns, result).filter(() => random() < KEPT_TURNS);
    this.buffers.value.add(
      kept.map(({ turn, target }) => ({
        ...(random() < 0.5 ? turn.value : withHandicap(turn.value, handicap)),
        target,
      })),
    );
  }

  private keepRaids({ raids, history }: Trainee, goalFell: boolean): void {
    for (const name of ['attack', 'defence'] as const) {
      const kept = raids.filter(({ ours }) => ours === (name === 'attack'));
      this.buffers[name].add(raidExamples(kept, goalFell ? history : []));
    }
  }

  private replay(pace: number): void {
    const { optimizers } = this;
    for (const example of this.beliefBuffer.draw(BATCH)) learnBelief(optimizers.beliefs, example);
    optimizers.beliefs.step(RATES.beliefs * pace);
    for (const name of CHANCES) {
      for (const example of this.buffers[name].draw(BATCH)) learnValue(optimizers[name], example);
      optimizers[name].step(RATES[name] * pace);
    }
  }
}
