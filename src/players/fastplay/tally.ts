import { counted } from '../../base/text.js';
import { countedMoves } from '../../games/move-count.js';
import { type PlayedGame, seatsIn } from './schedule.js';
import { ELO_PER_DECADE, type Hypotheses, makeSprt, type Sprt, sprtOf } from './sprt.js';

/** The totals of a series of games, and what they say about the strength of the two players. */

/** An estimate with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const Z_95 = 1.96;

/** The share of the points, counting a draw as half, with Wilson's interval. With draws, the true interval is narrower. */
export function scoreOf(wins: number, draws: number, games: number): Estimate {
  if (games === 0) return { value: 0.5, low: 0, high: 1 };
  const value = (wins + draws / 2) / games;
  const correction = Z_95 ** 2 / games;
  const middle = (value + correction / 2) / (1 + correction);
  const halfWidth = Math.sqrt(correction * (value * (1 - value) + correction / 4)) / (1 + correction);
  return { value, low: value === 0 ? 0 : middle - halfWidth, high: value === 1 ? 1 : middle + halfWidth };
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

type Pair<T> = readonly [T, T];

/** The score and the Elo difference are the first player's. */
export interface Totals {
  readonly players: Pair<string>;
  readonly games: number;
  readonly wins: Pair<number>;
  readonly draws: number;
  readonly plies: number;
  readonly seconds: number;
  readonly score: Estimate;
  readonly elo: Estimate;
  /** The games that each player lost by forfeit, and the first few causes. */
  readonly forfeits: Pair<number>;
  readonly faults: readonly string[];
  readonly sprt?: Sprt;
}

const MAX_FAULTS = 5;

export class Tally {
  private readonly start = performance.now();
  private readonly wins: [number, number] = [0, 0];
  private readonly forfeits: [number, number] = [0, 0];
  private readonly faults = new Set<string>();
  private draws = 0;
  private plies = 0;

  constructor(
    private readonly players: Pair<string>,
    private readonly hypotheses?: Hypotheses,
  ) {}

  add({ index, plies, ending: { winner, reason, detail } }: PlayedGame): void {
    this.plies += plies;
    if (winner === null) {
      this.draws++;
      return;
    }
    const seat = seatsIn(index)[winner];
    this.wins[seat]++;
    if (reason !== 'concede') return;
    this.forfeits[seat === 0 ? 1 : 0]++;
    if (detail && this.faults.size < MAX_FAULTS) this.faults.add(detail);
  }

  get totals(): Totals {
    const { players, wins, draws, plies, hypotheses } = this;
    const games = wins[0] + wins[1] + draws;
    const score = scoreOf(wins[0], draws, games);
    return {
      players,
      games,
      wins: [...wins],
      draws,
      plies,
      seconds: Math.round(performance.now() - this.start) / 1000,
      score,
      elo: eloOf(score),
      forfeits: [...this.forfeits],
      faults: [...this.faults],
      ...(hypotheses && { sprt: sprtOf(hypotheses, { wins: wins[0], draws, losses: wins[1] }) }),
    };
  }
}

/** The totals as lines for people. */
export function describeTotals(totals: Totals): string[] {
  const { players, games, wins, draws, plies, seconds, forfeits } = totals;
  if (games === 0) return ['No game was finished.'];
  const standing = (seat: 0 | 1) =>
    `${players[seat]}: ${counted(wins[seat], 'win')}${forfeits[seat] ? `, ${counted(forfeits[seat], 'forfeit')}` : ''}`;
  return [
    `${counted(games, 'game')} in ${seconds.toFixed(1)} seconds, ${countedMoves(Math.round(plies / games))} a game`,
    standing(0),
    standing(1),
    `Draws: ${draws}`,
    `Score of ${players[0]}: ${makeScore(totals.score)}`,
    `Elo difference: ${makeElo(totals.elo)}`,
    ...(totals.sprt ? [makeSprt(totals.sprt)] : []),
    ...totals.faults,
  ];
}
