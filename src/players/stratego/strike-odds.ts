/** What a strike is worth when a rank in it is hidden from one side or from both. */

import { ATTACKER_SURVIVES, DEFENDER_SURVIVES } from '../../games/stratego/board.js';
import { MAX_KINDS } from '../../games/stratego/variant.js';
import type { InformationSet } from './information-set.js';
import type { Material } from './material.js';
import { zeros } from './network.js';
import type { Parameters } from './parameters.js';
import { BOMB } from './roles.js';

/** A piece as the search sees it. */
export interface PieceModel {
  readonly index: number;
  readonly ours: boolean;
  readonly hidden: boolean;
  /** The chance that it can move. */
  readonly mobility: number;
  /** The kinds that it may be, as far as we know. A piece of ours has one. */
  readonly kinds: readonly number[];
  /** By kind: its chance, the points lost with the piece, and the part of them that is lost as soon as it is seen. */
  readonly chances: readonly number[];
  readonly values: readonly number[];
  readonly secrecyValues: readonly number[];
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
  /** The points that the attacker's side can expect, with each risk priced. */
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

/** How steeply the chance of a blind strike rises with its expected gain. */
const STRIKE_CHANCE_SLOPE = 3;

export class StrikeJudge {
  private readonly survivors: Uint8Array;
  private readonly roles: readonly number[];

  constructor(
    info: InformationSet,
    private readonly parameters: Parameters,
    private readonly material: Material,
    /** The points added to every strike of ours at a hidden piece. */
    private readonly strikeBonus: number,
  ) {
    this.survivors = info.board.lookups.survivors;
    this.roles = info.roles;
  }

  oddsBetween(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    let odds = attacker.oddsCache[defender.index];
    if (!odds) {
      odds = attacker.ours ? this.judgeOurs(attacker, defender) : this.judgeTheirs(attacker, defender);
      attacker.oddsCache[defender.index] = odds;
    }
    return odds;
  }

  /** Likeliest first. For an enemy's strike, the chances add up to the chance that it strikes at all. */
  branchesOf(odds: StrikeOdds): readonly Branch[] {
    odds.branches ??= this.groupByOutcome(odds);
    return odds.branches;
  }

  /** By the enemy's kind: the chance that it strikes a hidden piece of ours that seems to have these chances. */
  blindStrikeChances(apparent: readonly number[]): number[] {
    const { blindStrikeChance, minBlindStrikeChance } = this.parameters;
    const { ours, theirs } = this.material;
    const chances = zeros(apparent.length);
    for (let striker = 0; striker < chances.length; striker++) {
      if (!theirs.alive[striker] || this.isStill(striker)) continue;
      let gain = 0;
      let spread = Number.EPSILON;
      for (const target of ours.hiddenKinds) {
        const survivor = this.survivorOf(striker, target);
        const won =
          (ours.secrecyValues[target] ?? 0) +
          (survivor === DEFENDER_SURVIVES ? 0 : (ours.values[target] ?? 0));
        const lost =
          (theirs.secrecyValues[striker] ?? 0) +
          (survivor === ATTACKER_SURVIVES ? 0 : (theirs.values[striker] ?? 0));
        const points = (apparent[target] ?? 0) * (won - lost);
        gain += points;
        spread += Math.abs(points);
      }
      const odds =
        (blindStrikeChance / (1 - blindStrikeChance)) * Math.exp((STRIKE_CHANCE_SLOPE * gain) / spread);
      chances[striker] = Math.max(minBlindStrikeChance, odds / (1 + odds));
    }
    return chances;
  }

  /** The points that the attacker's side gains, if the two pieces are of these kinds. */
  pointsOf(attacker: PieceModel, striker: number, defender: PieceModel, target: number): number {
    const survivor = this.survivorOf(striker, target);
    const won = (survivor === DEFENDER_SURVIVES ? defender.secrecyValues : defender.values)[target] ?? 0;
    return won - ((survivor === ATTACKER_SURVIVES ? attacker.secrecyValues : attacker.values)[striker] ?? 0);
  }

  private judgeOurs(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    const { kinds, chances, hidden } = defender;
    const striker = attacker.kinds[0] ?? 0;
    const lossWeight = hidden ? this.parameters.lossWeight * (this.material.lossWeights[striker] ?? 1) : 1;
    const bombLossWeight = hidden ? lossWeight * this.parameters.bombLossWeight : 1;
    let gain = hidden ? this.strikeBonus : 0;
    let win = 0;
    let loss = 0;
    for (let index = 0; index < kinds.length; index++) {
      const target = kinds[index] ?? 0;
      const chance = chances[target] ?? 0;
      const points = chance * this.pointsOf(attacker, striker, defender, target);
      const survivor = this.survivorOf(striker, target);
      gain += points >= 0 ? points : points * (this.isStill(target) ? bombLossWeight : lossWeight);
      if (survivor === ATTACKER_SURVIVES) win += chance;
      if (survivor === DEFENDER_SURVIVES) loss += chance;
    }
    return { attacker, defender, gain, win, loss, branches: undefined };
  }

  private judgeTheirs(attacker: PieceModel, defender: PieceModel): StrikeOdds {
    const { kinds, chances } = attacker;
    const target = defender.kinds[0] ?? 0;
    let gain = 0;
    let win = 0;
    let loss = 0;
    for (let index = 0; index < kinds.length; index++) {
      const striker = kinds[index] ?? 0;
      const points = this.pointsOf(attacker, striker, defender, target);
      const chance = (chances[striker] ?? 0) * this.strikeChance(attacker, striker, defender, points);
      const survivor = this.survivorOf(striker, target);
      gain += chance * points;
      if (survivor === ATTACKER_SURVIVES) win += chance;
      if (survivor === DEFENDER_SURVIVES) loss += chance;
    }
    if (attacker.hidden && !defender.hidden)
      gain *= this.parameters.hiddenThreatWeight * (this.material.lossWeights[target] ?? 1);
    return { attacker, defender, gain, win, loss, branches: undefined };
  }

  /** The enemy knows its own rank, so each rank strikes only as often as its odds justify. */
  private strikeChance(attacker: PieceModel, striker: number, defender: PieceModel, points: number): number {
    if (this.isStill(striker)) return 0;
    if (!defender.strikeChances) return points > 0 || !attacker.hidden ? 1 : 0;
    const chance = defender.strikeChances[striker] ?? 0;
    if (defender.mobility === 0 && points > 0) return Math.max(this.parameters.goalStrikeChance, chance);
    return attacker.hidden ? chance : chance * this.parameters.knownStrikerShare;
  }

  private groupByOutcome({ attacker, defender }: StrikeOdds): Branch[] {
    const [own, enemy] = attacker.ours ? [attacker, defender] : [defender, attacker];
    const ownKind = own.kinds[0] ?? 0;
    const groups: Branch[][] = [];
    for (const kind of enemy.kinds) {
      const strikes = attacker.ours
        ? 1
        : this.strikeChance(enemy, kind, own, this.pointsOf(enemy, kind, own, ownKind));
      const chance = (enemy.chances[kind] ?? 0) * strikes;
      if (chance === 0) continue;
      const survivor = attacker.ours ? this.survivorOf(ownKind, kind) : this.survivorOf(kind, ownKind);
      // A Bomb and a goal each get a group of their own, since play goes on differently after them.
      const outcome = this.isStill(kind) ? (this.roles[kind] ?? 0) : survivor;
      groups[outcome] ??= [];
      groups[outcome].push({ kind, chance });
    }
    return groups
      .filter(Boolean)
      .map(medianOf)
      .sort((a, b) => b.chance - a.chance);
  }

  private survivorOf(striker: number, target: number): number {
    return this.survivors[striker * MAX_KINDS + target] ?? 0;
  }

  private isStill(kind: number): boolean {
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

/** The mean of a list by kind, over the kinds that a piece may be. */
export function meanOver({ kinds, chances }: PieceModel, byKind: readonly number[]): number {
  let sum = 0;
  for (const kind of kinds) sum += (chances[kind] ?? 0) * (byKind[kind] ?? 0);
  return sum;
}
