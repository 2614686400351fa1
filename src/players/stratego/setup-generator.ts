/** Set-ups that make sense on any board, and vary as people's do. */

import type { Color } from '../../base/color.js';
import { maxBy } from '../../base/numbers.js';
import { pick, type Random, shuffled } from '../../base/random.js';
import type { Placement, Setup } from '../../games/game.js';
import { allSquares, neighborsOf, type Square } from '../../games/grid.js';
import { armyKinds, type Variant } from '../../games/stratego/variant.js';
import { priorsOf } from './priors.js';
import { BOMB, FLAG, GENERAL, rolesOf, SPY } from './roles.js';
import { isExposed, placeWorth, setupInputs } from './setup-value.js';
import { shippedWeights, type Weights } from './weights.js';

/** The chance of each habit. They are drawn before the drafts are judged, so none can become a rule. */
const WALLED_GOAL = 0.7;
const FRONT_BOMB = 0.22;
const SPY_PAIR = 0.45;
/** An army with fewer Bombs than this has none to spare for the front. */
const SPARE_BOMBS = 5;

/** The exponent on the priors: above 1, pieces keep to their usual places more than in human set-ups. */
const PRIOR_EXPONENT = 1.3;
/** The factor in favour of a Spy beside the General. */
const SPY_PAIR_WEIGHT = 30;
const SWAPS_PER_SQUARE = 15;

export interface SetupCare {
  /** The best of this many is used. */
  readonly drafts: number;
  /** How strongly moving pieces are drawn to the places where they have won: a factor on those log odds. */
  readonly tilt: number;
}

const USUAL_CARE: SetupCare = { drafts: 12, tilt: 0 };

export function generateSetup(
  variant: Variant,
  color: Color,
  random: Random,
  weights: Weights = shippedWeights(),
  { drafts, tilt } = USUAL_CARE,
): Setup {
  const network = weights.networks.setup;
  // The goal and the Bombs are left out, since an opponent gains most by learning where those stand.
  const drafter = new Drafter(variant, color, random, (square, role) =>
    tilt && role < BOMB ? Math.exp(tilt * placeWorth(network, variant, color, square, role)) : 1,
  );
  const worth = (pieces: readonly Placement[]) => network.logOddsOf(setupInputs(variant, color, pieces));
  return {
    pieces: maxBy(
      Array.from({ length: drafts }, () => drafter.draft()),
      worth,
    ),
  };
}

/** One draft, not judged. */
export function draftSetup(variant: Variant, color: Color, random: Random): Setup {
  return { pieces: new Drafter(variant, color, random).draft() };
}

/** By square: a kind, or undefined. */
type Layout = (number | undefined)[];

class Drafter {
  private readonly roles: readonly number[];
  private readonly neighbors: readonly (readonly Square[])[];
  /** By square and then by kind. */
  private readonly usual: readonly (readonly number[])[];
  private readonly army: readonly number[];
  private readonly exposed: readonly Square[];
  private readonly walled: boolean;
  private readonly frontBomb: boolean;
  private readonly spyPair: boolean;

  constructor(
    private readonly variant: Variant,
    private readonly color: Color,
    private readonly random: Random,
    favour: (square: Square, role: number) => number = () => 1,
  ) {
    const priors = priorsOf(variant, color);
    this.roles = rolesOf(variant);
    this.neighbors = allSquares(variant).map((square) => neighborsOf(variant, square));
    this.usual = allSquares(variant).map(
      (square) =>
        priors
          .get(square)
          ?.map((odds, kind) => odds ** PRIOR_EXPONENT * favour(square, this.roles[kind] ?? 0)) ?? [],
    );
    this.army = armyKinds(variant, color);
    this.exposed = variant.homes[color].filter((square) => isExposed(variant, color, square));
    const bombs = this.army.filter((kind) => this.roles[kind] === BOMB);
    this.walled = random() < WALLED_GOAL;
    this.frontBomb = random() < FRONT_BOMB && bombs.length >= SPARE_BOMBS;
    this.spyPair = random() < SPY_PAIR;
  }

  /** Places the goal and the Bombs that the habits call for, then the other pieces. */
  draft(): Placement[] {
    const { variant, color, random, roles, exposed } = this;
    const home = variant.homes[color];
    const army = [...this.army];
    const layout: Layout = this.neighbors.map(() => undefined);
    const isFree = (square: Square) => home.includes(square) && layout[square] === undefined;
    const place = (square: Square | undefined, role: number) => {
      const index = army.findIndex((kind) => roles[kind] === role);
      if (index >= 0 && square !== undefined && isFree(square)) [layout[square]] = army.splice(index, 1);
    };

    const goals = army
      .filter((kind) => roles[kind] === FLAG)
      .map((kind) => {
        const draw = (square: Square) => random() ** (1 / (this.usual[square]?.[kind] ?? 1));
        const square = maxBy(home.filter(isFree), (each) => draw(each) - 2 * Number(exposed.includes(each)));
        place(square, FLAG);
        return square;
      });
    const wall = this.walled ? goals.flatMap((goal) => neighborsOf(variant, goal)) : [];
    for (const square of shuffled(wall, random)) place(square, BOMB);
    place(pick(this.frontBomb ? exposed.filter(isFree) : [], random), BOMB);

    const squares = shuffled(home.filter(isFree), random);
    for (const [index, square] of squares.entries()) layout[square] = army[index];
    this.mix(layout, squares);
    return layout.flatMap((kind, square) => (kind === undefined ? [] : [{ square, kind }]));
  }

  /** Swaps the pieces on those squares at random, weighted towards their usual places (Metropolis). */
  private mix(layout: Layout, squares: readonly Square[]): void {
    const swap = (one: Square, other: Square): void => {
      const kind = layout[one];
      layout[one] = layout[other];
      layout[other] = kind;
    };
    for (let swaps = SWAPS_PER_SQUARE * squares.length; swaps > 0; swaps--) {
      const one = pick(squares, this.random) ?? 0;
      const other = pick(squares, this.random) ?? 0;
      const before = this.weightOf(layout, one) * this.weightOf(layout, other);
      swap(one, other);
      if (this.weightOf(layout, one) * this.weightOf(layout, other) < before * this.random())
        swap(one, other);
    }
  }

  private weightOf(layout: Layout, square: Square): number {
    const kind = layout[square];
    if (kind === undefined) return 1;
    const usual = this.usual[square]?.[kind] ?? 1;
    const role = this.roles[kind];
    if (!this.spyPair || (role !== SPY && role !== GENERAL)) return usual;
    const isPartner = (next: Square) => {
      const other = layout[next];
      return other !== undefined && this.roles[other] === (role === SPY ? GENERAL : SPY);
    };
    return this.neighbors[square]?.some(isPartner) ? SPY_PAIR_WEIGHT * usual : usual;
  }
}
