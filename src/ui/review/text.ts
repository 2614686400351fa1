/** The words of a review, which the screen and the command line share. */

import { COLOR_NAMES } from '../../base/color.js';
import { type Grid, moveName } from '../../games/grid.js';
import type { RatedMove } from '../../players/analyst.js';
import { type JudgedStrike, MIN_LOSS, type Review } from '../../review/review.js';

export function percent(chance: number): string {
  return `${Math.round(100 * chance)}%`;
}

/** "e4-e5 31%". */
export function describeRated(grid: Grid, { move, chance }: RatedMove): string {
  return `${moveName(grid, move)} ${percent(chance)}`;
}

export function describeOdds({ odds: { win, tie, loss } }: JudgedStrike): string {
  return `Odds: ${percent(win)} win, ${percent(tie)} tie, ${percent(loss)} loss.`;
}

/** Tells bad luck from a bad move. */
export function describeVerdict({ sound, luck, outcome }: JudgedStrike): string {
  const result = { win: 'won', tie: 'tied', loss: 'lost' }[outcome];
  if (!sound) return luck ? `It ${result}, which was ${luck}.` : `It ${result}.`;
  return luck
    ? `Sound, ${luck === 'lucky' ? 'and' : 'but'} ${luck}: it ${result}.`
    : `Sound, and it ${result}.`;
}

export function describeNoTurningPoint({ color }: Review): string {
  return `No move of ${COLOR_NAMES[color]}'s gave away more than ${percent(MIN_LOSS)}.`;
}
