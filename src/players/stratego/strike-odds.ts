/** What a strike is worth when a rank in it is hidden from one side or from both. */
import { isMobile, kindOf, survivorOf, type Variant } from '../../games/stratego/variant.js';
import { WEIGHTS } from './weights.js';

/** One rank that a piece may have. */
export interface Stake {
  readonly kind: number;
  readonly chance: number;
  /** Points lost with the piece. */
  readonly worth: number;
  /** The part of them that is lost as soon as the rank is seen. */
  readonly secret: number;
}

/** A piece as the search sees it. */
export interface Profile {
  readonly index: number;
  readonly ours: boolean;
  readonly hidden: boolean;
  /** The chance that it can move. */
  readonly mobility: number;
  /** What we believe. */
  readonly stakes: readonly Stake[];
  /** For a hidden piece of ours: what the enemy should believe. */
  readonly guise: readonly Stake[] | undefined;
  /** For a hidden enemy: the part of it that can strike from afar. */
  readonly running: Profile | undefined;
  /** By the defender's index. */
  readonly clashes: (Clash | undefined)[];
}

/** One way for a strike to end, with an enemy rank that stands for all that end it so. */
export interface Branch {
  readonly kind: number;
  readonly chance: number;
}

export interface Clash {
  /** The points that the attacker's side can expect. */
  readonly gain: number;
  /** The chance that the attacker takes the square. */
  readonly success: number;
  /** Likeliest first. The chances of an enemy's strike add up to the chance that it is dared. */
  readonly branches: readonly Branch[];
}

/** Our attitude to a gamble. */
export interface Mood {
  /** Points added for striking at all. */
  readonly curiosity: number;
  /** Losses count this many times. */
  readonly caution: number;
}

/** An enemy that has come up to our goal, or to a Bomb beside it, probably suspects as much. */
const DARING_AT_THE_GOAL = 0.6;
/** How sharply daring follows the odds. */
const SHREWDNESS = 3;

export function ourStrike(variant: Variant, attacker: Profile, defender: Profile, mood: Mood): Clash {
  const endings = new Endings(variant);
  let gain = defender.hidden ? mood.curiosity : 0;
  for (const ours of attacker.stakes) {
    for (const theirs of defender.stakes) {
      const points = gainOf(variant, ours, theirs);
      const fear = mood.caution * (isMobile(variant, theirs.kind) ? 1 : WEIGHTS.bombFear);
      gain += theirs.chance * (points < 0 && defender.hidden ? points * fear : points);
      endings.add(ours.kind, theirs.kind, theirs);
    }
  }
  return endings.clash(gain);
}

/** The enemy knows its own rank, and strikes only with those that like their odds. */
export function theirStrike(variant: Variant, attacker: Profile, defender: Profile): Clash {
  const endings = new Endings(variant);
  let gain = 0;
  for (const theirs of attacker.stakes) {
    if (!isMobile(variant, theirs.kind)) continue;
    for (const ours of defender.stakes) {
      const points = gainOf(variant, theirs, ours);
      const prize = defender.mobility === 0 && points > 0;
      const dared = defender.guise
        ? Math.max(daring(variant, theirs, defender.guise), prize ? DARING_AT_THE_GOAL : 0)
        : Number(points > 0 || !attacker.hidden);
      const chance = theirs.chance * dared;
      gain += chance * points * (attacker.hidden && !defender.hidden ? WEIGHTS.wariness : 1);
      if (chance > 0) endings.add(theirs.kind, ours.kind, { kind: theirs.kind, chance });
    }
  }
  return endings.clash(gain);
}

function daring(variant: Variant, attacker: Stake, guise: readonly Stake[]): number {
  let gain = 0;
  let swing = Number.MIN_VALUE;
  for (const defender of guise) {
    const points = defender.chance * gainOf(variant, attacker, defender);
    gain += points;
    swing += Math.abs(points);
  }
  const odds = (WEIGHTS.daring / (1 - WEIGHTS.daring)) * Math.exp((SHREWDNESS * gain) / swing);
  return Math.max(WEIGHTS.leastDaring, odds / (1 + odds));
}

function gainOf(variant: Variant, attacker: Stake, defender: Stake): number {
  switch (survivorOf(variant, attacker.kind, defender.kind)) {
    case 'attacker':
      return defender.worth - attacker.secret;
    case 'defender':
      return defender.secret - attacker.worth;
    case 'neither':
      return defender.worth - attacker.worth;
  }
}

/** Gathers the enemy's ranks by how the strike ends. */
class Endings {
  private readonly groups = new Map<string, Branch[]>();
  private success = 0;

  constructor(private readonly variant: Variant) {}

  add(attacker: number, defender: number, enemy: Branch): void {
    const survivor = survivorOf(this.variant, attacker, defender);
    const { goal, movement } = kindOf(this.variant, enemy.kind);
    const ending = goal ? 'goal' : movement === 'still' ? 'still' : survivor;
    const group = this.groups.get(ending);
    if (group) group.push(enemy);
    else this.groups.set(ending, [enemy]);
    if (survivor === 'attacker') this.success += enemy.chance;
  }

  clash(gain: number): Clash {
    const branches = Array.from(this.groups.values(), middleOf).sort((a, b) => b.chance - a.chance);
    return { gain, success: this.success, branches };
  }
}

function middleOf(group: readonly Branch[]): Branch {
  const chance = group.reduce((sum, each) => sum + each.chance, 0);
  let below = 0;
  for (const each of group) {
    below += each.chance;
    if (2 * below >= chance) return { kind: each.kind, chance };
  }
  return { kind: 0, chance };
}
