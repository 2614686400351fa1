/**
 * Alpha-beta over the fights on the board. A score is the points that the side to move can still gain.
 *
 * Either side may pass, which stands for all the moves that have nothing to do with a fight. Only three
 * sorts of move are tried beside it: strikes, moves towards a piece worth striking, and answers to
 * whatever the pass was punished with. A strike with a hidden rank scores its expected gain, and play
 * goes on from its likeliest outcome.
 */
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
import type { Meter } from '../budget.js';
import type { Appraisal } from './evaluation.js';
import type { Dossier } from './information-set.js';
import type { Clash } from './strike-odds.js';
import type { Terrain } from './terrain.js';
import { WEIGHTS } from './weights.js';

const MAX_PLIES = 24;
/** Gains below these are not worth a strike, or a step towards one. */
const LEAST_GAIN = 0.5;
const LEAST_PREY = 3;
/** A threat needs this much depth to come to anything, and one that starts a step further off needs more. */
const THREAT_DEPTH = 2;
const STALKING_DEPTH = 4;
/** Less likely than this, an outcome is scored but not played out. */
const PLAYED_CHANCE = 0.5;
const SEARCHED_CHANCE = 0.04;
const NO_SQUARE = -1;
const PASS = 0;

/** By ply. A search runs to its end without yielding, so all searches can share them. */
const MOVE_LISTS = Array.from({ length: MAX_PLIES + 1 }, newMoveList);

export class Search {
  private readonly position: Position;
  private readonly terrain: Terrain;
  private readonly discounts = MOVE_LISTS.map((_, ply) => WEIGHTS.discount ** ply);
  /** By ply: the best move of the last node searched there. */
  private readonly replies = new Uint16Array(MAX_PLIES + 2);
  /** By identity: enemies whose unlikely strike has been scored in the present line. */
  private readonly spent = new Uint8Array(MAX_SQUARES);

  constructor(
    private readonly dossier: Dossier,
    private readonly appraisal: Appraisal,
    private readonly meter: Meter,
  ) {
    this.position = dossier.position;
    this.terrain = dossier.terrain;
  }

  /** The score of one of our moves, or at most `alpha` if it is no better. Void once the meter is spent. */
  scoreOf(move: MoveCode, depth: number, alpha: number): number {
    const { board } = this.position;
    if (board.at(toOf(move)) === EMPTY) return this.step(move, depth, 0, alpha, Infinity);
    const { gain, branches } = this.clashOf(move);
    const searched = branches.filter(({ chance }) => chance >= SEARCHED_CHANCE);
    const floor = searched.length === 1 ? alpha - gain : -Infinity;
    let weight = 0;
    let sum = 0;
    for (const { kind, chance } of searched) {
      sum += chance * this.strike(move, kind, depth, 0, floor, Infinity);
      weight += chance;
    }
    return gain + sum / weight;
  }

  /** `passed`: the other side has just passed, so a second pass ends the fight. */
  private node(depth: number, ply: number, floor: number, beta: number, passed: boolean): number {
    const { position, replies } = this;
    const { board } = position;
    const moves = MOVE_LISTS[ply];
    const killer = replies[ply] ?? PASS;
    replies[ply] = PASS;
    if (!moves || this.meter.spend() || (depth <= 0 && beta <= 0)) return 0;
    const count = position.listMoves(moves);
    if (count === 0) return -this.appraisal.pricesOf(position.side).goal;

    let best = depth <= 0 ? 0 : -Infinity;
    let bestMove = PASS;
    for (let index = 0; index < count && best < beta; index++) {
      const move = moves[index] ?? PASS;
      if (board.at(toOf(move)) === EMPTY) continue;
      const score = this.tryStrike(move, depth, ply, Math.max(floor, best), beta, LEAST_GAIN);
      if (score > best) [best, bestMove] = [score, move];
    }
    if (depth > 0 && best < beta) {
      const idle = passed ? 0 : this.pass(depth, ply, Math.max(floor, best), beta, true);
      const punishment = replies[ply + 1] ?? PASS;
      const focus = idle < 0 && punishment !== PASS ? toOf(punishment) : NO_SQUARE;
      if (idle > best) [best, bestMove] = [idle, PASS];
      bringForward(moves, count, killer);
      for (let index = 0; index < count && best < beta; index++) {
        const move = moves[index] ?? PASS;
        const score = this.tryOther(move, focus, depth, ply, Math.max(floor, best), beta);
        if (score > best) [best, bestMove] = [score, move];
      }
    }
    replies[ply] = bestMove;
    return best;
  }

  /** A step, or a poor strike by a piece that is lost anyway. -Infinity for a move that is beside the point. */
  private tryOther(
    move: MoveCode,
    focus: Square,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
  ): number {
    const { board } = this.position;
    const { terrain } = this;
    const from = fromOf(move);
    const to = toOf(move);
    const answers =
      focus !== NO_SQUARE && (terrain.distance(from, focus) <= 1 || terrain.distance(to, focus) <= 1);
    if (board.at(to) !== EMPTY) {
      const desperate = answers && this.clashOf(move).gain < LEAST_GAIN;
      return desperate ? this.tryStrike(move, depth, ply, alpha, beta, -Infinity) : -Infinity;
    }
    if (!answers && depth < THREAT_DEPTH) return -Infinity;
    const mover = board.at(from);
    const threatens = () => this.hasPrey(mover, from, terrain.beside(to));
    const relevant = board.adjacent(from, to)
      ? answers ||
        threatens() ||
        (depth >= STALKING_DEPTH && this.hasPrey(mover, from, terrain.twoStepsFrom(to)))
      : kindIn(mover) !== UNKNOWN && (from === focus || threatens());
    if (!relevant || this.appraisal.profile(mover).mobility < PLAYED_CHANCE) return -Infinity;
    return this.step(move, depth, ply, alpha, beta);
  }

  /** Whether a piece worth striking stands on one of the squares, and is not beside `from` already. */
  private hasPrey(mover: Cell, from: Square, squares: readonly Square[]): boolean {
    const { appraisal, position } = this;
    for (const square of squares) {
      const cell = position.board.at(square);
      if (!belongsTo(cell, position.side ^ 1) || position.board.adjacent(from, square)) continue;
      if (appraisal.clash(appraisal.profile(mover), appraisal.profile(cell)).gain >= LEAST_PREY) return true;
    }
    return false;
  }

  /** -Infinity for a strike that gains less than `least`. */
  private tryStrike(
    move: MoveCode,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
    least: number,
  ): number {
    const { position, spent } = this;
    const clash = this.clashOf(move);
    const [likeliest] = clash.branches;
    if (!likeliest || clash.gain < least) return -Infinity;
    const ours = position.side === this.dossier.side;
    const gambles = ours && clash.gain > 0 && clash.branches.length > 1;
    const gain = clash.gain * (this.discounts[ply] ?? 0) * (gambles ? WEIGHTS.foresight : 1);
    if (depth <= 0 && gain <= alpha) return gain;
    if (ours || likeliest.chance >= PLAYED_CHANCE) {
      return gain + this.strike(move, likeliest.kind, depth, ply, alpha - gain, beta - gain);
    }
    // An enemy's strike that will probably not come is paid for once, and the board stays as it is.
    const identity = identityIn(position.board.at(fromOf(move)));
    if (spent[identity]) return -Infinity;
    const net = gain - clash.success * this.revengeFor(move, likeliest.kind) * (this.discounts[ply] ?? 0);
    if (net < LEAST_GAIN) return -Infinity;
    spent[identity] = 1;
    const score = net + (depth > 0 ? this.pass(depth, ply, alpha - net, beta - net, false) : 0);
    spent[identity] = 0;
    return score;
  }

  /** What we would win back from an enemy of that kind after its strike. */
  private revengeFor(move: MoveCode, kind: number): number {
    const { appraisal, position } = this;
    const victor = appraisal.profile(withKind(position.board.at(fromOf(move)), kind) | REVEALED | MOVED);
    let revenge = 0;
    for (const square of this.terrain.beside(toOf(move))) {
      const cell = position.board.at(square);
      if (!belongsTo(cell, this.dossier.side)) continue;
      const ours = appraisal.profile(cell);
      if (ours.mobility > 0) revenge = Math.max(revenge, appraisal.clash(ours, victor).gain);
    }
    return revenge;
  }

  private clashOf(move: MoveCode): Clash {
    const { appraisal } = this;
    const { board } = this.position;
    const whole = appraisal.profile(board.at(fromOf(move)));
    const attacker = board.adjacent(fromOf(move), toOf(move)) ? whole : (whole.running ?? whole);
    return appraisal.clash(attacker, appraisal.profile(board.at(toOf(move))));
  }

  /** Plays a strike with the enemy in it supposed to be of that kind. */
  private strike(
    move: MoveCode,
    kind: number,
    depth: number,
    ply: number,
    alpha: number,
    beta: number,
  ): number {
    const { position } = this;
    const square = position.side === this.dossier.side ? toOf(move) : fromOf(move);
    const enemy = position.board.at(square);
    position.board.set(square, withKind(enemy, kind));
    const score = this.step(move, depth, ply, alpha, beta);
    position.board.set(square, enemy);
    return score;
  }

  private step(move: MoveCode, depth: number, ply: number, alpha: number, beta: number): number {
    const { position } = this;
    position.make(move);
    const score = position.goalTaken ? 0 : -this.node(depth - 1, ply + 1, -beta, -alpha, false);
    position.unmake();
    return score;
  }

  private pass(depth: number, ply: number, alpha: number, beta: number, idly: boolean): number {
    this.position.side ^= 1;
    const score = -this.node(depth - 1, ply + 1, -beta, -alpha, idly);
    this.position.side ^= 1;
    return score;
  }
}

function bringForward(moves: Uint16Array, count: number, move: MoveCode): void {
  for (let index = 1; index < count; index++) {
    if (moves[index] !== move) continue;
    moves[index] = moves[0] ?? PASS;
    moves[0] = move;
  }
}
