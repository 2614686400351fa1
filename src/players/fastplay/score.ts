/** What a run of results says about the strength of two players. */

/** An estimate with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const Z_95 = 1.96;
const ELO_PER_DECADE = 400;

/** The share of the points, a draw as half, with Wilson's interval. Draws only make the true one narrower. */
export function scoreOf(wins: number, draws: number, games: number): Estimate {
  if (games === 0) return { value: 0.5, low: 0, high: 1 };
  const value = (wins + draws / 2) / games;
  const pull = Z_95 ** 2 / games;
  const middle = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull);
  return { value, low: value === 0 ? 0 : middle - reach, high: value === 1 ? 1 : middle + reach };
}

/** Infinite where a side has every point. */
export function eloOf({ value, low, high }: Estimate): Estimate {
  const elo = (score: number) => Math.round(ELO_PER_DECADE * Math.log10(score / (1 - score)));
  return { value: elo(value), low: elo(low), high: elo(high) };
}

export function makeScore({ value, low, high }: Estimate): string {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  return `${percent(value)} (95% interval ${percent(low)} to ${percent(high)})`;
}

export function makeElo({ value, low, high }: Estimate): string {
  const signed = (elo: number) =>
    `${elo < 0 ? '-' : '+'}${Number.isFinite(elo) ? Math.abs(elo) : 'infinity'}`;
  return `${signed(value)} (95% interval ${signed(low)} to ${signed(high)})`;
}
