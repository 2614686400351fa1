import type { Color } from '../../base/color.js';
import { clamp, total } from '../../base/numbers.js';
import { columnOf, type Square } from '../../games/grid.js';
import { colorOf, type Side } from '../../games/stratego/cell.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { fullArmy, type Variant } from '../../games/stratego/variant.js';
import { HIDDEN_UNMOVED } from './evidence.js';
import type { InformationSet } from './information-set.js';
import { zeros } from './network.js';
import { chancesGiven, GOAL, MOVER, OBSTACLE, type Pattern, SORTS } from './patterns.js';
import { FULL_ARMY_PLACEMENTS, type Priors, priorsOf, tableFor } from './priors.js';
import { BOMB, FLAG } from './roles.js';

/** However few of a side's movers are left where they started, one more is not ruled out. */
const LEAST_STAY_CHANCE = 0.05;

export function sortOf(role: number): number {
  if (role === FLAG) return GOAL;
  return role === BOMB ? OBSTACLE : MOVER;
}

/** Where a home square's chances start in a pattern. Patterns come in both mirror images, so either side can read them. */
export function patternIndexOf(variant: Variant, color: Color, square: Square): number {
  return SORTS * (advanceOf(variant, color, square) * variant.width + columnOf(variant, square));
}

/** What the place where a piece started says about its rank, given all that the game has shown of the set-up. */
export class SetupOdds {
  private readonly priors: Priors;
  /** By home square. Empty where the patterns do not fit the board or the army. */
  private readonly indexes: ReadonlyMap<Square, number>;
  private readonly movers: number;
  /** The chances of the patterns before the game, and now. */
  private readonly before: readonly number[];
  private now: readonly number[];
  private unmoved = -1;

  constructor(
    private readonly info: InformationSet,
    private readonly side: Side,
    private readonly patterns: readonly Pattern[],
  ) {
    const { variant } = info.position;
    const color = colorOf(side);
    const fit = patterns.length > 0 && tableFor(variant, color) === FULL_ARMY_PLACEMENTS;
    const home = fit ? variant.homes[color] : [];
    this.priors = priorsOf(variant, color);
    this.indexes = new Map(home.map((square) => [square, patternIndexOf(variant, color, square)]));
    this.movers = total(fullArmy(variant, color).filter((_, kind) => this.sortOfKind(kind) === MOVER));
    this.before = chancesGiven(patterns, zeros(SORTS * home.length).fill(1));
    this.now = this.before;
  }

  /** `unmoved` is the number of the side's hidden pieces that have not moved. Only a change in it tells anything new. */
  update(unmoved: number): void {
    if (unmoved === this.unmoved || this.indexes.size === 0) return;
    this.unmoved = unmoved;
    const stills = total(this.info.unseenOf(this.side).filter((_, kind) => this.sortOfKind(kind) !== MOVER));
    const stayChance = clamp((unmoved - stills) / this.movers, LEAST_STAY_CHANCE, 1);
    const likelihoods = zeros(this.before.length);
    for (const [square, index] of this.indexes) {
      const look = this.info.evidence.lookOf(square);
      if (look === HIDDEN_UNMOVED) likelihoods.fill(1, index, index + SORTS)[index + MOVER] = stayChance;
      else likelihoods[index + sortOf(look ?? 0)] = 1;
    }
    this.now = chancesGiven(this.patterns, likelihoods);
  }

  /** Multiplies a list by kind with how much likelier than chance each kind is to have started on the square. */
  weigh(byKind: number[], square: Square): void {
    const prior = this.priors.get(square);
    const start = this.indexes.get(square);
    for (let kind = 0; prior && kind < byKind.length; kind++) {
      const index = (start ?? 0) + this.sortOfKind(kind);
      const lift = start === undefined ? 1 : (this.now[index] ?? 1) / (this.before[index] ?? 1);
      byKind[kind] = (byKind[kind] ?? 0) * (prior[kind] ?? 1) * lift;
    }
  }

  private sortOfKind(kind: number): number {
    return sortOf(this.info.roles[kind] ?? 0);
  }
}
