/** What the policy network is told about a move. */
import { clamp } from '../../base/numbers.js';
import { columnOf, type Move, type Square } from '../../games/grid.js';
import { DIRECTIONS, NOWHERE } from '../../games/stratego/board.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
} from '../../games/stratego/cell.js';
import type { Rules } from '../../games/stratego/rules.js';
import type { Assessment } from './assessment.js';
import type { Candidate } from './candidates.js';
import { addConcerns, CONCERN_INPUTS, concernsOf } from './concerns.js';
import { type Friend, type Matchup, nearness } from './matchups.js';
import { squash, zeros } from './network.js';
import { BOMB, MARSHAL, SPY } from './roles.js';
import { meanOver } from './strike-odds.js';

const MOVING_ROLES = BOMB;
const PIECE_INPUTS = 24;
const STEP_INPUTS = 17;
const SQUARE_INPUTS = 8;
const STRIKE_INPUTS = 12;
export const MOVE_INPUTS =
  CONCERN_INPUTS + MOVING_ROLES + PIECE_INPUTS + STEP_INPUTS + 2 * SQUARE_INPUTS + STRIKE_INPUTS;

/** The switches that change how to play. All are 0 under tournament rules. */
export function ruleInputs(rules: Rules): number[] {
  return [
    Number(rules['scout-strike']) - 1,
    Number(rules['two-squares']) - 1,
    Number(rules['defender-occupies']),
  ];
}

/** What all the moves of one piece have in common. */
interface Mover {
  readonly friend: Friend;
  readonly concerns: readonly number[];
  /** The first of each move's features. */
  readonly features: readonly number[];
  /** The friends that can take the enemy that threatens it most, and those that it can rescue in that way. */
  readonly protectors: readonly Friend[];
  readonly wards: readonly Friend[];
}

/** For the moves of one position. */
export class MoveFeatures {
  private readonly movers = new Map<Square, Mover>();
  private readonly concerns = new Map<Matchup, readonly number[]>();
  private readonly hiddenMovers: number;

  constructor(private readonly assessment: Assessment) {
    const { board } = assessment.evaluation.info;
    const isHiddenMover = ({ square }: Friend) => (board.at(square) & (MOVED | REVEALED | RAN)) === MOVED;
    this.hiddenMovers = assessment.matchups.friends.filter(isHiddenMover).length;
  }

  of(candidate: Candidate): number[] {
    const { from, to } = candidate.move;
    const mover = this.movers.get(from) ?? this.describeMover(from);
    const features = mover.features.slice();
    addConcerns(features, this.assessment, mover.concerns, candidate.move);
    this.addStep(features, mover, candidate);
    this.addSquare(features, mover, to);
    this.addStrike(features, candidate.move);
    return features;
  }

  private describeMover(square: Square): Mover {
    const { assessment } = this;
    const { evaluation, matchups, planner, races, view } = assessment;
    const { info, material } = evaluation;
    const { ours, theirs } = material;
    const friend = matchups.friendOn(square);
    if (!friend) throw new RangeError('There is no piece to move.');
    const piece = info.board.at(square);
    const kind = kindIn(piece);
    const concerns = this.concerns.get(friend.matchup) ?? concernsOf(assessment, friend.matchup);
    this.concerns.set(friend.matchup, concerns);
    const rescues = (helper: Friend, ward: Friend) =>
      helper !== ward && ward.peril > 0 && (helper.matchup.attacks[ward.hunter]?.gain ?? 0) > 0;
    const mover = {
      friend,
      concerns,
      features: zeros(CONCERN_INPUTS + MOVING_ROLES),
      protectors: matchups.friends.filter((other) => rescues(other, friend)),
      wards: matchups.friends.filter((other) => other.peril > 1 && rescues(friend, other)),
    };
    mover.features[CONCERN_INPUTS + (info.roles[kind] ?? 0)] = 1;
    mover.features.push(
      squash(planner.potentialOf(square)) / 2,
      squash(friend.peril) / 2,
      Number(!(piece & MOVED)),
      Number((piece & (REVEALED | RAN)) !== 0),
      Number(info.followed.at(-2)?.to === square),
      nearness(info.terrain.distance(square, evaluation.ourGoals[0] ?? square)),
      nearness(info.terrain.distance(square, info.followed.at(-1)?.to ?? square)),
      squash(ours.values[kind] ?? 0) / 2 - 1,
      Number(ours.stronger[kind] === 0),
      Number(ours.hiddenStronger[kind] === 0),
      squash(ours.hiddenStronger[kind] ?? 0) / 2,
      1 / (ours.alive[kind] || 1),
      this.apparentGain(piece),
      clamp(material.logOdds / 2, -2, 2),
      squash(10 * races.chanceOf(true)) / 2,
      squash(10 * races.chanceOf(false)) / 2,
      squash(ours.movers) - 2.5,
      squash(theirs.movers) - 2.5,
      squash(this.hiddenMovers) - 1.5,
      Math.min(2, view.quietPlies / 50),
      ...ruleInputs(view.rules),
      view.variant.kinds.length / 6 - 2,
    );
    this.addSquare(mover.features, mover, square);
    this.movers.set(square, mover);
    return mover;
  }

  /** How much stronger a piece looks than it is, which is what a bluff needs. */
  private apparentGain(piece: Cell): number {
    const { material, enemyBeliefs } = this.assessment.evaluation;
    const { stronger } = material.ours;
    const chances = enemyBeliefs.guessAt(identityIn(piece))?.chances;
    const apparent = chances?.reduce((sum, chance, kind) => sum + chance * (stronger[kind] ?? 0), 0);
    return apparent === undefined ? 0 : (squash(stronger[kindIn(piece)] ?? 0) - squash(apparent)) / 2;
  }

  private addStep(features: number[], { friend, protectors, wards }: Mover, candidate: Candidate): void {
    const { evaluation, planner, view } = this.assessment;
    const { info } = evaluation;
    const { board, terrain, side } = info;
    const { move, planScore, attackScore, defenceScore, score } = candidate;
    const { from, to } = move;
    const towards = (square: Square) =>
      Math.sign(terrain.distance(from, square) - terrain.distance(to, square));
    const nearer = ({ square }: Friend) =>
      nearness(terrain.distance(to, square)) - nearness(terrain.distance(from, square));
    const offCentre = (square: Square) =>
      Math.abs((2 * columnOf(view.variant, square) + 1) / view.variant.width - 1);
    let refuge = 0;
    let rescue = 0;
    for (const protector of protectors) refuge += nearer(protector);
    for (const ward of wards) rescue += ward.peril * nearer(ward);
    features.push(
      squash(5 * planScore) / 2,
      squash(5 * attackScore) / 2,
      squash(5 * defenceScore) / 2,
      squash(score - planScore - attackScore - defenceScore) / 2,
      clamp(3 * Math.log((planner.potentialOf(from, to) + 0.01) / (planner.potentialOf(from) + 0.01)), -1, 1),
      Number(!board.adjacent(from, to)),
      Math.sign(terrain.advance(side, to) - terrain.advance(side, from)),
      2 * terrain.advance(side, to) - 1,
      2 * offCentre(to) - 1,
      Math.sign(offCentre(to) - offCentre(from)),
      Number(info.followed.at(-2)?.from === to && info.followed.at(-2)?.to === from),
      squash(info.visitsTo(board.at(from), to)),
      towards(evaluation.ourGoals[0] ?? from),
      towards(info.followed.at(-1)?.to ?? from),
      squash(refuge * friend.peril) / 2,
      squash(rescue) / 2,
      this.bestRun(from, to),
    );
  }

  /** What a piece that runs could gain by a strike from the square that it moves to. */
  private bestRun(from: Square, to: Square): number {
    const { evaluation, view } = this.assessment;
    const { board, side } = evaluation.info;
    let gain = 0;
    for (let direction = 0; direction < DIRECTIONS && board.canRun(board.at(from)); direction++) {
      let square = board.next(to, direction);
      while (square !== NOWHERE && (square === from || board.at(square) === EMPTY))
        square = board.next(square, direction);
      if (square !== NOWHERE && belongsTo(board.at(square), side ^ 1))
        gain = Math.max(gain, evaluation.strikeOdds(board.at(from), board.at(square)).gain);
    }
    return view.rules['scout-strike'] ? squash(gain) : squash(gain) / 2;
  }

  /** The mover's room on a square, and the friends there that would guard it or that it would guard. */
  private addSquare(features: number[], { friend, protectors }: Mover, square: Square): void {
    const { board, terrain, side, roles } = this.assessment.evaluation.info;
    const role = roles[kindIn(friend.matchup.piece)] ?? 0;
    const isFree = (each: Square) => each === friend.square || board.at(each) === EMPTY;
    let room = 0;
    let escapes = 0;
    let stronger = 0;
    let weakerKnown = 0;
    let hidden = 0;
    let spyPair = 0;
    for (const next of terrain.beside(square)) {
      const cell = board.at(next);
      if (isFree(next)) {
        room++;
        if (!board.touches(next, side ^ 1)) escapes++;
      } else if (belongsTo(cell, side) && !board.isStill(cell)) {
        const other = roles[kindIn(cell)] ?? 0;
        if (other < role - 1) stronger = 1;
        if (other > role && cell & REVEALED) weakerKnown = 1;
        if (!(cell & REVEALED)) hidden = 1;
        if (Math.max(role, other) === SPY && Math.min(role, other) <= MARSHAL + 2) spyPair = 1;
      }
    }
    const guarded = protectors.some((protector) => terrain.distance(protector.square, square) === 1);
    const exposure = guarded ? 0 : (squash(friend.peril) / 2) * (escapes > 1 ? 0 : 1 - escapes / 2);
    const guarding = guarded ? squash(friend.peril) / 2 : 0;
    features.push(room / 2 - 1, escapes / 2 - 1, stronger, weakerKnown, hidden, spyPair, exposure, guarding);
  }

  private addStrike(features: number[], { from, to }: Move): void {
    const { evaluation } = this.assessment;
    const { board, side } = evaluation.info;
    const piece = board.at(from);
    const target = board.at(to);
    if (target === EMPTY) {
      for (let input = 0; input < STRIKE_INPUTS; input++) features.push(0);
      return;
    }
    const { gain, win, loss, attacker, defender } = evaluation.strikeOdds(piece, target);
    const value = attacker.values[kindIn(piece)] ?? 0;
    features.push(
      1,
      Number(defender.hidden),
      Number(!(target & (MOVED | REVEALED))),
      win,
      loss,
      1 - defender.mobility,
      squash(gain) / 2,
      squash(loss * value) / 2,
      squash(attacker.secrecyValues[kindIn(piece)] ?? 0) / 2,
      squash(meanOver(defender, defender.secrecyValues)),
      2 * evaluation.beliefs.goalChanceOn(identityIn(target)),
      squash(evaluation.recaptureGain(side ^ 1, evaluation.victorOf(piece), to)) / 2,
    );
  }
}
