import { byColor, type Color, opposite } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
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
  sideOf,
} from '../../games/stratego/cell.js';
import { unseenArmy } from '../../games/stratego/claims.js';
import {
  fullArmy,
  isMobile,
  isObstacle,
  kindOf,
  remainingArmy,
  sumOverKinds,
  type Variant,
} from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Beliefs, couldBe, goalChanceBeside } from './beliefs.js';
import type { InformationSet } from './information-set.js';
import { valuesOf } from './piece-values.js';
import {
  ourStrike,
  type PieceModel,
  type RankOption,
  type RiskAttitude,
  type StrikeOdds,
  theirStrike,
} from './strike-odds.js';
import { WEIGHTS } from './weights.js';

/** What one side's pieces are worth to us. */
interface SideValues {
  /** By kind. */
  readonly values: readonly number[];
  /** The share of a moving piece's value that is added while its rank is hidden. */
  readonly secrecy: number;
  readonly goal: number;
}

/** Scales the bonus for ending a quiet spell while we are behind, when waiting suits us. */
const QUIET_BONUS_WHEN_BEHIND = 0.3;
/** Limits on the effect of a lead in material. */
const MAX_GOAL_LEAD = 3;
const MAX_LOSS_LEAD = 2;
const MAX_TRADE_FACTOR = 2;

/** An enemy further than this from our goal gets no intruder bonus. */
const INTRUDER_STEPS = 7;
/** A rank that is less likely than this is left out. */
const MIN_RANK_CHANCE = 1e-4;

/** What each piece is worth in the current position, and what any strike would gain. Valid for one move. */
export class Evaluation {
  private readonly ours: SideValues;
  private readonly theirs: SideValues;
  private readonly risk: RiskAttitude;
  readonly ourGoals: readonly Square[];
  private readonly variant: Variant;
  /** By kind: how many of our pieces the enemy has not seen. */
  private readonly ourHidden: readonly number[];
  private readonly enemySquares = new Map<number, Square>();
  private readonly models = new Map<Cell, PieceModel>();
  /** Our pieces of one kind and state share a model, so that their strike odds are computed once. */
  private readonly sharedModels = new Map<number, PieceModel>();
  private count = 0;

  constructor(
    private readonly info: InformationSet,
    view: StrategoView,
    private readonly beliefs: Beliefs,
  ) {
    const { variant, color, lost } = view;
    const { side, position, board } = info;
    const enemy = opposite(color);
    this.variant = variant;
    const ourPieces = position.piecesOf(side);
    this.ourHidden = unseenArmy(variant, color, lost[color], ourPieces);
    // A goal never moves, so its identity is its square.
    this.ourGoals = ourPieces.filter((cell) => kindOf(variant, kindIn(cell)).goal).map(identityIn);
    for (const square of position.squaresOf(side ^ 1))
      this.enemySquares.set(identityIn(board.at(square)), square);

    const alive = byColor((each) => remainingArmy(variant, each, lost[each]));
    const values = valuesOf(variant, alive);
    const material = (each: Color) => {
      const points = alive[each].map((count, kind) => count * (values[each][kind] ?? 0));
      return sumOverKinds(variant, points, ({ movement }) => movement !== 'still');
    };
    // A hidden rank is worth less once few pieces are hidden.
    const secrecy = (each: Color) => {
      const hidden = position.piecesOf(sideOf(each)).filter((cell) => !(cell & REVEALED));
      return WEIGHTS.secrecy * Math.sqrt(hidden.length / total(fullArmy(variant, each)));
    };
    const lead = (material(color) + 1) / (material(enemy) + 1);
    const goalFactor = clamp(lead, 1 / MAX_GOAL_LEAD, MAX_GOAL_LEAD) ** WEIGHTS.goalByLead;
    const tradeFactor = Math.min(MAX_TRADE_FACTOR, lead ** WEIGHTS.tradeByLead);
    const ourValues = values[color].map((value, kind) => value / (isMobile(variant, kind) ? tradeFactor : 1));
    const enemyGoal = WEIGHTS.enemyGoal / Math.min(1, goalFactor);
    this.ours = { values: ourValues, secrecy: secrecy(color), goal: WEIGHTS.ownGoal * goalFactor };
    this.theirs = { values: values[enemy], secrecy: secrecy(enemy), goal: enemyGoal };
    this.risk = {
      strikeBonus: view.quietPlies * WEIGHTS.quietPlyBonus * (lead < 1 ? QUIET_BONUS_WHEN_BEHIND : 1),
      lossWeight: WEIGHTS.lossWeight * Math.min(MAX_LOSS_LEAD, lead) ** WEIGHTS.lossByLead,
    };
  }

  valuesFor(side: Side): SideValues {
    return side === this.info.side ? this.ours : this.theirs;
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
    return this.oddsBetween(this.modelOf(attacker), this.modelOf(defender));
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

  oddsBetween(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    let odds = attacker.oddsCache[defender.index];
    if (!odds) {
      odds = attacker.ours
        ? ourStrike(this.variant, attacker, defender, this.risk)
        : theirStrike(this.variant, attacker, defender);
      attacker.oddsCache[defender.index] = odds;
    }
    return odds;
  }

  private ourModel(cell: Cell): PieceModel {
    const { variant, info } = this;
    const kind = kindIn(cell);
    const guards =
      isObstacle(variant, kind) && this.ourGoals.some((goal) => info.board.adjacent(goal, identityIn(cell)));
    const key = 2 * (kind | (cell & (MOVED | RAN | REVEALED))) + Number(guards);
    const shared = this.sharedModels.get(key);
    if (shared) return shared;
    const rank = this.rankOption(cell, kind, 1);
    const apparentCounts = this.ourHidden.map((count, other) =>
      couldBe(cell, kindOf(variant, other)) ? count : 0,
    );
    const model = this.newModel(
      cell,
      [guards ? { ...rank, value: rank.value + WEIGHTS.guardBombShare * this.ours.goal } : rank],
      cell & REVEALED ? undefined : this.rankOptions(cell, apparentCounts),
    );
    this.sharedModels.set(key, model);
    return model;
  }

  private theirModel(cell: Cell): PieceModel {
    const { variant, info, beliefs } = this;
    const square = this.enemySquares.get(identityIn(cell)) ?? 0;
    const odds = cell & REVEALED ? undefined : beliefs.get(identityIn(cell));
    const ranks = odds ? this.rankOptions(cell, odds) : [this.rankOption(cell, kindIn(cell), 1)];
    const goalBeside = goalChanceBeside(info, beliefs, square);
    const steps = Math.min(...this.ourGoals.map((goal) => info.terrain.distance(goal, square)));
    const intrusion = WEIGHTS.intruderBonus * Math.max(0, 1 - steps / INTRUDER_STEPS);
    const bonus = ({ kind, value }: RankOption) => {
      if (isObstacle(variant, kind)) return goalBeside * WEIGHTS.guardBombShare * this.theirs.goal;
      return kindOf(variant, kind).goal ? 0 : intrusion * value;
    };
    const withBonus = ranks.map((rank) => ({ ...rank, value: rank.value + bonus(rank) }));
    return this.newModel(cell, withBonus);
  }

  private newModel(
    cell: Cell,
    ranks: readonly RankOption[],
    apparentRanks?: readonly RankOption[],
  ): PieceModel {
    const ours = sideIn(cell) === this.info.side;
    const hidden = !(cell & REVEALED);
    const moving = (movement: string) =>
      ranks.filter(({ kind }) => kindOf(this.variant, kind).movement === movement);
    const mobility = 1 - total(moving('still').map(({ chance }) => chance));
    const model = {
      index: this.count++,
      ours,
      hidden,
      mobility,
      ranks,
      apparentRanks,
      oddsCache: [],
      running: undefined,
    };
    if (ours || !hidden) return model;
    return { ...model, running: { ...model, ranks: moving('run'), oddsCache: [] } };
  }

  private rankOptions(cell: Cell, weights: readonly number[]): RankOption[] {
    const sum = total(weights);
    return weights.flatMap((weight, kind) =>
      weight > MIN_RANK_CHANCE * sum ? [this.rankOption(cell, kind, weight / sum)] : [],
    );
  }

  private rankOption(cell: Cell, kind: number, chance: number): RankOption {
    const { values, secrecy, goal } = this.valuesFor(sideIn(cell));
    if (kindOf(this.variant, kind).goal) return { kind, chance, value: goal, secrecyValue: 0 };
    const base = values[kind] ?? 0;
    // A Bomb does its harm only while it is hidden.
    const share = isMobile(this.variant, kind) ? secrecy : 1;
    const secrecyValue = cell & (REVEALED | RAN) ? 0 : share * base;
    return { kind, chance, value: base + secrecyValue, secrecyValue };
  }
}
