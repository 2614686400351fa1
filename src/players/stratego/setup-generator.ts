/** Set-ups that make sense on any board, and are seldom the same twice. */

import { type Color, opposite } from '../../base/color.js';
import { maxBy } from '../../base/numbers.js';
import { pick, type Random, shuffled } from '../../base/random.js';
import type { Placement, Setup } from '../../games/game.js';
import { allSquares, distancesFrom, neighborsOf, type Square } from '../../games/grid.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { armyKinds, isMobile, isObstacle, kindOf, type Variant } from '../../games/stratego/variant.js';
import { strengths, winsOnlyAsAttacker } from './piece-values.js';
import { type Priors, priorsOf } from './priors.js';

/** The exponent on the priors: above 1, pieces keep to their usual places more than in human set-ups. */
const PRIOR_EXPONENT = 1.5;
/** The factor in favour of a Spy beside the General. */
const SPY_PAIR_WEIGHT = 30;
const SWAPS_PER_SQUARE = 25;
/** The best of this many drafts is used. */
const DRAFTS = 4;

/** The terms of the score of a draft. */
const TRAPPED_PIECE = -2;
const BLOCKED_FRONT = -1.5;
const TOP_RANKS_APART = 1;

export function generateSetup(variant: Variant, color: Color, random: Random): Setup {
  const priors = priorsOf(variant, color);
  const drafts = Array.from({ length: DRAFTS }, () => draft(variant, color, priors, random));
  return { pieces: maxBy(drafts, (pieces) => scoreDraft(variant, color, pieces)) };
}

/** Surrounds the goal with Bombs, then swaps the other pieces at random, weighted by the priors (Metropolis). */
function draft(variant: Variant, color: Color, priors: Priors, random: Random): Placement[] {
  const priorOf = (square: Square, kind: number) => (priors.get(square)?.[kind] ?? 1) ** PRIOR_EXPONENT;
  const army = armyKinds(variant, color);
  const placedFirst = new Map<Square, number>();
  const place = (square: Square, kind: number) => {
    placedFirst.set(square, kind);
    army.splice(army.indexOf(kind), 1);
  };
  const free = () => variant.homes[color].filter((square) => !placedFirst.has(square));

  for (const kind of army.filter((each) => kindOf(variant, each).goal)) {
    const square = maxBy(free(), (each) => random() ** (1 / priorOf(each, kind)));
    place(square, kind);
  }
  const besideGoals = [...placedFirst.keys()].flatMap((goal) => neighborsOf(variant, goal));
  for (const square of shuffled(besideGoals, random)) {
    const kind = army.find((each) => isObstacle(variant, each));
    if (kind !== undefined && free().includes(square)) place(square, kind);
  }

  const squares = shuffled(free(), random);
  const layout = allSquares(variant).map((square) => army[squares.indexOf(square)]);
  const neighbors = allSquares(variant).map((square) => neighborsOf(variant, square));
  const partners = spyPair(variant, color);
  const weightOf = (square: Square): number => {
    const kind = layout[square];
    if (kind === undefined) return 1;
    const partner = partners[kind];
    const paired = partner !== undefined && neighbors[square]?.some((next) => layout[next] === partner);
    return priorOf(square, kind) * (paired ? SPY_PAIR_WEIGHT : 1);
  };
  const swap = (one: Square, other: Square): void => {
    const kind = layout[one];
    layout[one] = layout[other];
    layout[other] = kind;
  };
  for (let swaps = SWAPS_PER_SQUARE * squares.length; swaps > 0; swaps--) {
    const one = pick(squares, random) ?? 0;
    const other = pick(squares, random) ?? 0;
    const before = weightOf(one) * weightOf(other);
    swap(one, other);
    if (weightOf(one) * weightOf(other) < before * random()) swap(one, other);
  }
  return [...placedFirst.keys(), ...squares].flatMap((square) => {
    const kind = placedFirst.get(square) ?? layout[square];
    return kind === undefined ? [] : [{ square, kind }];
  });
}

/** By kind: the partner of the Spy, and of the second strongest piece, which it guards against the enemy's Marshal. */
function spyPair(variant: Variant, color: Color): Record<number, number> {
  const [strongest = 0, second] = strongestFirst(variant, color);
  const spy = variant.kinds.findIndex((_, kind) => winsOnlyAsAttacker(variant, kind, strongest));
  if (spy < 0 || second === undefined) return {};
  return { [spy]: second, [second]: spy };
}

/** The kinds that move, strongest first. */
function strongestFirst(variant: Variant, color: Color): number[] {
  const strength = strengths(variant, color);
  return variant.kinds
    .flatMap((_, kind) => (isMobile(variant, kind) && variant.armies[color][kind] ? [kind] : []))
    .sort((a, b) => (strength[b] ?? 0) - (strength[a] ?? 0));
}

function scoreDraft(variant: Variant, color: Color, placed: readonly Placement[]): number {
  const pieces = [...placed, ...variant.fixed[color]];
  const movers = pieces.filter(({ kind }) => isMobile(variant, kind));
  const stills = pieces.filter((piece) => !movers.includes(piece)).map(({ square }) => square);
  const isOpen = (square: Square) => !variant.lakes.has(square) && !stills.includes(square);
  const farSide = maxBy(
    allSquares(variant).filter(isOpen),
    (square) => -advanceOf(variant, opposite(color), square),
  );
  const distances = distancesFrom(variant, [farSide], isOpen);
  const trapped = movers.filter(({ square }) => distances[square] === Infinity);
  const blocking = stills.filter((square) =>
    neighborsOf(variant, square).some((next) => isOpen(next) && !variant.homes[color].includes(next)),
  );
  const [first, second] = strongestFirst(variant, color).map((kind) =>
    movers.find((piece) => piece.kind === kind),
  );
  const gap = first && second ? (distancesFrom(variant, [first.square], () => true)[second.square] ?? 0) : 0;
  return (
    TRAPPED_PIECE * trapped.length +
    BLOCKED_FRONT * blocking.length +
    TOP_RANKS_APART * Number(gap >= variant.width / 3)
  );
}
