import type { Square } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  type Side,
  sideIn,
  withIdentity,
} from '../../games/stratego/cell.js';
import { MAX_KINDS, MAX_SQUARES } from '../../games/stratego/variant.js';
import type { Beliefs } from './beliefs.js';
import type { InformationSet } from './information-set.js';
import type { Army, Material } from './material.js';
import { zeros } from './network.js';
import type { Parameters } from './parameters.js';
import { BOMB, FLAG, SCOUT } from './roles.js';
import { type PieceModel, StrikeJudge, type StrikeOdds } from './strike-odds.js';

/** Scales our impatience while we are behind, when waiting suits us. */
const IMPATIENCE_WHEN_BEHIND = 0.3;
/** An enemy further than this from our goal gets no intruder bonus. */
const INTRUDER_STEPS = 7;
/** The identity in a cell that stands for all our pieces of its kind and state. */
const ANY_PIECE = MAX_SQUARES;
/** Most searches make fewer models than this, so a cache of this size seldom has to grow. */
const USUAL_MODELS = 96;

/** By kind: the kinds and chances of a piece that is known to be of it. */
const CERTAIN = Array.from({ length: MAX_KINDS }, (_, kind) => ({
  kinds: [kind],
  chances: zeros(MAX_KINDS).fill(1, kind, kind + 1),
}));
const NO_SECRECY = zeros(MAX_KINDS);

/** What each piece is worth in the current position, and what any strike would gain. Valid for one move. */
export class Evaluation {
  readonly judge: StrikeJudge;
  readonly ourGoals: readonly Square[];
  /** By identity: where each enemy stands before any search. */
  private readonly squares: Square[];
  private readonly models = new Map<Cell, PieceModel>();
  /** By identity: the cell that was last asked about, and its model. This saves most lookups in the map. */
  private readonly lastCells = new Array<Cell>(ANY_PIECE + 1).fill(EMPTY);
  private readonly lastModels = new Array<PieceModel | undefined>(ANY_PIECE + 1);
  private readonly strikeChances = new Map<readonly number[], readonly number[]>();
  private count = 0;

  constructor(
    readonly info: InformationSet,
    readonly parameters: Parameters,
    readonly material: Material,
    /** What we believe about their pieces, and what they probably believe about ours. */
    readonly beliefs: Beliefs,
    readonly enemyBeliefs: Beliefs,
  ) {
    const { board, roles, position } = info;
    this.ourGoals = info.ours.filter((square) => roles[kindIn(board.at(square))] === FLAG);
    this.squares = new Array<Square>(info.terrain.size).fill(0);
    for (const square of info.theirs) this.squares[identityIn(board.at(square))] = square;
    const strikeBonus =
      position.quietPlies * parameters.impatience * (material.logOdds < 0 ? IMPATIENCE_WHEN_BEHIND : 1);
    this.judge = new StrikeJudge(info, parameters, material, strikeBonus);
  }

  armyOf(side: Side): Army {
    return side === this.info.side ? this.material.ours : this.material.theirs;
  }

  isBesideOurGoal(square: Square): boolean {
    return this.ourGoals.some((goal) => this.info.board.adjacent(goal, square));
  }

  modelOf(cell: Cell): PieceModel {
    const identity = identityIn(cell);
    const last = this.lastModels[identity];
    if (last && this.lastCells[identity] === cell) return last;
    let model = this.models.get(cell);
    if (!model) {
      model = sideIn(cell) === this.info.side ? this.ourModel(cell) : this.theirModel(cell);
      this.models.set(cell, model);
    }
    this.lastCells[identity] = cell;
    this.lastModels[identity] = model;
    return model;
  }

  /** For a strike at a neighbour. */
  strikeOdds(attacker: Cell, defender: Cell): StrikeOdds {
    return this.judge.oddsBetween(this.modelOf(attacker), this.modelOf(defender));
  }

  /** For a strike from a distance. */
  runningOdds(attacker: Cell, defender: Cell): StrikeOdds {
    const model = this.modelOf(attacker);
    model.running ??= this.newModel(
      attacker,
      model.kinds.filter((kind) => this.info.roles[kind] === SCOUT),
      model.chances,
      model.values,
      model.strikeChances,
    );
    return this.judge.oddsBetween(model.running, this.modelOf(defender));
  }

  /** The most that `side` gains by striking back at `victor` on the square, or 0. */
  recaptureGain(side: Side, victor: PieceModel, square: Square): number {
    const { terrain, board } = this.info;
    let gain = 0;
    for (const next of terrain.beside(square)) {
      const cell = board.at(next);
      if (belongsTo(cell, side) && !board.isStill(cell))
        gain = Math.max(gain, this.judge.oddsBetween(this.modelOf(cell), victor).gain);
    }
    return gain;
  }

  /** A piece of ours after it has won a strike. */
  victorOf(piece: Cell): PieceModel {
    return this.modelOf(typicalOf((piece | REVEALED) & ~RAN));
  }

  /** Our pieces of one kind and state share a model, unless their moves or their place set them apart. */
  private ourModel(cell: Cell): PieceModel {
    const { info, material, parameters, enemyBeliefs } = this;
    const identity = identityIn(cell);
    const kind = kindIn(cell);
    const guards = info.roles[kind] === BOMB && this.isBesideOurGoal(identity);
    const hasMoved = !(cell & (REVEALED | RAN)) && identity !== ANY_PIECE && info.evidence.hasMoved(identity);
    if (!guards && !hasMoved && identity !== ANY_PIECE) return this.modelOf(withIdentity(cell, ANY_PIECE));
    const values = this.valuesOf(cell);
    if (guards) values[kind] = (values[kind] ?? 0) + parameters.guardBombShare * material.ours.goal;
    const { kinds = [], chances = [] } = CERTAIN[kind] ?? {};
    if (cell & REVEALED) return this.newModel(cell, kinds, chances, values, undefined);
    const apparent = (hasMoved && enemyBeliefs.guessAt(identity)?.chances) || enemyBeliefs.countedFor(cell);
    const strikeChances = this.strikeChances.get(apparent) ?? this.judge.blindStrikeChances(apparent);
    this.strikeChances.set(apparent, strikeChances);
    return this.newModel(cell, kinds, chances, values, strikeChances);
  }

  private theirModel(cell: Cell): PieceModel {
    const { info, beliefs, parameters, material } = this;
    const { theirs } = material;
    const square = this.squares[identityIn(cell)] ?? 0;
    let steps = INTRUDER_STEPS;
    for (const goal of this.ourGoals) steps = Math.min(steps, info.terrain.distance(goal, square));
    const intrusion = parameters.intruderBonus * (1 - steps / INTRUDER_STEPS);
    let goalBeside = 0;
    for (const next of info.terrain.beside(square)) goalBeside += beliefs.goalChanceOn(next);
    const guess = cell & REVEALED ? undefined : beliefs.guessAt(identityIn(cell));
    const { kinds = [], chances = [] } = guess
      ? { kinds: theirs.hiddenKinds.filter((kind) => guess.chances[kind]), chances: guess.chances }
      : (CERTAIN[kindIn(cell)] ?? {});
    const values = this.valuesOf(cell);
    for (const kind of kinds) {
      const role = info.roles[kind] ?? 0;
      if (role < BOMB) values[kind] = (values[kind] ?? 0) + intrusion * (theirs.values[kind] ?? 0);
      if (role === BOMB)
        values[kind] = (values[kind] ?? 0) + goalBeside * parameters.guardBombShare * theirs.goal;
    }
    return this.newModel(cell, kinds, chances, values, undefined);
  }

  private secrecyValuesOf(cell: Cell): readonly number[] {
    return cell & (REVEALED | RAN) ? NO_SECRECY : this.armyOf(sideIn(cell)).secrecyValues;
  }

  private valuesOf(cell: Cell): number[] {
    const values = this.armyOf(sideIn(cell)).values.slice();
    const secrecyValues = this.secrecyValuesOf(cell);
    for (let kind = 0; kind < values.length; kind++)
      values[kind] = (values[kind] ?? 0) + (secrecyValues[kind] ?? 0);
    return values;
  }

  private newModel(
    cell: Cell,
    kinds: readonly number[],
    chances: readonly number[],
    values: readonly number[],
    strikeChances: readonly number[] | undefined,
  ): PieceModel {
    const { roles, side } = this.info;
    let mobility = 1;
    for (const kind of kinds) if ((roles[kind] ?? 0) >= BOMB) mobility -= chances[kind] ?? 0;
    return {
      index: this.count++,
      ours: sideIn(cell) === side,
      hidden: !(cell & REVEALED),
      mobility,
      kinds,
      chances,
      values,
      secrecyValues: this.secrecyValuesOf(cell),
      strikeChances,
      running: undefined,
      oddsCache: new Array<StrikeOdds | undefined>(USUAL_MODELS),
    };
  }
}

/** Any moved piece of ours of that kind and state. What is worked out for it serves them all. */
export function typicalOf(piece: Cell): Cell {
  return withIdentity(piece | MOVED, ANY_PIECE);
}
