import { randomInt } from 'node:crypto';
import { seededRandom } from '../base/random.js';
import type { StrategoView } from '../games/stratego/view.js';
import { createPlayer, LEVELS } from '../players/levels.js';
import type { Player } from '../players/player.js';
import { UsageFailure } from './exit.js';
import type { Plan } from './plan.js';

export function hire(
  spec: string,
  { options }: Plan,
  offset = 0,
): Player<StrategoView> & { name: string; close(): void } {
  const level = LEVELS.find((name) => name === spec);
  if (!level) throw new UsageFailure(`There is no player "${spec}".`, `Choose one of ${LEVELS.join(', ')}.`);
  const player = createPlayer(level, seededRandom((options.seed ?? randomInt(2 ** 31)) + offset));
  return { setUp: (view) => player.setUp(view), move: (view) => player.move(view), name: level, close() {} };
}
