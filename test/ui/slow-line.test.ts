import { expect, it } from 'vitest';
import { MEASURES, measureGame, quantile } from '../../bench/terminal.js';

it('keeps a game on a VT100 at 2400 baud within its targets', () => {
  const counts = measureGame(2, { turns: 20 });
  // The very first step also changes the prompt, since Enter no longer starts the game.
  counts.step.shift();
  for (const key of ['board', 'step', 'move', 'idle', 'tick', 'lag'])
    expect(quantile(counts[key], 1), key).toBeLessThanOrEqual(MEASURES[key].target);
  expect(counts.move).toHaveLength(21);
});
