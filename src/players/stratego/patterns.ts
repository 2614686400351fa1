/**
 * Where Bombs and the Flag stand together. Set-ups are taken as a mixture of a few hundred patterns, so that one
 * Bomb found, or one piece that moves, changes the odds on every square.
 */
import { zeros } from './network.js';

/** What a pattern tells apart on each square of the home zone. */
export const MOVER = 0;
export const OBSTACLE = 1;
export const GOAL = 2;
export const SORTS = 3;

export interface Pattern {
  /** Of all set-ups. */
  readonly share: number;
  /** At `SORTS * place + sort`, where the places run through the home zone row by row from the back. */
  readonly chances: readonly number[];
}

/** A pattern that fits this many times worse than an earlier one is left out. */
const NEGLIGIBLE = 1e-3;

/**
 * `likelihoods` tell how well each sort on each place would explain what has been seen there. The result has
 * the chance of each sort on each place, from what has been seen on all the other places.
 */
export function chancesGiven(patterns: readonly Pattern[], likelihoods: readonly number[]): number[] {
  const sums = zeros(likelihoods.length);
  const fits = zeros(likelihoods.length);
  let heaviest = 0;
  for (const { share, chances } of patterns) {
    let weight = share;
    for (let at = 0; at < sums.length; at += SORTS) {
      const fit =
        (chances[at + MOVER] ?? 0) * (likelihoods[at + MOVER] ?? 0) +
        (chances[at + OBSTACLE] ?? 0) * (likelihoods[at + OBSTACLE] ?? 0) +
        (chances[at + GOAL] ?? 0) * (likelihoods[at + GOAL] ?? 0);
      fits[at] = fit;
      weight *= fit;
    }
    heaviest = Math.max(heaviest, weight);
    if (weight < NEGLIGIBLE * heaviest) continue;
    for (let at = 0; at < sums.length; at += SORTS) {
      const byOthers = weight / (fits[at] ?? 1);
      for (let index = at; index < at + SORTS; index++)
        sums[index] = (sums[index] ?? 0) + byOthers * (chances[index] ?? 0);
    }
  }
  for (let at = 0; at < sums.length; at += SORTS) {
    const sum = (sums[at + MOVER] ?? 0) + (sums[at + OBSTACLE] ?? 0) + (sums[at + GOAL] ?? 0);
    for (let index = at; index < at + SORTS; index++) sums[index] = (sums[index] ?? 0) / sum;
  }
  return sums;
}
