/**
 * A takeback by consent is a step of its own, in any game, so a log only ever grows. Like every step it is made by
 * the side to move, which is why it can never cross with a move.
 */

import { type Ruleset, STEP_LIMIT, type Step, type View } from '../games/game.js';

/** A player's last move, and the reply to it. */
export const MAX_UNDONE_PLIES = 2;

export function takebackOf(plies: number): Step {
  return STEP_LIMIT - plies;
}

/** Zero for any step but a takeback. */
export function pliesUndoneBy(step: Step): number {
  const plies = STEP_LIMIT - step;
  return plies > 0 && plies <= MAX_UNDONE_PLIES ? plies : 0;
}

/** The same game, as if the moves that were taken back had never been made. */
export function withoutTakebacks(ruleset: Ruleset<View>, steps: readonly Step[]): Step[] {
  const kept: Step[] = [];
  let toDrop = 0;
  for (const step of steps.toReversed()) {
    const undone = pliesUndoneBy(step);
    if (undone > 0) toDrop += undone;
    else if (toDrop === 0) kept.push(step);
    else if (ruleset.isMove(step)) toDrop--;
  }
  return kept.reverse();
}
