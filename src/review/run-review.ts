import { on } from 'node:events';
import { COLOR_NAMES, type Color } from '../base/color.js';
import { OK, type Result, refusals } from '../base/result.js';
import type { Replay } from '../game-log/replay.js';
import type { Budget } from '../players/budget.js';
import { startThread } from '../players/thread.js';
import type { Review } from './review.js';
import type { ReviewJob } from './review-thread.js';

const refuse = refusals({
  unfinished: 'A game against a person is reviewed only once it is over.',
  'not-begun': 'The game never began, so there is nothing to review.',
  'unknown-army': (color: Color) => `${COLOR_NAMES[color]} never revealed, so those moves cannot be judged.`,
});

export function checkReviewable({ log, game, unfinishedAgainstPerson }: Replay, color: Color): Result {
  if (unfinishedAgainstPerson) return refuse('unfinished');
  if (!log.opening) return refuse('not-begun');
  return game.hasSecrets && !log.armies[color] ? refuse('unknown-army', color) : OK;
}

interface RunOptions {
  readonly budget: Budget;
  /** From 0 to 1. */
  onProgress(done: number): void;
  /** Stops the thread, and rejects the promise. */
  readonly signal?: AbortSignal;
}

/** Reviews in a thread, so that the caller goes on drawing and reading keys. The thread gets only that side's army. */
export async function runReview(replay: Replay, color: Color, options: RunOptions): Promise<Review> {
  const { budget, onProgress, signal } = options;
  const { ruleset, armies, opening, steps, maxPlies } = replay.log;
  const workerData: ReviewJob = {
    ...{ game: ruleset.game.name, terms: ruleset.terms, maxPlies, opening, steps },
    ...{ color, army: armies[color], ending: replay.ending, budget },
  };
  const worker = startThread('review-thread', { workerData });
  try {
    for await (const [message] of on(worker, 'message', { signal, close: ['exit'] })) {
      if (typeof message !== 'number') return message;
      onProgress(message);
    }
    throw new Error('The review ended with no result.');
  } finally {
    void worker.terminate();
  }
}
