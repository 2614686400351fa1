import { byColor, type Color, opposite } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
import type { Square } from '../../games/grid.js';
import {
  type Cell,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  type Side,
  sideIn,
} from '../../games/stratego/cell.js';
import { fullArmy, isMobile, kindOf, type Variant } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Beliefs, chanceOf, couldBe } from './beliefs.js';
import type { Dossier } from './information-set.js';
import { isObstacle, valuesOf } from './piece-values.js';
import { type Clash, type Mood, ourStrike, type Profile, type Stake, theirStrike } from './strike-odds.js';
import { WEIGHTS } from './weights.js';

/** What one side's pieces are worth to us. */
export interface Prices {
  /** By kind. */
  readonly values: readonly number[];
  /** The share of a moving piece's value that is added while its rank is hidden. */
  readonly secrecy: number;
  readonly goal: number;
}

/** How the game stands in material, and what follows from it. */
export interface Balance {
  readonly ours: Prices;
  readonly theirs: Prices;
  readonly mood: Mood;
}

/** The side that is behind is content to wait longer. */
const IMPATIENCE_WHEN_BEHIND = 0.3;
/** A lead beyond these ratios changes nothing more. */
const MAX_SWING = 3;
const MAX_PRUDENCE = 2;
const MAX_TRADING = 2;

export function balanceOf({ variant, color, lost, pieces, quietPlies }: StrategoView): Balance {
  const enemy = opposite(color);
  const alive = byColor((side) =>
    fullArmy(variant, side).map((count, kind) => count - (lost[side][kind] ?? 0)),
  );
  const values = valuesOf(variant, alive);
  const material = byColor((side) => materialOf(variant, alive[side], values[side]));
  const lead = (material[color] + 1) / (material[enemy] + 1);
  const swing = clamp(lead, 1 / MAX_SWING, MAX_SWING) ** WEIGHTS.stakes;
  const trading = Math.min(MAX_TRADING, lead ** WEIGHTS.trading);
  // A secret is worth less once few pieces are left to hide among.
  const secrecyOf = (side: Color) => {
    const hidden = pieces.filter((piece) => piece?.color === side && !('kind' in piece && piece.revealed));
    return WEIGHTS.secrecy * Math.sqrt(hidden.length / total(fullArmy(variant, side)));
  };
  return {
    ours: {
      values: values[color].map((value, kind) => (isMobile(variant, kind) ? value / trading : value)),
      secrecy: secrecyOf(color),
      goal: WEIGHTS.ownGoal * swing,
    },
    theirs: { values: values[enemy], secrecy: secrecyOf(enemy), goal: WEIGHTS.goal / Math.min(1, swing) },
    mood: {
      curiosity: quietPlies * WEIGHTS.impatience * (lead < 1 ? IMPATIENCE_WHEN_BEHIND : 1),
      caution: WEIGHTS.caution * Math.min(MAX_PRUDENCE, lead) ** WEIGHTS.prudence,
    },
  };
}

function materialOf(variant: Variant, counts: readonly number[], values: readonly number[]): number {
  return total(counts.map((count, kind) => (isMobile(variant, kind) ? count * (values[kind] ?? 0) : 0)));
}

/** An enemy further than this from our goal is no intruder. */
const INTRUDER_STEPS = 7;
/** A rank that is less likely than this is left out. */
const UNLIKELY = 1e-4;

/** What each piece is worth in the present position, and what any strike would gain. Lasts one move. */
export class Appraisal {
  private readonly balance: Balance;
  readonly ourGoals: readonly Square[];
  private readonly variant: Variant;
  /** By kind: how many of our pieces the enemy has not seen. */
  private readonly ourHidden: readonly number[];
  private readonly enemySquares = new Map<number, Square>();
  private readonly profiles = new Map<Cell, Profile>();
  /** Our pieces of one kind and state share a profile, and so the work of every clash. */
  private readonly alike = new Map<number, Profile>();
  private count = 0;

  constructor(
    private readonly dossier: Dossier,
    view: StrategoView,
    private readonly beliefs: Beliefs,
  ) {
    const { variant } = view;
    const { side, position } = dossier;
    this.variant = variant;
    this.balance = balanceOf(view);
    const ours = dossier.squaresOf(side);
    const hidden = ours.map((square) => position.board.at(square)).filter((cell) => !(cell & REVEALED));
    this.ourHidden = variant.kinds.map((_, kind) => hidden.filter((cell) => kindIn(cell) === kind).length);
    this.ourGoals = ours.filter((square) => kindOf(variant, kindIn(position.board.at(square))).goal);
    for (const square of dossier.squaresOf(side ^ 1)) {
      this.enemySquares.set(identityIn(position.board.at(square)), square);
    }
  }

  pricesOf(side: Side): Prices {
    return side === this.dossier.side ? this.balance.ours : this.balance.theirs;
  }

  profile(cell: Cell): Profile {
    let profile = this.profiles.get(cell);
    if (!profile) {
      profile = sideIn(cell) === this.dossier.side ? this.ourProfile(cell) : this.theirProfile(cell);
      this.profiles.set(cell, profile);
    }
    return profile;
  }

  /** A strike at a neighbour. */
  clash(attacker: Profile, defender: Profile): Clash {
    let clash = attacker.clashes[defender.index];
    if (!clash) {
      clash = attacker.ours
        ? ourStrike(this.variant, attacker, defender, this.balance.mood)
        : theirStrike(this.variant, attacker, defender);
      attacker.clashes[defender.index] = clash;
    }
    return clash;
  }

  private ourProfile(cell: Cell): Profile {
    const { variant, dossier } = this;
    const kind = kindIn(cell);
    const guards =
      isObstacle(kindOf(variant, kind)) &&
      this.ourGoals.some((goal) => dossier.position.board.adjacent(goal, identityIn(cell)));
    const key = 2 * (kind | (cell & (MOVED | RAN | REVEALED))) + Number(guards);
    const twin = this.alike.get(key);
    if (twin) return twin;
    const stake = this.stake(cell, kind, 1);
    const seeming = this.ourHidden.map((count, other) => (couldBe(cell, kindOf(variant, other)) ? count : 0));
    const profile = this.newProfile(
      cell,
      [guards ? { ...stake, worth: stake.worth + WEIGHTS.guardPost * this.balance.ours.goal } : stake],
      cell & REVEALED ? undefined : this.stakes(cell, seeming),
    );
    this.alike.set(key, profile);
    return profile;
  }

  private theirProfile(cell: Cell): Profile {
    const { variant, dossier, beliefs } = this;
    const square = this.enemySquares.get(identityIn(cell)) ?? 0;
    const odds = cell & REVEALED ? undefined : beliefs.get(identityIn(cell));
    const stakes = odds ? this.stakes(cell, odds) : [this.stake(cell, kindIn(cell), 1)];
    const goalBeside = total(
      dossier.terrain
        .beside(square)
        .map((next) => chanceOf(variant.kinds, beliefs.get(next), ({ goal }) => goal)),
    );
    const steps = Math.min(...this.ourGoals.map((goal) => dossier.terrain.distance(goal, square)));
    const intrusion = WEIGHTS.intruder * Math.max(0, 1 - steps / INTRUDER_STEPS);
    const bounty = ({ kind, worth }: Stake) => {
      const each = kindOf(variant, kind);
      if (isObstacle(each)) return goalBeside * WEIGHTS.guardPost * this.balance.theirs.goal;
      return each.goal ? 0 : intrusion * worth;
    };
    return this.newProfile(
      cell,
      stakes.map((stake) => ({ ...stake, worth: stake.worth + bounty(stake) })),
      undefined,
    );
  }

  private newProfile(cell: Cell, stakes: readonly Stake[], guise: readonly Stake[] | undefined): Profile {
    const ours = sideIn(cell) === this.dossier.side;
    const hidden = !(cell & REVEALED);
    const moving = (movement: string) =>
      stakes.filter(({ kind }) => kindOf(this.variant, kind).movement === movement);
    const mobility = 1 - total(moving('still').map(({ chance }) => chance));
    const profile = {
      index: this.count++,
      ours,
      hidden,
      mobility,
      stakes,
      guise,
      clashes: [],
      running: undefined,
    };
    if (ours || !hidden) return profile;
    return { ...profile, running: { ...profile, stakes: moving('run'), clashes: [] } };
  }

  private stakes(cell: Cell, weights: readonly number[]): Stake[] {
    const sum = total(weights);
    return weights.flatMap((weight, kind) =>
      weight > UNLIKELY * sum ? [this.stake(cell, kind, weight / sum)] : [],
    );
  }

  private stake(cell: Cell, kind: number, chance: number): Stake {
    const { values, secrecy, goal } = this.pricesOf(sideIn(cell));
    const each = kindOf(this.variant, kind);
    if (each.goal) return { kind, chance, worth: goal, secret: 0 };
    const value = values[kind] ?? 0;
    // A Bomb does its harm only while it is hidden.
    const share = isMobile(this.variant, kind) ? secrecy : 1;
    const secret = cell & (REVEALED | RAN) ? 0 : share * value;
    return { kind, chance, worth: value + secret, secret };
  }
}
