import { byColor, opposite } from '../../games/color.js';
import type { Square } from '../../games/grid.js';
import { type Cell, identityIn, kindIn, MOVED, RAN, REVEALED, sideIn } from '../../games/stratego/cell.js';
import { fullArmy, kindOf, total, type Variant } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Beliefs, chanceOf, couldBe } from './beliefs.js';
import { type Clash, type Mood, ourStrike, type Profile, type Stake, theirStrike } from './clash.js';
import type { Dossier } from './dossier.js';
import { WEIGHTS } from './weights.js';
import { isMobile, isObstacle, valuesOf } from './worth.js';

/** An enemy further than this from our goal is no intruder. */
const INTRUDER_STEPS = 7;
/** The side that is behind is content to wait longer. */
const IMPATIENCE_WHEN_BEHIND = 0.3;
const UNLIKELY = 1e-4;

/** What each piece is worth in the present position, and what any strike would gain. Lasts one move. */
export class Appraisal {
  /** Our material over the enemy's. */
  readonly lead: number;
  readonly ourGoals: readonly Square[];
  private readonly variant: Variant;
  private readonly ourValues: readonly number[];
  private readonly theirValues: readonly number[];
  private readonly ourHidden: readonly number[];
  private readonly secrecy: readonly number[];
  private readonly mood: Mood;
  private readonly enemySquares = new Map<number, Square>();
  private readonly profiles = new Map<Cell, Profile>();
  private readonly alike = new Map<number, Profile>();
  private count = 0;

  constructor(
    private readonly dossier: Dossier,
    view: StrategoView,
    private readonly beliefs: Beliefs,
  ) {
    const { variant, color, lost } = view;
    const { side, position } = dossier;
    this.variant = variant;
    const alive = byColor((each) =>
      fullArmy(variant, each).map((count, kind) => count - (lost[each][kind] ?? 0)),
    );
    const values = valuesOf(variant, alive);
    const material = byColor((each) =>
      total(
        values[each].map((value, kind) =>
          isMobile(kindOf(variant, kind)) ? value * (alive[each][kind] ?? 0) : 0,
        ),
      ),
    );
    this.lead = (material[color] + 1) / (material[opposite(color)] + 1);
    const trading = Math.min(2, this.lead ** WEIGHTS.trading);
    this.ourValues = values[color].map((value, kind) =>
      isMobile(kindOf(variant, kind)) ? value / trading : value,
    );
    this.theirValues = values[opposite(color)];

    const ours = dossier.squaresOf(side);
    const hidden = ours.map((square) => position.board.at(square)).filter((cell) => !(cell & REVEALED));
    this.ourHidden = variant.kinds.map((_, kind) => hidden.filter((cell) => kindIn(cell) === kind).length);
    this.ourGoals = ours.filter((square) => kindOf(variant, kindIn(position.board.at(square))).goal);
    // A secret is worth less once few pieces are left to hide among.
    this.secrecy = [hidden.length, beliefs.size].map(
      (count) => WEIGHTS.secrecy * Math.sqrt(count / total(fullArmy(variant, color))),
    );
    this.mood = {
      curiosity: view.quietPlies * WEIGHTS.impatience * (this.lead < 1 ? IMPATIENCE_WHEN_BEHIND : 1),
      caution: WEIGHTS.caution * Math.min(2, this.lead) ** WEIGHTS.prudence,
    };
    for (const square of dossier.squaresOf(side ^ 1)) {
      this.enemySquares.set(identityIn(position.board.at(square)), square);
    }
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
        ? ourStrike(this.variant, attacker, defender, this.mood)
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
      [guards ? { ...stake, worth: stake.worth + WEIGHTS.guardPost * WEIGHTS.goal } : stake],
      cell & REVEALED ? undefined : this.stakes(cell, seeming),
    );
    this.alike.set(key, profile);
    return profile;
  }

  private theirProfile(cell: Cell): Profile {
    const { variant, dossier, beliefs } = this;
    const square = this.enemySquares.get(identityIn(cell)) ?? 0;
    const odds = cell & REVEALED ? undefined : beliefs.get(identityIn(cell));
    const stakes = odds ? this.stakes(cell & ~(MOVED | RAN), odds) : [this.stake(cell, kindIn(cell), 1)];
    const goalBeside = total(
      dossier.terrain
        .beside(square)
        .map((next) => chanceOf(variant.kinds, beliefs.get(next), ({ goal }) => goal)),
    );
    const steps = Math.min(...this.ourGoals.map((goal) => dossier.terrain.distance(goal, square)));
    const intrusion = WEIGHTS.intruder * Math.max(0, 1 - steps / INTRUDER_STEPS);
    const bounty = ({ kind, worth }: Stake) => {
      const each = kindOf(variant, kind);
      if (isObstacle(each)) return goalBeside * WEIGHTS.guardPost * WEIGHTS.goal;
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
    const ours = sideIn(cell) === this.dossier.side;
    const value = (ours ? this.ourValues : this.theirValues)[kind] ?? 0;
    const each = kindOf(this.variant, kind);
    const share = isMobile(each) ? (this.secrecy[ours ? 0 : 1] ?? 0) : Number(!each.goal);
    const secret = cell & (REVEALED | RAN) ? 0 : share * value;
    return { kind, chance, worth: value + secret, secret };
  }
}
