/** Set-ups that make sense on any board, and are seldom the same twice. */

import { type Color, opposite } from '../../base/color.js';
import { maxBy } from '../../base/numbers.js';
import { pick, type Random, shuffled } from '../../base/random.js';
import type { Placement, Setup } from '../../games/game.js';
import { allSquares, distancesFrom, neighborsOf, type Square } from '../../games/grid.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { isMobile, kindOf, type Variant } from '../../games/stratego/variant.js';
import { assassinates, isObstacle, strengths } from './piece-values.js';
import { type Priors, priorsOf } from './priors.js';

/** How much more strictly than people it keeps to the usual places. */
const STRICTNESS = 1.5;
/** How much it likes the Spy beside the General. */
const ESCORT_APPEAL = 30;
const SWAPS_PER_SQUARE = 25;
/** The best of this many drafts is used. */
const DRAFTS = 4;

/** Marks for a draft. */
const POCKETED_PIECE = -2;
const BLOCKED_FRONT = -1.5;
const LEADERS_APART = 1;

export function deploy(variant: Variant, color: Color, random: Random): Setup {
  const priors = priorsOf(variant, color);
  const drafts = Array.from({ length: DRAFTS }, () => draft(variant, color, priors, random));
  return { pieces: maxBy(drafts, (pieces) => soundness(variant, color, pieces)) };
}

/** Walls the goal in, then swaps the other pieces about, favouring the places where people put them. */
function draft(variant: Variant, color: Color, priors: Priors, random: Random): Placement[] {
  const liking = (square: Square, kind: number | undefined) =>
    kind === undefined ? 1 : (priors.get(square)?.[kind] ?? 1) ** STRICTNESS;
  const army = variant.armies[color].flatMap((count, kind) => new Array<number>(count).fill(kind));
  const take = (kind: number) => army.splice(army.indexOf(kind), 1);
  const fortress = new Map<Square, number>();
  const free = () => variant.homes[color].filter((square) => !fortress.has(square));

  for (const kind of army.filter((each) => kindOf(variant, each).goal)) {
    const square = maxBy(free(), (each) => random() ** (1 / liking(each, kind)));
    fortress.set(square, kind);
    take(kind);
  }
  for (const post of shuffled(
    [...fortress.keys()].flatMap((goal) => neighborsOf(variant, goal)),
    random,
  )) {
    const kind = army.find((each) => isObstacle(kindOf(variant, each)));
    if (kind === undefined || !free().includes(post)) continue;
    fortress.set(post, kind);
    take(kind);
  }

  const squares = shuffled(free(), random);
  const layout = new Map(squares.map((square, index): [Square, number | undefined] => [square, army[index]]));
  const escorts = escortsOf(variant, color);
  const appeal = (square: Square) => {
    const kind = layout.get(square);
    const escorted = neighborsOf(variant, square).some((next) => escorts(kind, layout.get(next)));
    return liking(square, kind) * (escorted ? ESCORT_APPEAL : 1);
  };
  for (let swaps = SWAPS_PER_SQUARE * squares.length; swaps > 0; swaps--) {
    const [one = 0, other = 0] = [pick(squares, random), pick(squares, random)];
    const [first, second] = [layout.get(one), layout.get(other)];
    const before = appeal(one) * appeal(other);
    layout.set(one, second).set(other, first);
    if (appeal(one) * appeal(other) < before * random()) layout.set(one, first).set(other, second);
  }
  return [...fortress, ...layout].flatMap(([square, kind]) => (kind === undefined ? [] : [{ square, kind }]));
}

/** A Spy belongs beside the second strongest piece, which is what the enemy's Marshal comes for. */
function escortsOf(variant: Variant, color: Color): (one?: number, other?: number) => boolean {
  const [strongest = 0, second] = leadersOf(variant, color);
  const spy = variant.kinds.findIndex((_, kind) => assassinates(variant, kind, strongest));
  return (one, other) => (one === spy && other === second) || (one === second && other === spy);
}

/** The kinds that move, strongest first. */
function leadersOf(variant: Variant, color: Color): number[] {
  const strength = strengths(variant, color);
  return variant.kinds
    .flatMap((_, kind) => (isMobile(variant, kind) && variant.armies[color][kind] ? [kind] : []))
    .sort((a, b) => (strength[b] ?? 0) - (strength[a] ?? 0));
}

function soundness(variant: Variant, color: Color, placed: readonly Placement[]): number {
  const pieces = [...placed, ...variant.fixed[color]];
  const movers = pieces.filter(({ kind }) => isMobile(variant, kind));
  const stills = pieces.filter((piece) => !movers.includes(piece)).map(({ square }) => square);
  const isOpen = (square: Square) => !variant.lakes.has(square) && !stills.includes(square);
  const farSide = maxBy(
    allSquares(variant).filter(isOpen),
    (square) => -advanceOf(variant, opposite(color), square),
  );
  const distances = distancesFrom(variant, [farSide], isOpen);
  const pocketed = movers.filter(({ square }) => distances[square] === Infinity);
  const blocking = stills.filter((square) =>
    neighborsOf(variant, square).some((next) => isOpen(next) && !variant.homes[color].includes(next)),
  );
  const [first, second] = leadersOf(variant, color).map((kind) =>
    movers.find((piece) => piece.kind === kind),
  );
  const gap = first && second ? (distancesFrom(variant, [first.square], () => true)[second.square] ?? 0) : 0;
  return (
    POCKETED_PIECE * pocketed.length +
    BLOCKED_FRONT * blocking.length +
    LEADERS_APART * Number(gap >= variant.width / 3)
  );
}
