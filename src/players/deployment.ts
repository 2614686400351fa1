/** Set-ups that make sense on any board, and are seldom the same twice. */
import type { Random } from '../base/random.js';
import { type Color, opposite } from '../games/color.js';
import type { Placement, Setup } from '../games/game.js';
import { allSquares, distancesFrom, neighborsOf, type Square } from '../games/grid.js';
import { advanceOf } from '../games/stratego/setup.js';
import { kindOf, type Variant } from '../games/stratego/variant.js';
import { best } from './best.js';
import { clearsObstacles, strengths } from './worth.js';

/** How often a square beside the goal gets a bomb. Always would give the goal away. */
const GUARD_CHANCE = 0.7;
/** How far a piece may stray from its usual place, as a share of the home zone's depth. */
const SPREAD = 1.2;
/** A cramped board may allow no set-up without a pocket. */
const ATTEMPTS = 20;

export function deploy(variant: Variant, color: Color, random: Random): Setup {
  let pieces = arrange(variant, color, random);
  for (let attempt = 1; attempt < ATTEMPTS && hasPocket(variant, color, pieces); attempt++) {
    pieces = arrange(variant, color, random);
  }
  return { pieces };
}

function arrange(variant: Variant, color: Color, random: Random): Placement[] {
  const advances = variant.homes[color].map((square) => advanceOf(variant, color, square));
  const back = Math.min(...advances);
  const depth = Math.max(1, Math.max(...advances) - back);
  const forwardness = (square: Square) => (advanceOf(variant, color, square) - back) / depth;
  const strength = strengths(variant, color);
  const pieces: Placement[] = [];
  const guardPosts: Square[] = [];
  let free = variant.homes[color];

  const squareFor = (kind: number): Square => {
    const { goal, movement } = kindOf(variant, kind);
    if (goal) return best(free, (square) => random() / 2 - forwardness(square));
    const post = movement === 'still' ? free.find((square) => guardPosts.includes(square)) : undefined;
    const wanted = usualPlace(variant, kind, strength[kind] ?? 0) + (random() - 0.5) * SPREAD;
    return post ?? best(free, (square) => random() / depth - Math.abs(forwardness(square) - wanted));
  };

  for (const kind of placingOrder(variant, color, random)) {
    const square = squareFor(kind);
    pieces.push({ square, kind });
    free = free.filter((other) => other !== square);
    if (kindOf(variant, kind).goal) {
      guardPosts.push(...neighborsOf(variant, square).filter(() => random() < GUARD_CHANCE));
    }
  }
  return pieces;
}

/** Goals first, then the pieces that guard them, then the rest in any order. */
function placingOrder(variant: Variant, color: Color, random: Random): number[] {
  return variant.armies[color]
    .flatMap((count, kind) => {
      const { goal, movement } = kindOf(variant, kind);
      const urgency = Number(goal) + Number(movement === 'still');
      return Array.from({ length: count }, () => ({ kind, turn: random() - urgency }));
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ kind }) => kind);
}

/** From 0 at the back to 1 at the front. Scouts and strong pieces lead; Miners are needed last. */
function usualPlace(variant: Variant, kind: number, strength: number): number {
  const { movement } = kindOf(variant, kind);
  if (movement === 'still' || clearsObstacles(variant, kind)) return 0.2;
  return movement === 'run' ? 0.8 : 0.3 + 0.7 * strength;
}

/** Whether the side's own still pieces shut one of its movers away from the enemy. */
function hasPocket(variant: Variant, color: Color, placed: readonly Placement[]): boolean {
  const pieces = [...placed, ...variant.fixed[color]];
  const isStill = ({ kind }: Placement) => kindOf(variant, kind).movement === 'still';
  const walls = new Set([...variant.lakes, ...pieces.filter(isStill).map(({ square }) => square)]);
  const land = allSquares(variant).filter((square) => !walls.has(square));
  const farSide = best(land, (square) => -advanceOf(variant, opposite(color), square));
  const distances = distancesFrom(variant, [farSide], (square) => !walls.has(square));
  return pieces.some((piece) => !isStill(piece) && distances[piece.square] === Infinity);
}
