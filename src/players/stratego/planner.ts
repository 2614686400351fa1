/** Long-range planning, beyond the depth of the search: which piece should head where. */
import type { Move, Square } from '../../games/grid.js';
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
import type { Evaluation } from './evaluation.js';
import type { InformationSet } from './information-set.js';
import { winsOnlyAsAttacker } from './piece-values.js';
import type { PieceModel } from './strike-odds.js';
import { WEIGHTS } from './weights.js';

/** Passing a square that one of our own pieces must first leave counts as this many steps. */
const BLOCKED_STEPS = 3;
/** How many steps of its path a piece reserves. */
const RESERVED_STEPS = 4;
/** The factor on the chance of catching a piece, for each time that it has escaped. */
const ESCAPE_DECAY = 0.5;
/** The factor on the risk from an enemy, for each step of distance. */
const RISK_DECAY = 0.75;
/** The least value of a target, so that pieces with nothing to gain still drift towards the enemy. */
const MIN_TARGET_VALUE = 0.05;

/** For one piece, by square: the points that it can expect from there, and the next step towards them. */
interface PotentialField {
  readonly potentials: Float64Array;
  readonly nextSteps: Int16Array;
}

export class Planner {
  private readonly enemies: readonly Square[];
  private readonly fields = new Map<Square, PotentialField>();
  /** By square: which piece of ours has reserved it, and what it gains if the square is kept free. */
  private readonly reserved = new Map<Square, { readonly owner: Square; readonly points: number }>();

  constructor(
    private readonly info: InformationSet,
    private readonly evaluation: Evaluation,
  ) {
    const { terrain, position, board, side } = info;
    this.enemies = position
      .squaresOf(side ^ 1)
      .filter((square) => terrain.beside(square).some((next) => !belongsTo(board.at(next), side ^ 1)));
    const shared = new Map<PieceModel, PotentialField>();
    for (const square of position.squaresOf(side)) {
      const piece = board.at(square);
      if (board.isStill(piece)) continue;
      const model = evaluation.modelOf(piece | MOVED);
      const chased = info.chasesBy(piece) !== undefined;
      const field = (chased ? undefined : shared.get(model)) ?? this.buildField(piece | MOVED);
      if (!chased) shared.set(model, field);
      this.fields.set(square, field);
      this.reservePath(square, field);
    }
  }

  /** The points that a move onto an empty square adds to our expected gain. */
  progress({ from, to }: Move): number {
    const { info, evaluation } = this;
    const piece = info.board.at(from);
    const potentials = this.fields.get(from)?.potentials;
    const reservedGain = (square: Square) => {
      const claim = this.reserved.get(square);
      return claim && claim.owner !== from ? claim.points : 0;
    };
    const runs = !info.board.adjacent(from, to);
    const runCost = runs ? (evaluation.modelOf(piece).ranks[0]?.secrecyValue ?? 0) : 0;
    const firstMoveCost = piece & (MOVED | REVEALED) ? 0 : WEIGHTS.firstMoveCost;
    const repetitionCost = WEIGHTS.repetitionCost * info.visitsTo(piece, to) ** 1.5;
    const safety = this.proximityRisk(piece, from) - this.proximityRisk(piece | MOVED, to);
    const advance = safety + (potentials?.[to] ?? 0) - (potentials?.[from] ?? 0);
    return advance + reservedGain(from) - reservedGain(to) - runCost - firstMoveCost - repetitionCost;
  }

  /** The points that a piece risks by standing near the known enemies that beat it. */
  private proximityRisk(piece: Cell, square: Square): number {
    const { evaluation, info } = this;
    let points = 0;
    for (const enemy of this.enemies) {
      const cell = info.board.at(enemy);
      if (!(cell & REVEALED)) continue;
      const { gain } = evaluation.strikeOdds(cell, piece);
      points = Math.max(points, gain * RISK_DECAY ** (info.terrain.distance(enemy, square) - 1));
    }
    return WEIGHTS.proximityRisk * points;
  }

  /** Spreads the gain of every strike outwards. Each step shrinks it, and subtracts that square's danger. */
  private buildField(piece: Cell): PotentialField {
    const { terrain, position, board, side } = this.info;
    const dangers = this.dangersTo(piece);
    const potentials = new Float64Array(terrain.size);
    const nextSteps = new Int16Array(terrain.size).fill(-1);
    const queue: Square[] = [];
    const relax = (square: Square, points: number, next: Square) => {
      const cell = board.at(square);
      if (points <= (potentials[square] ?? 0)) return;
      if (cell !== EMPTY && (!belongsTo(cell, side) || board.isStill(cell))) return;
      potentials[square] = points;
      nextSteps[square] = next;
      queue.push(square);
    };
    const targets = this.enemies.map((square) => ({ square, points: this.targetValue(piece, square) }));
    const blocked = WEIGHTS.distanceDecay ** BLOCKED_STEPS;
    let spread = 0;
    for (const { square: target, points } of targets.sort((a, b) => b.points - a.points)) {
      for (const next of terrain.beside(target)) relax(next, points, target);
      const victim = board.at(target);
      if (victim & REVEALED && winsOnlyAsAttacker(position.variant, kindIn(piece), kindIn(victim))) {
        const { gain } = this.evaluation.strikeOdds(piece, victim);
        for (const next of terrain.twoStepsFrom(target)) relax(next, WEIGHTS.spyWaitShare * gain, -1);
      }
      for (; spread < queue.length; spread++) {
        const square = queue[spread] ?? 0;
        const decay = board.at(square) === EMPTY ? WEIGHTS.distanceDecay : blocked;
        const left = decay * ((potentials[square] ?? 0) - (dangers[square] ?? 0));
        for (const next of terrain.beside(square)) relax(next, left, square);
      }
    }
    return { potentials, nextSteps };
  }

  private dangersTo(piece: Cell): Float64Array {
    const { evaluation, info } = this;
    const dangers = new Float64Array(info.terrain.size);
    for (const square of this.enemies) {
      const { gain } = evaluation.strikeOdds(info.board.at(square), piece);
      for (const next of info.terrain.beside(square)) dangers[next] = Math.max(dangers[next] ?? 0, gain);
    }
    return dangers;
  }

  /** The expected gain of standing beside that enemy, allowing for its escape and for a recapture. */
  private targetValue(piece: Cell, square: Square): number {
    const { evaluation, info } = this;
    const enemy = info.board.at(square);
    const theirs = evaluation.modelOf(enemy);
    if (enemy & REVEALED && winsOnlyAsAttacker(info.position.variant, kindIn(piece), kindIn(enemy))) return 0;
    const { gain, success } = evaluation.strikeOdds(piece, enemy);
    const recapture = evaluation.recaptureGain(info.side ^ 1, (piece | REVEALED) & ~RAN, square);
    const escapes = info.chasesBy(piece)?.get(identityIn(enemy)) ?? 0;
    const mayFlee = enemy & MOVED || !theirs.hidden;
    const chase = WEIGHTS.catchChance * (piece & REVEALED ? 1 : WEIGHTS.hiddenChaserBonus);
    const value = Math.max(MIN_TARGET_VALUE * success, gain - success * recapture);
    return value * (mayFlee ? chase ** theirs.mobility : 1) * ESCAPE_DECAY ** escapes;
  }

  private reservePath(owner: Square, { potentials, nextSteps }: PotentialField): void {
    let points = (potentials[owner] ?? 0) * (1 - WEIGHTS.distanceDecay);
    let square = nextSteps[owner] ?? -1;
    for (let step = 0; step < RESERVED_STEPS && square >= 0; step++) {
      if (points > (this.reserved.get(square)?.points ?? 0)) this.reserved.set(square, { owner, points });
      square = nextSteps[square] ?? -1;
      points *= WEIGHTS.distanceDecay;
    }
  }
}
