/** Long-range planning, beyond the depth of the search: which piece should head where. */
import type { Move, Square } from '../../games/grid.js';
import { NOWHERE } from '../../games/stratego/board.js';
import { belongsTo, type Cell, identityIn, kindIn, MOVED, RAN, REVEALED } from '../../games/stratego/cell.js';
import { type Evaluation, typicalOf } from './evaluation.js';
import type { Chases, InformationSet } from './information-set.js';
import type { Parameters } from './parameters.js';
import { upsets } from './piece-values.js';
import { PotentialField } from './potential-field.js';
import { SPY } from './roles.js';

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

export class Planner {
  /** Those that are not shut in by their own side. */
  readonly enemies: readonly Square[];
  private readonly known: readonly Square[];
  private readonly info: InformationSet;
  private readonly parameters: Parameters;
  /** By square: the factor by which a gain shrinks in passing it, or 0 if our pieces cannot. */
  private readonly decays: number[];
  private readonly fields = new Map<Square, PotentialField>();
  /** By square: which piece of ours has reserved it, and what it gains if the square is kept free. */
  private readonly reserved = new Map<Square, { readonly owner: Square; readonly points: number }>();

  constructor(private readonly evaluation: Evaluation) {
    const { info, parameters } = evaluation;
    const { terrain, board, side } = info;
    this.info = info;
    this.parameters = parameters;
    this.enemies = info.theirs.filter((square) =>
      terrain.beside(square).some((next) => !belongsTo(board.at(next), side ^ 1)),
    );
    this.known = this.enemies.filter((square) => board.at(square) & REVEALED);
    this.decays = new Array<number>(terrain.size).fill(parameters.distanceDecay);
    const blocked = parameters.distanceDecay ** BLOCKED_STEPS;
    for (const square of info.theirs) this.decays[square] = 0;
    for (const square of info.ours) this.decays[square] = board.isStill(board.at(square)) ? 0 : blocked;
    const shared = new Map<Cell, PotentialField>();
    for (const square of info.ours) {
      const piece = board.at(square);
      if (board.isStill(piece)) continue;
      const typical = typicalOf(piece);
      const chases = info.chasesBy(piece);
      const field = (chases ? undefined : shared.get(typical)) ?? this.buildField(typical, chases);
      if (!chases) shared.set(typical, field);
      this.fields.set(square, field);
      this.reservePath(square, field);
    }
  }

  /** The points that our piece on a square can expect to gain. */
  potentialOn(square: Square): number {
    return this.fields.get(square)?.at(square) ?? 0;
  }

  /** The points that a move onto an empty square adds to our expected gain. */
  progress({ from, to }: Move): number {
    const { info, evaluation } = this;
    const piece = info.board.at(from);
    const field = this.fields.get(from);
    const reservedGain = (square: Square) => {
      const claim = this.reserved.get(square);
      return claim && claim.owner !== from ? claim.points : 0;
    };
    const runs = !info.board.adjacent(from, to);
    const runCost = runs ? (evaluation.modelOf(piece).ranks[0]?.secrecyValue ?? 0) : 0;
    const firstMoveCost = piece & (MOVED | REVEALED) ? 0 : this.parameters.firstMoveCost;
    const repetitionCost = this.parameters.repetitionCost * info.visitsTo(piece, to) ** 1.5;
    const safety = this.proximityRisk(typicalOf(piece), from) - this.proximityRisk(typicalOf(piece), to);
    const advance = safety + (field ? field.at(to) - field.at(from) : 0);
    return advance + reservedGain(from) - reservedGain(to) - runCost - firstMoveCost - repetitionCost;
  }

  /** The points that a piece risks by standing near the known enemies that beat it. */
  private proximityRisk(piece: Cell, square: Square): number {
    const { evaluation, info } = this;
    let points = 0;
    for (const enemy of this.known) {
      const { gain } = evaluation.strikeOdds(info.board.at(enemy), piece);
      if (gain > points)
        points = Math.max(points, gain * RISK_DECAY ** (info.terrain.distance(enemy, square) - 1));
    }
    return this.parameters.proximityRisk * points;
  }

  private buildField(piece: Cell, chases: Chases | undefined): PotentialField {
    const { evaluation, info, parameters } = this;
    const { terrain, board } = info;
    const field = new PotentialField(board, this.decays);
    for (const target of this.enemies) {
      const enemy = board.at(target);
      const danger = evaluation.strikeOdds(enemy, piece).gain;
      const points = this.targetValue(piece, target) * ESCAPE_DECAY ** (chases?.get(identityIn(enemy)) ?? 0);
      for (const next of terrain.beside(target)) {
        field.endanger(next, danger);
        field.raise(next, points, target);
      }
      if (!this.mustStrikeFirst(piece, enemy)) continue;
      const { gain } = evaluation.strikeOdds(piece, enemy);
      for (const next of terrain.twoStepsFrom(target)) field.raise(next, parameters.spyWaitShare * gain);
    }
    field.spread();
    return field;
  }

  /** The expected gain of standing beside that enemy, allowing for its escape and for a recapture. */
  private targetValue(piece: Cell, square: Square): number {
    const { evaluation, info } = this;
    const enemy = info.board.at(square);
    const theirs = evaluation.modelOf(enemy);
    if (this.mustStrikeFirst(piece, enemy)) return 0;
    const { gain, win } = evaluation.strikeOdds(piece, enemy);
    const recapture = evaluation.recaptureGain(info.side ^ 1, (piece | REVEALED) & ~RAN, square);
    const mayFlee = enemy & MOVED || !theirs.hidden;
    const chase = this.parameters.catchChance * (piece & REVEALED ? 1 : this.parameters.hiddenChaserBonus);
    const value = Math.max(MIN_TARGET_VALUE * win, gain - win * recapture);
    return mayFlee && theirs.mobility > 0 ? value * chase : value;
  }

  /** As the Spy must with a known Marshal. */
  private mustStrikeFirst(piece: Cell, enemy: Cell): boolean {
    const { roles, position } = this.info;
    const isKnown = (enemy & REVEALED) !== 0;
    return roles[kindIn(piece)] === SPY && isKnown && upsets(position.variant, kindIn(piece), kindIn(enemy));
  }

  private reservePath(owner: Square, field: PotentialField): void {
    let points = field.at(owner) * (1 - this.parameters.distanceDecay);
    let square = field.stepFrom(owner);
    for (let step = 0; step < RESERVED_STEPS && square !== NOWHERE; step++) {
      if (points > (this.reserved.get(square)?.points ?? 0)) this.reserved.set(square, { owner, points });
      square = field.stepFrom(square);
      points *= this.parameters.distanceDecay;
    }
  }
}
