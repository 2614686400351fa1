/**
 * Selective alpha-beta search of the tactics. A score is the points that the side to move can still gain.
 *
 * Either side may pass (a null move), which stands for all quiet moves. Only three other sorts of move
 * are tried: strikes, moves towards a piece worth striking, and answers to the move that refuted the
 * pass. A strike with a hidden rank scores its expected gain, and play goes on from its likeliest outcome.
 */

import { total } from '../../base/numbers.js';
import { fromOf, type MoveCode, type Square, toOf } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  REVEALED,
  UNKNOWN,
  withKind,
} from '../../games/stratego/cell.js';
import { newMoveList, type Position } from '../../games/stratego/position.js';
import { MAX_SQUARES } from '../../games/stratego/variant.js';
import { BudgetMeter } from '../budget.js';
import type { Evaluation } from './evaluation.js';
import type { InformationSet } from './information-set.js';
import type { StrikeOdds } from './strike-odds.js';
import { Transpositions } from './transpositions.js';

const MAX_PLIES = 24;
/** Gains below these are not worth a strike, or a step towards one. */
const MIN_STRIKE_GAIN = 0.5;
const MIN_TARGET_GAIN = 3;
/** A threat needs this much depth to come to anything, and one that starts a step further off needs more. */
const THREAT_DEPTH = 2;
const DISTANT_THREAT_DEPTH = 4;
/**
 * An enemy's strike that is less likely than the first is scored but not played. At the root, outcomes
 * less likely than the second are ignored.
 */
const PLAYED_CHANCE = 0.5;
const SEARCHED_CHANCE = 0.04;
const NO_SQUARE = -1;
const PASS = 0;
/** Facts for the table of transpositions. Those below them are the identities in `scoredOnce`. */
const OTHER_SIDE_MOVES = MAX_SQUARES;
const HAS_GAMBLED = MAX_SQUARES + 1;

/** By ply. A search runs to its end without yielding, so all searches can share them. */
const MOVE_LISTS = Array.from({ length: MAX_PLIES + 1 }, newMoveList);

function listFor(ply: number): Uint16Array {
  return MOVE_LISTS[ply] ?? newMoveList();
}

export class Search {
  private readonly position: Position;
  private readonly info: InformationSet;
  private readonly table = new Transpositions();
  /** By ply: the best move of the last node searched there. */
  private readonly replies = new Uint16Array(MAX_PLIES + 2);
  /** By identity: enemies whose unlikely strike has been scored in the present line. */
  private readonly scoredOnce = new Uint8Array(MAX_SQUARES);
  /** Whether the present line rests on the likeliest outcome of a strike of ours. */
  private hasGambled = false;

  constructor(
    private readonly evaluation: Evaluation,
    readonly meter = new BudgetMeter({ thinkMs: Infinity }),
  ) {
    this.info = evaluation.info;
    this.position = evaluation.info.position;
  }

  /** The score of one of our moves, or at most `alpha` if it is no better. Meaningless once the budget is exhausted. */
  scoreOf(move: MoveCode, depth: number, alpha: number): number {
    const { board } = this.position;
    this.replies[1] = PASS;
    if (board.at(toOf(move)) === EMPTY) return this.step(move, depth, 0, alpha, Infinity);
    const odds = this.oddsOf(move);
    const { gain } = odds;
    const searched = this.evaluation.judge.branchesOf(odds).filter(({ chance }) => chance >= SEARCHED_CHANCE);
    const floor = searched.length === 1 ? alpha - gain : -Infinity;
    // The likeliest outcome is searched last, so that `lastReply` is the answer to it.
    const scores = searched
      .toReversed()
      .map(
        ({ kind, chance }) =>
          chance * this.strike(move, kind, searched.length > 1, depth, 0, floor, Infinity),
      );
    return gain + total(scores) / total(searched.map(({ chance }) => chance));
  }

  /** What we can expect to gain from the position, whoever is to move. */
  pendingGain(depth: number): number {
    const score = this.node(depth, 0, -Infinity, Infinity, false);
    return this.position.side === this.info.side ? score : -score;
  }

  /** The enemy's best answer to the move that was scored last, unless that is to pass. */
  get lastReply(): MoveCode | undefined {
    return this.replies[1] || undefined;
  }

  /** `passed`: the other side has just passed, so a second pass ends the line. */
  private node(depth: number, ply: number, alpha: number, beta: number, passed: boolean): number {
    const { position, replies, table } = this;
    const killer = replies[ply] ?? PASS;
    replies[ply] = PASS;
    if (ply > MAX_PLIES || this.meter.countNode() || (depth <= 0 && beta <= 0)) return 0;
    if (!position.board.canMove(position.side)) return -this.evaluation.armyOf(position.side).goal;
    if (depth <= 0) return this.searchStrikes(0, PASS, depth, ply, alpha, beta);

    const found = table.get(passed);
    if (found?.depth === depth && found.ply === ply) {
      const { move, least, most } = found;
      replies[ply] = move;
      if (least >= beta) return least;
      if (most <= alpha || least === most) return most;
    }
    const first = found?.move ?? PASS;
    replies[ply] = first;
    let best = first === PASS ? -Infinity : this.tryAgain(first, depth, ply, alpha, beta);
    if (best < beta) best = this.searchStrikes(best, first, depth, ply, alpha, beta);
    if (best < beta) best = this.searchSteps(best, killer, depth, ply, alpha, beta, passed);
    const [least, most] = [best > alpha ? best : -Infinity, best < beta ? best : Infinity];
    table.set(passed, { depth, ply, move: replies[ply] ?? PASS, least, most });
    return best;
  }

  /** Returns the best score, given the best so far and the move that was tried already. A better move goes into `replies`. */
  private searchStrikes(
    soFar: number,
    tried: MoveCode,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
  ): number {
    const { board, side, rules } = this.position;
    const moves = listFor(ply);
    const count = board.listStrikes(side, rules['scout-strike'], moves);
    for (let index = 1; index < count; index++)
      if (this.oddsOf(moves[index] ?? PASS).gain > this.oddsOf(moves[0] ?? PASS).gain)
        moveToFront(moves, count, moves[index] ?? PASS);
    let best = soFar;
    for (let index = 0; index < count && best < beta; index++) {
      const move = moves[index] ?? PASS;
      const score =
        move === tried
          ? best
          : this.tryStrike(move, depth, ply, Math.max(alpha, best), beta, MIN_STRIKE_GAIN);
      if (score <= best) continue;
      best = score;
      this.replies[ply] = move;
    }
    return best;
  }

  /** The same for the pass, and for the moves that it does not stand for. `killer` was best in the last line. */
  private searchSteps(
    soFar: number,
    killer: MoveCode,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
    passed: boolean,
  ): number {
    const { replies } = this;
    const { board, side, rules } = this.position;
    const passScore = passed ? 0 : this.pass(depth, ply, Math.max(alpha, soFar), beta, true);
    const refutation = replies[ply + 1] ?? PASS;
    const focus = passScore < 0 && refutation !== PASS ? toOf(refutation) : NO_SQUARE;
    let best = Math.max(soFar, passScore);
    if (passScore > soFar) replies[ply] = PASS;
    if (best >= beta || (depth < THREAT_DEPTH && focus === NO_SQUARE)) return best;
    const moves = listFor(ply);
    // Few of these moves are tried, so the repetition rules are left for those that are.
    const count = board.listMoves(side, rules['scout-strike'], moves);
    moveToFront(moves, count, killer);
    for (let index = 0; index < count && best < beta; index++) {
      const move = moves[index] ?? PASS;
      const score = this.tryQuiet(move, focus, depth, ply, Math.max(alpha, best), beta);
      if (score <= best) continue;
      best = score;
      replies[ply] = move;
    }
    return best;
  }

  /** The move that was best here before. Two positions may share a hash, so it need not be legal. */
  private tryAgain(move: MoveCode, depth: number, ply: number, alpha: number, beta: number): number {
    const { position } = this;
    const moves = listFor(ply);
    const count = position.board.listMoves(position.side, position.rules['scout-strike'], moves);
    if (moves.lastIndexOf(move, count - 1) < 0 || position.isRepetition(move)) return -Infinity;
    return position.board.at(toOf(move)) === EMPTY
      ? this.step(move, depth, ply, alpha, beta)
      : this.tryStrike(move, depth, ply, alpha, beta, MIN_STRIKE_GAIN);
  }

  /** Scores a step, or a poor strike by a piece that is lost anyway. -Infinity for a move that is pruned. */
  private tryQuiet(
    move: MoveCode,
    focus: Square,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
  ): number {
    const { board, terrain } = this.info;
    const from = fromOf(move);
    const to = toOf(move);
    const answers =
      focus !== NO_SQUARE && (terrain.distance(from, focus) <= 1 || terrain.distance(to, focus) <= 1);
    if (board.at(to) !== EMPTY) {
      const desperate = answers && this.oddsOf(move).gain < MIN_STRIKE_GAIN;
      return desperate ? this.tryStrike(move, depth, ply, alpha, beta, -Infinity) : -Infinity;
    }
    if (!answers && depth < THREAT_DEPTH) return -Infinity;
    const mover = board.at(from);
    const threatens = () => this.hasTarget(mover, from, terrain.beside(to));
    const relevant = board.adjacent(from, to)
      ? answers ||
        threatens() ||
        (depth >= DISTANT_THREAT_DEPTH && this.hasTarget(mover, from, terrain.twoStepsFrom(to)))
      : kindIn(mover) !== UNKNOWN && (from === focus || threatens());
    if (!relevant || this.evaluation.modelOf(mover).mobility < PLAYED_CHANCE) return -Infinity;
    if (this.position.isRepetition(move)) return -Infinity;
    return this.step(move, depth, ply, alpha, beta);
  }

  /** Whether a piece worth striking stands on one of the squares, and is not beside `from` already. */
  private hasTarget(mover: Cell, from: Square, squares: readonly Square[]): boolean {
    const { evaluation, position } = this;
    for (const square of squares) {
      const cell = position.board.at(square);
      if (!belongsTo(cell, position.side ^ 1) || position.board.adjacent(from, square)) continue;
      if (evaluation.strikeOdds(mover, cell).gain >= MIN_TARGET_GAIN) return true;
    }
    return false;
  }

  /** -Infinity for a strike that gains less than `minGain`. */
  private tryStrike(
    move: MoveCode,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
    minGain: number,
  ): number {
    const { position, evaluation, scoredOnce } = this;
    const odds = this.oddsOf(move);
    if (odds.gain < minGain) return -Infinity;
    const branches = evaluation.judge.branchesOf(odds);
    const likeliest = branches[0];
    if (!likeliest) return -Infinity;
    const { parameters, material } = evaluation;
    const discount = parameters.discount ** ply;
    const ours = position.side === this.info.side;
    const gambles = ours && branches.length > 1;
    const share = this.hasGambled ? parameters.laterGambleShare : parameters.firstGambleShare;
    const gain = odds.gain * discount * (gambles && odds.gain > 0 ? share : 1);
    if (depth <= 0 && gain <= alpha) return gain;
    if (ours || likeliest.chance >= PLAYED_CHANCE) {
      return gain + this.strike(move, likeliest.kind, gambles, depth, ply, alpha - gain, beta - gain);
    }
    // An unlikely enemy strike is scored once in a line, and the board stays as it is.
    const attacker = position.board.at(fromOf(move));
    const identity = identityIn(attacker);
    if (scoredOnce[identity]) return -Infinity;
    const victor = evaluation.modelOf(withKind(attacker, likeliest.kind) | REVEALED | MOVED);
    const recapture = evaluation.recaptureGain(this.info.side, victor, toOf(move));
    const opensDoor = recapture <= 0 && evaluation.isBesideOurGoal(toOf(move));
    const sequel = opensDoor ? parameters.openDoorShare * material.ours.goal : -recapture;
    const net = gain + odds.win * sequel * discount;
    if (net < MIN_STRIKE_GAIN) return -Infinity;
    scoredOnce[identity] = 1;
    this.table.toggleFact(identity);
    const score = net + (depth > 0 ? this.pass(depth, ply, alpha - net, beta - net, false) : 0);
    this.table.toggleFact(identity);
    scoredOnce[identity] = 0;
    return score;
  }

  private oddsOf(move: MoveCode): StrikeOdds {
    const { evaluation } = this;
    const { board } = this.position;
    const from = fromOf(move);
    const to = toOf(move);
    return board.adjacent(from, to)
      ? evaluation.strikeOdds(board.at(from), board.at(to))
      : evaluation.runningOdds(board.at(from), board.at(to));
  }

  /** Plays a strike, assuming that the enemy piece in it is of that kind. */
  private strike(
    move: MoveCode,
    kind: number,
    gambles: boolean,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
  ): number {
    const { position, table, hasGambled } = this;
    const { hash } = table;
    if (gambles && !hasGambled) table.toggleFact(HAS_GAMBLED);
    this.hasGambled ||= gambles;
    const square = position.side === this.info.side ? toOf(move) : fromOf(move);
    const enemy = position.board.at(square);
    position.board.set(square, withKind(enemy, kind));
    const score = this.step(move, depth, ply, alpha, beta);
    position.board.set(square, enemy);
    this.hasGambled = hasGambled;
    table.hash = hash;
    return score;
  }

  private step(move: MoveCode, depth: number, ply: number, alpha: number, beta: number): number {
    const { position, table } = this;
    const { hash } = table;
    table.toggleSquares(position.board, move);
    position.make(move);
    table.toggleSquares(position.board, move);
    table.toggleFact(OTHER_SIDE_MOVES);
    const score = position.goalTaken ? 0 : -this.node(depth - 1, ply + 1, -beta, -alpha, false);
    position.unmake();
    table.hash = hash;
    return score;
  }

  private pass(depth: number, ply: number, alpha: number, beta: number, byChoice: boolean): number {
    this.position.side ^= 1;
    this.table.toggleFact(OTHER_SIDE_MOVES);
    const score = -this.node(depth - 1, ply + 1, -beta, -alpha, byChoice);
    this.table.toggleFact(OTHER_SIDE_MOVES);
    this.position.side ^= 1;
    return score;
  }
}

function moveToFront(moves: Uint16Array, count: number, move: MoveCode): void {
  for (let index = 1; index < count; index++) {
    if (moves[index] !== move) continue;
    moves[index] = moves[0] ?? PASS;
    moves[0] = move;
  }
}
