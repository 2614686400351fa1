/** What a strike is worth when a rank in it is hidden from one side or from both. */

import { isMobile, kindOf, type Survivor, survivorOf, type Variant } from '../../games/stratego/variant.js';
import { WEIGHTS } from './weights.js';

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
  /** Its possible ranks, as far as we know. */
  readonly ranks: readonly RankOption[];
  /** For a hidden piece of ours: its possible ranks, as far as the enemy knows. */
  readonly apparentRanks: readonly RankOption[] | undefined;
  /** For a hidden enemy: the same piece with only the ranks that can strike from a distance. */
  readonly running: PieceModel | undefined;
  /** A cache, by the defender's index. */
  readonly oddsCache: (StrikeOdds | undefined)[];
}

/** One outcome of a strike. `kind` is the median of the enemy ranks that lead to it. */
export interface Branch {
  readonly kind: number;
  readonly chance: number;
}

/** One enemy rank in a strike, and who would survive it. */
type StrikeCase = Branch & { readonly survivor: Survivor };

export interface StrikeOdds {
  /** The points that the attacker's side can expect. */
  readonly gain: number;
  /** The chance that the attacker takes the square. */
  readonly success: number;
  /** Likeliest first. For an enemy's strike, the chances add up to the chance that it strikes at all. */
  readonly branches: readonly Branch[];
}

/** How we weigh a strike at a hidden piece. */
export interface RiskAttitude {
  /** Points added for striking at all. */
  readonly strikeBonus: number;
  /** Losses count this many times. */
  readonly lossWeight: number;
}

/** The least chance that an enemy strikes our goal, or a Bomb that it beats: by then it probably suspects them. */
const GOAL_STRIKE_CHANCE = 0.6;
/** How steeply the chance of a blind strike rises with its expected gain. */
const STRIKE_CHANCE_SLOPE = 3;

export function ourStrike(
  variant: Variant,
  attacker: PieceModel,
  defender: PieceModel,
  risk: RiskAttitude,
): StrikeOdds {
  const cases: StrikeCase[] = [];
  let gain = defender.hidden ? risk.strikeBonus : 0;
  for (const ours of attacker.ranks) {
    for (const theirs of defender.ranks) {
      const points = gainOf(variant, ours, theirs);
      const lossWeight = risk.lossWeight * (isMobile(variant, theirs.kind) ? 1 : WEIGHTS.bombLossWeight);
      gain += theirs.chance * (points < 0 && defender.hidden ? points * lossWeight : points);
      const { kind, chance } = theirs;
      cases.push({ kind, chance, survivor: survivorOf(variant, ours.kind, kind) });
    }
  }
  return oddsOf(variant, gain, cases);
}

/** The enemy knows its own rank, so each rank strikes only as often as its odds justify. */
export function theirStrike(variant: Variant, attacker: PieceModel, defender: PieceModel): StrikeOdds {
  const cases: StrikeCase[] = [];
  let gain = 0;
  for (const theirs of attacker.ranks) {
    if (!isMobile(variant, theirs.kind)) continue;
    for (const ours of defender.ranks) {
      const points = gainOf(variant, theirs, ours);
      const takesStillPiece = defender.mobility === 0 && points > 0;
      const strikeChance = defender.apparentRanks
        ? Math.max(
            blindStrikeChance(variant, theirs, defender.apparentRanks),
            takesStillPiece ? GOAL_STRIKE_CHANCE : 0,
          )
        : Number(points > 0 || !attacker.hidden);
      const chance = theirs.chance * strikeChance;
      gain += chance * points * (attacker.hidden && !defender.hidden ? WEIGHTS.hiddenThreatWeight : 1);
      if (chance > 0)
        cases.push({ kind: theirs.kind, chance, survivor: survivorOf(variant, theirs.kind, ours.kind) });
    }
  }
  return oddsOf(variant, gain, cases);
}

function blindStrikeChance(
  variant: Variant,
  attacker: RankOption,
  apparentRanks: readonly RankOption[],
): number {
  let gain = 0;
  let spread = Number.MIN_VALUE;
  for (const defender of apparentRanks) {
    const points = defender.chance * gainOf(variant, attacker, defender);
    gain += points;
    spread += Math.abs(points);
  }
  const odds =
    (WEIGHTS.blindStrikeChance / (1 - WEIGHTS.blindStrikeChance)) *
    Math.exp((STRIKE_CHANCE_SLOPE * gain) / spread);
  return Math.max(WEIGHTS.minBlindStrikeChance, odds / (1 + odds));
}

function gainOf(variant: Variant, attacker: RankOption, defender: RankOption): number {
  switch (survivorOf(variant, attacker.kind, defender.kind)) {
    case 'attacker':
      return defender.value - attacker.secrecyValue;
    case 'defender':
      return defender.secrecyValue - attacker.value;
    case 'neither':
      return defender.value - attacker.value;
  }
}

/** Groups the enemy's possible ranks by the outcome of the strike. */
function oddsOf(variant: Variant, gain: number, cases: readonly StrikeCase[]): StrikeOdds {
  const groups = new Map<string, Branch[]>();
  let success = 0;
  for (const each of cases) {
    const { goal, movement } = kindOf(variant, each.kind);
    const outcome = goal ? 'goal' : movement === 'still' ? 'still' : each.survivor;
    const group = groups.get(outcome);
    if (group) group.push(each);
    else groups.set(outcome, [each]);
    if (each.survivor === 'attacker') success += each.chance;
  }
  const branches = Array.from(groups.values(), medianOf).sort((a, b) => b.chance - a.chance);
  return { gain, success, branches };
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
