import { total } from '../../base/numbers.js';

/** The shares of a guess that may rest on what was learnt, the rest being counted, and how likely each is to suit a stranger. */
const SHARES = [0.98, 0.8, 0.5, 0.2];
const FIRST_ODDS = [0.55, 0.25, 0.13, 0.07];

/** How far to rely on learnt habits against this opponent, judged by how well they foretold the ranks seen so far. */
export class Trust {
  /** From 0 for plain counting, to 1. */
  share = meanShare(FIRST_ODDS);
  private odds = FIRST_ODDS;

  /** Takes the chances that learning and counting gave to a rank that has now been seen (Bayes' rule). */
  observe(learnt: number, counted: number): void {
    if (counted <= 0) return;
    this.odds = SHARES.map(
      (share, index) => (this.odds[index] ?? 0) * (1 - share + (share * learnt) / counted),
    );
    this.share = meanShare(this.odds);
  }
}

function meanShare(odds: readonly number[]): number {
  return total(SHARES.map((share, index) => share * (odds[index] ?? 0))) / total(odds);
}
