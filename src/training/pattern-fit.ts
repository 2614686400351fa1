/** Finds the patterns of Bombs and Flags that explain a collection of set-ups best (expectation-maximisation). */
import { total } from '../base/numbers.js';
import { pick, type Random } from '../base/random.js';
import type { Setup } from '../games/game.js';
import { mirroredSetup } from '../games/stratego/setup.js';
import type { Variant } from '../games/stratego/variant.js';
import { zeros } from '../players/stratego/network.js';
import { MOVER, type Pattern, SORTS } from '../players/stratego/patterns.js';
import { rolesOf } from '../players/stratego/roles.js';
import { patternIndexOf, sortOf } from '../players/stratego/setup-odds.js';

const ROUNDS = 25;
/** Each pattern also counts so many average set-ups, so that it rules nothing out. */
const SMOOTHING = 4;
/** A set-up adds nothing to a pattern that has less than this share in it. */
const NEGLIGIBLE = 1e-3;

/** A set-up, as the indexes in a pattern of its pieces that never move. */
type Stills = readonly number[];

/** `setups` are Red's, and fill its home zone. */
export function fitPatterns(
  variant: Variant,
  setups: readonly Setup[],
  count: number,
  random: Random,
): Pattern[] {
  const roles = rolesOf(variant);
  const samples = setups
    .flatMap((setup) => [setup, mirroredSetup(variant, 'red', setup) ?? setup])
    .map(({ pieces }) =>
      pieces
        .map(({ square, kind }) => patternIndexOf(variant, 'red', square) + sortOf(roles[kind] ?? 0))
        .filter((index) => index % SORTS !== MOVER),
    );
  const average = new Tally(SORTS * variant.homes.red.length);
  for (const sample of samples) average.add(sample, 1 / samples.length);
  let patterns = Array.from({ length: count }, () => {
    const tally = new Tally(average.counts.length);
    tally.add(pick(samples, random) ?? [], SMOOTHING);
    return tally.toPattern(average, count * SMOOTHING);
  });
  for (let round = 0; round < ROUNDS; round++) patterns = refit(patterns, samples, average);
  return patterns;
}

/** Shares each set-up out among the patterns by how well they explain it, and makes each pattern anew from its share. */
function refit(patterns: readonly Pattern[], samples: readonly Stills[], average: Tally): Pattern[] {
  const tallies = patterns.map(() => new Tally(average.counts.length));
  // A set-up's chance is that of a zone full of movers, times the odds against a mover for each of its other pieces.
  const odds = average.counts.map((_, index) =>
    Float64Array.from(
      patterns,
      ({ chances }) => (chances[index] ?? 0) / (chances[index - (index % SORTS)] ?? 1),
    ),
  );
  const allMovers = patterns.map(({ share, chances }) =>
    chances.reduce((product, chance, index) => (index % SORTS === MOVER ? product * chance : product), share),
  );
  const fits = new Float64Array(patterns.length);
  for (const sample of samples) {
    fits.set(allMovers);
    let sum = 0;
    for (const index of sample) {
      const factors = odds[index] ?? fits;
      sum = 0;
      for (let pattern = 0; pattern < fits.length; pattern++) {
        fits[pattern] = (fits[pattern] ?? 0) * (factors[pattern] ?? 0);
        sum += fits[pattern] ?? 0;
      }
    }
    for (let pattern = 0; pattern < fits.length; pattern++) {
      const fit = fits[pattern] ?? 0;
      if (fit > NEGLIGIBLE * sum) tallies[pattern]?.add(sample, fit / sum);
    }
  }
  return tallies.map((tally) => tally.toPattern(average, samples.length));
}

class Tally {
  readonly counts: number[];
  private setups = 0;

  constructor(size: number) {
    this.counts = zeros(size);
  }

  add(sample: Stills, share: number): void {
    this.setups += share;
    for (const index of sample) this.counts[index] = (this.counts[index] ?? 0) + share;
  }

  /** `average` counts one set-up in all. */
  toPattern(average: Tally, allSetups: number): Pattern {
    const stills = this.counts.map(
      (count, index) => (count + SMOOTHING * (average.counts[index] ?? 0)) / (this.setups + SMOOTHING),
    );
    const chances = stills.map((chance, index) =>
      index % SORTS === MOVER ? 1 - total(stills.slice(index, index + SORTS)) : chance,
    );
    return { share: this.setups / allSetups, chances };
  }
}
