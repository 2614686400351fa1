import type { Random } from '../base/random.js';
import type { Setup } from '../games/game.js';
import type { Move, Square } from '../games/grid.js';
import { EMPTY, identityIn, kindIn } from '../games/stratego/cell.js';
import type { Ply, StrategoView } from '../games/stratego/view.js';
import { BudgetMeter } from '../players/budget.js';
import type { Player } from '../players/player.js';
import { type Assessment, Assessor } from '../players/stratego/assessment.js';
import type { Evaluation } from '../players/stratego/evaluation.js';
import { type Estimate, sigmoid } from '../players/stratego/network.js';
import { FLAG } from '../players/stratego/roles.js';
import { Search } from '../players/stratego/search.js';
import { type Choice, rankMoves } from '../players/stratego/search-player.js';
import { meanOver } from '../players/stratego/strike-odds.js';
import { VALUE_DEPTH, valueInputs, withHandicap } from '../players/stratego/value.js';
import type { Weights } from '../players/stratego/weights.js';
import type { Stage } from './stages.js';

/** Beliefs change slowly, and many pieces never come into play, so only these shares of the guesses are kept. */
const KEPT_GUESSES = { near: 0.15, far: 0.02 };
const NEAR_STEPS = 3;
const KEPT_RAIDS = 0.1;

/** Chooses the moves in place of the marshal. */
export type StandIn = (assessment: Assessment) => Move;

export interface Turn {
  readonly value: Estimate;
  /** The first was played. There are none if a stand-in chose. */
  readonly choices: readonly Choice[];
  readonly winChance: number;
  readonly quietPlies: number;
  /** For a strike, by the kind that its target turns out to be: the chance of winning that comes by luck. */
  readonly gamble: { readonly target: number; readonly lucks: readonly number[] } | undefined;
}

/** What was believed about one hidden enemy piece. */
export interface KeptGuess {
  readonly identity: number;
  readonly inputs: readonly number[];
  /** By kind. */
  readonly learnt: readonly number[];
  readonly counted: readonly number[];
}

/** A raid, as it stood after a move. */
export interface KeptRaid extends Estimate {
  readonly ours: boolean;
  readonly ply: number;
  /** Its identity. */
  readonly raider: number;
  readonly goal: Square;
  readonly door: Square;
}

/** Every move with its preference, in the order of a draw by the policy's chances. */
export function drawMoves(
  assessment: Assessment,
  { level, nodes }: Stage,
  weights: Weights,
  random: Random,
): Choice[] {
  return rankMoves(assessment, level, weights, random, new BudgetMeter({ thinkMs: 0, nodes }));
}

/** The marshal for one game, keeping what it thought so that it can learn once the truth is known. */
export class Trainee implements Player<StrategoView> {
  readonly turns: Turn[] = [];
  readonly guesses: KeptGuess[] = [];
  readonly raids: KeptRaid[] = [];
  /** The referee goes on adding to it, to the end of the game. */
  history: readonly Ply[] = [];
  private readonly assessor: Assessor;

  constructor(
    private readonly stage: Stage,
    private readonly weights: Weights,
    private readonly random: Random,
    readonly setUp: (view: StrategoView) => Setup,
    /** The log odds by which its side usually beats this opponent. */
    readonly handicap: number,
    private readonly standIn: StandIn | undefined,
  ) {
    this.assessor = new Assessor(weights, true);
  }

  move(view: StrategoView): Move {
    const { weights, standIn } = this;
    const assessment = this.assessor.assess(view);
    const { evaluation } = assessment;
    const choices = standIn ? [] : drawMoves(assessment, this.stage, weights, this.random);
    const move = standIn ? standIn(assessment) : choices[0]?.candidate.move;
    if (!move) throw new RangeError('There is no move to choose.');
    const value = valueInputs(assessment, new Search(evaluation).pendingGain(VALUE_DEPTH));
    const logOdds = weights.networks.value.logOddsOf(withHandicap(value, this.handicap));
    this.keepGuesses(evaluation);
    this.keepRaids(assessment, move);
    this.history = view.history;
    this.turns.push({
      value,
      choices,
      winChance: sigmoid(logOdds),
      quietPlies: view.quietPlies,
      gamble: gambleOf(evaluation, move, logOdds),
    });
    return move;
  }

  private keepRaids({ evaluation, races, view }: Assessment, move: Move): void {
    const { board } = evaluation.info;
    if (board.at(move.to) !== EMPTY || this.standIn) return;
    for (const raid of races.raids.filter(() => this.random() < KEPT_RAIDS)) {
      const { ours, door, raider } = raid;
      const { base, inputs } = raid.estimateAfter(move);
      const { goal, square } = door;
      this.raids.push({
        base,
        inputs,
        ours,
        ply: view.plies,
        raider: identityIn(board.at(raider)),
        goal,
        door: square,
      });
    }
  }

  private keepGuesses({ info, beliefs }: Evaluation): void {
    const { board, terrain, evidence } = info;
    for (const square of info.theirs) {
      const piece = board.at(square);
      const identity = identityIn(piece);
      const learnt = beliefs.guessAt(identity)?.learnt;
      const draw = this.random();
      if (!learnt || draw > KEPT_GUESSES.near) continue;
      const isNear = (ours: number) => terrain.distance(ours, square) <= NEAR_STEPS;
      if (draw < KEPT_GUESSES.far || info.ours.some(isNear))
        this.guesses.push({
          identity,
          inputs: evidence.inputsOf(identity),
          learnt,
          counted: beliefs.countedFor(piece),
        });
    }
  }
}

function gambleOf(evaluation: Evaluation, { from, to }: Move, logOdds: number): Turn['gamble'] {
  const { info, judge, material } = evaluation;
  const [piece, target] = [info.board.at(from), info.board.at(to)];
  if (target === EMPTY) return undefined;
  const { attacker, defender } = evaluation.strikeOdds(piece, target);
  const points = info.roles.map((role, kind) =>
    role === FLAG ? 0 : judge.pointsOf(attacker, kindIn(piece), defender, kind),
  );
  const expected = meanOver(defender, points);
  const chances = points.map((each, kind) =>
    info.roles[kind] === FLAG ? 1 : sigmoid(logOdds + material.logOddsPerPoint * (each - expected)),
  );
  const mean = meanOver(defender, chances);
  return { target: identityIn(target), lucks: chances.map((chance) => chance - mean) };
}
