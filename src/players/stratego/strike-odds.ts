/** What a strike is worth when a rank in it is hidden from one side or from both. */

import { ATTACKER_SURVIVES, DEFENDER_SURVIVES } from '../../games/stratego/board.js';
import { MAX_KINDS } from '../../games/stratego/variant.js';
import type { InformationSet } from './information-set.js';
import type { Parameters } from './parameters.js';
import { BOMB } from './roles.js';

/** One rank that a piece may have. */
export interface RankOption {
  readonly kind: number;
  readonly chance: number;
  /** Points lost with the piece. */
  readonly value: number;
  /** The part of them that is lost as soon as the rank is seen. */
  readonly secrecyValue: number;
}

/** A piece as the search sees it. */
export interface PieceModel {
  readonly index: number;
  readonly ours: boolean;
  readonly hidden: boolean;
  /** The chance that it can move. */
  readonly mobility: number;
  /** Its possible ranks, as far as we know. A piece of ours has one. */
  readonly ranks: readonly RankOption[];
  /** For a hidden piece of ours, by the enemy's kind: the chance that it strikes, judging by our piece's look. */
  readonly strikeChances: readonly number[] | undefined;
  /** For a hidden enemy: the same piece with only the ranks that can strike from a distance. */
  running: PieceModel | undefined;
  /** A cache, by the defender's index. */
  readonly oddsCache: (StrikeOdds | undefined)[];
}

export interface StrikeOdds {
  readonly attacker: PieceModel;
  readonly defender: PieceModel;
  /** The points that the attacker's side can expect. */
  readonly gain: number;
  /** The chances that the attacker strikes and wins, and that it strikes and loses. We always strike. */
  readonly win: number;
  readonly loss: number;
  /** A cache for `branchesOf`. */
  branches: readonly Branch[] | undefined;
}

/** One outcome of a strike. `kind` is the median of the enemy ranks that lead to it. */
export interface Branch {
  readonly kind: number;
  readonly chance: number;
}

/** The least chance that an enemy strikes our goal, or a Bomb that it beats: by then it probably suspects them. */
const GOAL_STRIKE_CHANCE = 0.6;
/** How steeply the chance of a blind strike rises with its expected gain. */
const STRIKE_CHANCE_SLOPE = 3;

export class StrikeJudge {
  private readonly survivors: Uint8Array;
  private readonly roles: readonly number[];

  constructor(
    info: InformationSet,
    private readonly parameters: Parameters,
    /** For a strike at a hidden piece: the points added for striking at all, and how many times a loss counts. */
    private readonly risk: { readonly strikeBonus: number; readonly lossWeight: number },
  ) {
    this.survivors = info.board.lookups.survivors;
    this.roles = info.roles;
  }

  oddsBetween(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    let odds = attacker.oddsCache[defender.index];
    if (!odds) {
      odds = this.judge(attacker, defender);
      attacker.oddsCache[defender.index] = odds;
    }
    return odds;
  }

  /** Likeliest first. For an enemy's strike, the chances add up to the chance that it strikes at all. */
  branchesOf(odds: StrikeOdds): readonly Branch[] {
    odds.branches ??= this.groupByOutcome(odds);
    return odds.branches;
  }

  /** The chance that an enemy of this rank strikes a piece that may have any of those. */
  blindStrikeChance(attacker: RankOption, apparentRanks: readonly RankOption[]): number {
    const { blindStrikeChance, minBlindStrikeChance } = this.parameters;
    let gain = 0;
    let spread = Number.EPSILON;
    for (const defender of apparentRanks) {
      const points = defender.chance * this.gainOf(attacker, defender);
      gain += points;
      spread += Math.abs(points);
    }
    const odds =
      (blindStrikeChance / (1 - blindStrikeChance)) * Math.exp((STRIKE_CHANCE_SLOPE * gain) / spread);
    return Math.max(minBlindStrikeChance, odds / (1 + odds));
  }

  private judge(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    let gain = attacker.ours && defender.hidden ? this.risk.strikeBonus : 0;
    let win = 0;
    let loss = 0;
    for (const striker of attacker.ranks) {
      for (const target of defender.ranks) {
        const points = this.gainOf(striker, target);
        const chance =
          striker.chance * target.chance * this.strikeChance(attacker, defender, striker, points);
        const survivor = this.survivorOf(striker, target);
        gain += chance * points * this.weightOf(attacker, defender, target, points);
        if (survivor === ATTACKER_SURVIVES) win += chance;
        if (survivor === DEFENDER_SURVIVES) loss += chance;
      }
    }
    return { attacker, defender, gain, win, loss, branches: undefined };
  }

  /** The enemy knows its own rank, so each rank strikes only as often as its odds justify. */
  private strikeChance(
    attacker: PieceModel,
    defender: PieceModel,
    striker: RankOption,
    points: number,
  ): number {
    if (attacker.ours) return 1;
    if (this.isStill(striker)) return 0;
    if (!defender.strikeChances) return points > 0 || !attacker.hidden ? 1 : 0;
    const least = defender.mobility === 0 && points > 0 ? GOAL_STRIKE_CHANCE : 0;
    return Math.max(least, defender.strikeChances[striker.kind] ?? 0);
  }

  private weightOf(attacker: PieceModel, defender: PieceModel, target: RankOption, points: number): number {
    const { hiddenThreatWeight, bombLossWeight } = this.parameters;
    if (!attacker.ours) return attacker.hidden && !defender.hidden ? hiddenThreatWeight : 1;
    if (points >= 0 || !defender.hidden) return 1;
    return this.risk.lossWeight * (this.isStill(target) ? bombLossWeight : 1);
  }

  private groupByOutcome({ attacker, defender }: StrikeOdds): Branch[] {
    const groups = new Map<number, Branch[]>();
    for (const striker of attacker.ranks) {
      for (const target of defender.ranks) {
        const points = this.gainOf(striker, target);
        const chance =
          striker.chance * target.chance * this.strikeChance(attacker, defender, striker, points);
        if (chance === 0) continue;
        const enemy = attacker.ours ? target : striker;
        // A Bomb and a goal each get a group of their own, since play goes on differently after them.
        const outcome =
          (this.isStill(enemy) ? this.roles[enemy.kind] : this.survivorOf(striker, target)) ?? 0;
        const group = groups.get(outcome) ?? [];
        group.push({ kind: enemy.kind, chance });
        groups.set(outcome, group);
      }
    }
    return [...groups.values()].map(medianOf).sort((a, b) => b.chance - a.chance);
  }

  private gainOf(attacker: RankOption, defender: RankOption): number {
    const survivor = this.survivorOf(attacker, defender);
    const won = survivor === DEFENDER_SURVIVES ? defender.secrecyValue : defender.value;
    return won - (survivor === ATTACKER_SURVIVES ? attacker.secrecyValue : attacker.value);
  }

  private survivorOf(attacker: RankOption, defender: RankOption): number | undefined {
    return this.survivors[attacker.kind * MAX_KINDS + defender.kind];
  }

  private isStill({ kind }: RankOption): boolean {
    return (this.roles[kind] ?? 0) >= BOMB;
  }
}

function medianOf(group: readonly Branch[]): Branch {
  const chance = group.reduce((sum, each) => sum + each.chance, 0);
  let below = 0;
  for (const each of group) {
    below += each.chance;
    if (2 * below >= chance) return { kind: each.kind, chance };
  }
  return { kind: 0, chance };
}
