import type { Random } from '../base/random.js';
import type { Setup } from '../games/game.js';
import { identityIn } from '../games/stratego/cell.js';
import type { StrategoView } from '../games/stratego/view.js';
import { BudgetMeter } from '../players/budget.js';
import type { Player } from '../players/player.js';
import { Assessor } from '../players/stratego/assessment.js';
import type { Evaluation } from '../players/stratego/evaluation.js';
import { sigmoid } from '../players/stratego/network.js';
import { Search } from '../players/stratego/search.js';
import { type Choice, rankMoves } from '../players/stratego/search-player.js';
import { VALUE_DEPTH, type ValueInputs, valueInputs } from '../players/stratego/value.js';
import type { Weights } from '../players/stratego/weights.js';

/** A shallow search, for speed, and the policy's own chances, since its gradient assumes them. */
const TRAINING_LEVEL = { depth: 2, learnt: true, noise: 1 };
/** Beliefs change slowly, and many pieces never come into play, so only these shares of the guesses are kept. */
const KEPT_GUESSES = { near: 0.3, far: 0.03 };
const NEAR_STEPS = 3;

export interface Turn extends ValueInputs {
  /** The first was played. */
  readonly choices: readonly Choice[];
  readonly winChance: number;
  readonly quietPlies: number;
}

/** What was believed about one hidden enemy piece. */
export interface Guess {
  readonly identity: number;
  readonly inputs: readonly number[];
  /** By kind. */
  readonly chances: readonly number[];
}

/** The marshal for one game, keeping what it thought so that it can learn once the truth is known. */
export class Trainee implements Player<StrategoView> {
  readonly turns: Turn[] = [];
  readonly guesses: Guess[] = [];
  private readonly assessor: Assessor;

  constructor(
    private readonly weights: Weights,
    private readonly random: Random,
    readonly setUp: (view: StrategoView) => Setup,
    private readonly handicap: number,
  ) {
    this.assessor = new Assessor(weights, true);
  }

  move(view: StrategoView) {
    const { weights } = this;
    const assessment = this.assessor.assess(view);
    const { evaluation } = assessment;
    const meter = new BudgetMeter({ thinkMs: Infinity });
    const choices = rankMoves(assessment, TRAINING_LEVEL, weights, this.random, meter);
    const pending = new Search(evaluation).pendingGain(VALUE_DEPTH);
    const { base, inputs } = valueInputs(assessment, pending, this.handicap);
    const winChance = sigmoid(base + weights.networks.value.run(inputs));
    this.keepGuesses(evaluation);
    this.turns.push({ base, inputs, choices, winChance, quietPlies: view.quietPlies });
    const [choice] = choices;
    if (!choice) throw new RangeError('There is no move to choose.');
    return choice.candidate.move;
  }

  private keepGuesses({ info, beliefs }: Evaluation): void {
    const { board, terrain, evidence } = info;
    for (const square of info.theirs) {
      const identity = identityIn(board.at(square));
      const chances = beliefs.chances.get(identity);
      const draw = this.random();
      if (!chances || draw > KEPT_GUESSES.near) continue;
      const isNear = (ours: number) => terrain.distance(ours, square) <= NEAR_STEPS;
      if (draw < KEPT_GUESSES.far || (evidence.hasMoved(identity) && info.ours.some(isNear)))
        this.guesses.push({ identity, inputs: evidence.inputsOf(identity), chances });
    }
  }
}
