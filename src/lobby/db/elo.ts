import type { ByColor, Color } from '../../base/color.js';

export const FIRST_RATING = 1500;
/** The most that one game can move a rating. */
const K_FACTOR = 32;
/** A lead of this many points means ten wins to one. */
const TENFOLD_POINTS = 400;

/** 1 for a win, a half for a draw. */
export function pointsFor(color: Color, winner: Color | null): number {
  return winner === null ? 0.5 : Number(winner === color);
}

/** The points that pass from Blue to Red. */
export function redGain(ratings: ByColor<number>, winner: Color | null): number {
  const expected = 1 / (1 + 10 ** ((ratings.blue - ratings.red) / TENFOLD_POINTS));
  return Math.round(K_FACTOR * (pointsFor('red', winner) - expected));
}
