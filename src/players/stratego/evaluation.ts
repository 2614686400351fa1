import type { Square } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  type Side,
  sideIn,
  withIdentity,
} from '../../games/stratego/cell.js';
import { kindOf, MAX_SQUARES } from '../../games/stratego/variant.js';
import { type Beliefs, couldBe } from './beliefs.js';
import type { InformationSet } from './information-set.js';
import type { Army, Material } from './material.js';
import type { Parameters } from './parameters.js';
import { BOMB, FLAG, SCOUT } from './roles.js';
import { type PieceModel, type RankOption, StrikeJudge, type StrikeOdds } from './strike-odds.js';

/** Points for each ply since the last strike, added to every strike at a hidden piece, so that games end. */
const QUIET_PLY_BONUS = 0.03;
/** Scales that bonus while we are behind, when waiting suits us. */
const QUIET_BONUS_WHEN_BEHIND = 0.3;
/** An enemy further than this from our goal gets no intruder bonus. */
const INTRUDER_STEPS = 7;
/** A rank that is less likely than this is left out. */
const MIN_RANK_CHANCE = 1e-3;
/** The identity in a cell that stands for all our pieces of its kind and state. */
const ANY_PIECE = MAX_SQUARES;

/** What each piece is worth in the current position, and what any strike would gain. Valid for one move. */
export class Evaluation {
  readonly judge: StrikeJudge;
  readonly ourGoals: readonly Square[];
  /** By identity: where each enemy stands before any search. */
  private readonly squares: Square[];
  private readonly models = new Map<Cell, PieceModel>();
  private readonly strikeChances = new Map<number, readonly number[]>();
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
      position.quietPlies * QUIET_PLY_BONUS * (material.lead < 1 ? QUIET_BONUS_WHEN_BEHIND : 1);
    this.judge = new StrikeJudge(info, parameters, { strikeBonus, lossWeight: material.lossWeight });
  }

  armyOf(side: Side): Army {
    return side === this.info.side ? this.material.ours : this.material.theirs;
  }

  modelOf(cell: Cell): PieceModel {
    let model = this.models.get(cell);
    if (!model) {
      model = sideIn(cell) === this.info.side ? this.ourModel(cell) : this.theirModel(cell);
      this.models.set(cell, model);
    }
    return model;
  }

  /** For a strike at a neighbour. */
  strikeOdds(attacker: Cell, defender: Cell): StrikeOdds {
    return this.judge.oddsBetween(this.modelOf(attacker), this.modelOf(defender));
  }

  /** For a strike from a distance. */
  runningOdds(attacker: Cell, defender: Cell): StrikeOdds {
    const model = this.modelOf(attacker);
    const runs = ({ kind }: RankOption) => this.info.roles[kind] === SCOUT;
    model.running ??= { ...model, ranks: model.ranks.filter(runs), oddsCache: [] };
    return this.judge.oddsBetween(model.running, this.modelOf(defender));
  }

  /** The most that `side` gains by striking back at `victor` on the square, or 0. */
  recaptureGain(side: Side, victor: Cell, square: Square): number {
    const { terrain, board } = this.info;
    let gain = 0;
    for (const next of terrain.beside(square)) {
      const cell = board.at(next);
      if (belongsTo(cell, side) && !board.isStill(cell))
        gain = Math.max(gain, this.strikeOdds(cell, victor).gain);
    }
    return gain;
  }

  /** Our pieces of one kind and state share a model, unless their moves or their place set them apart. */
  private ourModel(cell: Cell): PieceModel {
    const { info, material, parameters } = this;
    const identity = identityIn(cell);
    const kind = kindIn(cell);
    const guards =
      info.roles[kind] === BOMB && this.ourGoals.some((goal) => info.board.adjacent(goal, identity));
    const hasMoved = !(cell & (REVEALED | RAN)) && info.evidence.hasMoved(identity);
    if (!guards && !hasMoved && identity !== ANY_PIECE) return this.modelOf(withIdentity(cell, ANY_PIECE));
    const rank = this.rankOption(cell, kind, 1, guards ? parameters.guardBombShare * material.ours.goal : 0);
    return this.newModel(cell, [rank], cell & REVEALED ? undefined : this.strikeChancesAt(cell, hasMoved));
  }

  private strikeChancesAt(cell: Cell, hasMoved: boolean): readonly number[] {
    const { info, material } = this;
    const key = hasMoved ? cell : cell & (MOVED | RAN);
    const cached = this.strikeChances.get(key);
    if (cached) return cached;
    const byCount = (count: number, kind: number) =>
      couldBe(cell, kindOf(info.position.variant, kind)) ? count : 0;
    const looks = hasMoved ? this.enemyBeliefs.chances.get(identityIn(cell)) : undefined;
    const apparent = (looks ?? material.ours.unseen.map(byCount)).map((chance, kind) =>
      this.rankOption(cell, kind, chance, 0),
    );
    const { values, secrecyValues } = material.theirs;
    const chances = values.map((value, kind) => {
      const secrecyValue = secrecyValues[kind] ?? 0;
      return this.judge.blindStrikeChance(
        { kind, chance: 1, value: value + secrecyValue, secrecyValue },
        apparent,
      );
    });
    this.strikeChances.set(key, chances);
    return chances;
  }

  private theirModel(cell: Cell): PieceModel {
    const { info, beliefs, parameters, material } = this;
    const square = this.squares[identityIn(cell)] ?? 0;
    const steps = this.ourGoals.reduce(
      (least, goal) => Math.min(least, info.terrain.distance(goal, square)),
      Infinity,
    );
    const intrusion = parameters.intruderBonus * Math.max(0, 1 - steps / INTRUDER_STEPS);
    const goalBeside = () =>
      info.terrain.beside(square).reduce((sum, next) => sum + beliefs.goalChanceOn(next), 0);
    const bonusOf = (kind: number) => {
      if (info.roles[kind] === BOMB) return goalBeside() * parameters.guardBombShare * material.theirs.goal;
      return info.roles[kind] === FLAG ? 0 : intrusion * (material.theirs.values[kind] ?? 0);
    };
    const ranks: RankOption[] = [];
    const chances = cell & REVEALED ? undefined : beliefs.chances.get(identityIn(cell));
    if (!chances) ranks.push(this.rankOption(cell, kindIn(cell), 1, bonusOf(kindIn(cell))));
    chances?.forEach((chance, kind) => {
      if (chance > MIN_RANK_CHANCE) ranks.push(this.rankOption(cell, kind, chance, bonusOf(kind)));
    });
    return this.newModel(cell, ranks, undefined);
  }

  private newModel(
    cell: Cell,
    ranks: readonly RankOption[],
    strikeChances: readonly number[] | undefined,
  ): PieceModel {
    const { roles, side } = this.info;
    return {
      index: this.count++,
      ours: sideIn(cell) === side,
      hidden: !(cell & REVEALED),
      mobility: ranks.reduce(
        (rest, { kind, chance }) => ((roles[kind] ?? 0) >= BOMB ? rest - chance : rest),
        1,
      ),
      ranks,
      strikeChances,
      running: undefined,
      oddsCache: [],
    };
  }

  private rankOption(cell: Cell, kind: number, chance: number, bonus: number): RankOption {
    const { values, secrecyValues } = this.armyOf(sideIn(cell));
    const secrecyValue = cell & (REVEALED | RAN) ? 0 : (secrecyValues[kind] ?? 0);
    return { kind, chance, value: (values[kind] ?? 0) + secrecyValue + bonus, secrecyValue };
  }
}

/** Any moved piece of ours of that kind and state. What is worked out for it serves them all. */
export function typicalOf(piece: Cell): Cell {
  return withIdentity(piece | MOVED, ANY_PIECE);
}
