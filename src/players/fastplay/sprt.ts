/**
 * The sequential probability ratio test between two Elo differences. The rate of draws is unknown, so each
 * hypothesis is given the rate that fits it best (the generalised SPRT of chess engine testing).
 */
import { malformed, ok, type Result } from '../../base/result.js';

/** H0 says that the first player is `elo0` stronger, and H1 that it is `elo1` stronger, which is more. */
export interface Hypotheses {
  readonly elo0: number;
  readonly elo1: number;
}

/** The first player's results. */
export interface Results {
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface Sprt extends Hypotheses {
  /** The log-likelihood ratio. H0 is accepted when it falls to `lower`, and H1 when it rises to `upper`. */
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  /** The hypothesis that is accepted, or null while more games are needed. */
  readonly verdict: 'H0' | 'H1' | null;
}

export const ELO_PER_DECADE = 400;
/** The chance of accepting either hypothesis when the other is true. */
const ERROR_RATE = 0.05;
const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);
const MAX_ELO = 1000;

/** The error rates hold if this is asked after every game, and the first verdict is taken. */
export function sprtOf({ elo0, elo1 }: Hypotheses, results: Results): Sprt {
  const llr = logLikelihood(elo1, results) - logLikelihood(elo0, results);
  const verdict = llr >= BOUND ? 'H1' : llr <= -BOUND ? 'H0' : null;
  return { elo0, elo1, llr, lower: -BOUND, upper: BOUND, verdict };
}

function logLikelihood(elo: number, { wins, draws, losses }: Results): number {
  const score = 1 / (1 + 10 ** (-elo / ELO_PER_DECADE));
  // With the score fixed, the likeliest rate of draws is the smaller root of a x² - 2b x + c.
  const a = wins + draws + losses;
  const b = wins * (1 - score) + draws + losses * score;
  const c = 4 * draws * score * (1 - score);
  const drawRate = c / (b + Math.sqrt(Math.max(0, b * b - a * c)));
  const term = (count: number, chance: number) => (count === 0 ? 0 : count * Math.log(chance));
  return term(wins, score - drawRate / 2) + term(draws, drawRate) + term(losses, 1 - score - drawRate / 2);
}

export function parseHypotheses(text: string): Result<Hypotheses> {
  const numbers = text.split(',').map((word) => (/^\s*[-+]?\d*\.?\d+\s*$/.test(word) ? Number(word) : NaN));
  const [elo0 = NaN, elo1 = NaN] = numbers;
  if (numbers.length !== 2 || !numbers.every((elo) => Math.abs(elo) <= MAX_ELO))
    return malformed(`Write two Elo differences from -${MAX_ELO} to ${MAX_ELO}, such as 0,20.`);
  return elo0 < elo1 ? ok({ elo0, elo1 }) : malformed('The first must be less than the second, as in 0,20.');
}

export function makeSprt({ elo0, elo1, llr, lower, upper, verdict }: Sprt): string {
  const decision = verdict ? `${verdict} accepted` : 'undecided';
  const ratio = `log-likelihood ratio ${llr.toFixed(2)}, bounds ${lower.toFixed(2)} and ${upper.toFixed(2)}`;
  return `SPRT of ${elo0} (H0) against ${elo1} Elo (H1): ${decision} (${ratio})`;
}
