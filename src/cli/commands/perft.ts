import type { Invocation } from '../../app/invocation.js';
import { UsageFailure } from '../../base/failure.js';
import { backstab } from '../../games/backstab/game.js';
import { gameNamed } from '../../games/catalog.js';

export function perft(
  { print }: Invocation,
  options: {
    readonly game?: string;
    readonly position: string;
    readonly depth: number;
  },
): void {
  const game = gameNamed(options.game) ?? backstab;
  const count = game.perft?.(options.position, options.depth);
  if (!count)
    throw new UsageFailure(`${game.title} has no notation for positions.`, `Give --game ${backstab.name}.`);
  if (!count.ok)
    throw new UsageFailure(
      `The position cannot be read. ${count.reason}`,
      'Example: "x5o/7/7/7/7/7/o5x x 0 1"',
    );
  print(String(count.value));
}
