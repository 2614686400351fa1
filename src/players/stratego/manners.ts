/** When to draw and when to resign, from plain facts that both players can count. `npm run bench -- manners` checks the limits. */
import { type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { distancesFrom, type Square } from '../../games/grid.js';
import { wallKinds } from '../../games/stratego/claims.js';
import { isMobile, kindOf, remainingArmy, survivorOf } from '../../games/stratego/variant.js';
import type { Piece, StrategoView } from '../../games/stratego/view.js';
import type { Manners } from '../player.js';
import { worthOf } from './piece-values.js';
import { shippedWeights } from './weights.js';

/** Limits on the lead. An army below the first is beaten, below the second losing, and below the third no better than level. */
const BEATEN_LEAD = 1 / 10;
const LOSING_LEAD = 0.75;
const LEVEL_LEAD = 1.1;
/** Plies without a strike, after which a game has stalled, and after which it is dead. */
const STALLED_PLIES = 60;
const DEAD_PLIES = 140;
/** Fewer pieces than this can be dodged, or may yet be lost to a Bomb. */
const UNSTOPPABLE_PIECES = 3;
/** A piece this near to a goal may be about to take it. */
const NEAR_STEPS = 3;

export const strategoManners: Manners<StrategoView> = { acceptsDraw, offersDraw, resigns };

function acceptsDraw(view: StrategoView): boolean {
  const { color, hopeless, quietPlies } = view;
  if (hopeless.length > 0) return hopeless.includes(color);
  return offersDraw(view) || leadOf(view) < (quietPlies >= STALLED_PLIES ? LEVEL_LEAD : LOSING_LEAD);
}

/** A lead counts for nothing in a long stall, once there is no Miner to dig with. */
function offersDraw(view: StrategoView): boolean {
  const { variant, color, lost, hopeless, quietPlies } = view;
  if (quietPlies < DEAD_PLIES || hopeless.length > 0) return false;
  const lead = leadOf(view);
  const cannotDig = wallKinds(variant, opposite(color), lost[color]).length > 0;
  return lead >= LOSING_LEAD && (lead < LEVEL_LEAD || cannotDig);
}

function resigns(view: StrategoView): boolean {
  // Whoever chose a lopsided variant or board wants to play it, at least to the first strike.
  if (view.quietPlies === view.plies) return false;
  if (view.hopeless.includes(opposite(view.color)) || leadOf(view) >= BEATEN_LEAD) return false;
  return unstoppableEnemies(view) >= UNSTOPPABLE_PIECES && !mayGoalFall(view);
}

/** What the viewer's army is worth, as a multiple of the enemy's. */
export function leadOf(view: StrategoView): number {
  const worth = worthOf(view, shippedWeights().parameters);
  return worth[view.color] / worth[opposite(view.color)];
}

/** The least number of the enemy's moving pieces that none of ours can remove. */
function unstoppableEnemies({ variant, color, lost, pieces }: StrategoView): number {
  const enemy = opposite(color);
  const ours = remainingArmy(variant, color, lost[color]);
  const theirs = remainingArmy(variant, enemy, lost[enemy]);
  const canRemove = (target: number) =>
    ours.some(
      (count, kind) => count && isMobile(variant, kind) && survivorOf(variant, kind, target) !== 'defender',
    );
  // What the enemy lost before a saved board is not known, and may have been its best.
  const missing = total(theirs) - pieces.filter((piece) => piece?.color === enemy).length;
  return total(theirs.filter((_, kind) => isMobile(variant, kind) && !canRemove(kind))) - missing;
}

/** Our own last chance is worth a try, and a winner who has come so far likes to take the Flag. */
function mayGoalFall({ variant, color, pieces }: StrategoView): boolean {
  const squaresOf = (owner: Color, test: (piece: Piece) => boolean): Square[] =>
    pieces.flatMap((piece, square) => (piece?.color === owner && test(piece) ? [square] : []));
  const mayBeGoal = (piece: Piece) => ('kind' in piece ? kindOf(variant, piece.kind).goal : !piece.moved);
  const mayMove = (piece: Piece) => ('kind' in piece ? isMobile(variant, piece.kind) : piece.moved);
  return [color, opposite(color)].some((owner) => {
    const steps = distancesFrom(variant, squaresOf(owner, mayBeGoal), (square) => !variant.lakes.has(square));
    return squaresOf(opposite(owner), mayMove).some((square) => (steps[square] ?? Infinity) <= NEAR_STEPS);
  });
}
