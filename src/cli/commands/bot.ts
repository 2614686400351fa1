import { createInterface } from 'node:readline';
import type { Invocation } from '../../app/invocation.js';
import type { ComputerOptions } from '../../app/players.js';
import { UsageFailure } from '../../base/failure.js';
import { randomFrom } from '../../base/random.js';
import { listed, quoted } from '../../base/text.js';
import { stratego } from '../../games/stratego/game.js';
import { UCC_VARIANT } from '../../games/stratego/ucc.js';
import { LEVELS, parseLevel } from '../../players/player.js';
import { createLevel } from '../../players/stratego/engine.js';
import { playAsBot } from '../../players/ucc/bot.js';
import { loadVariant } from '../../store/variants.js';

export async function bot(
  { folders, print }: Invocation,
  name: string,
  options: ComputerOptions & { readonly nodes?: number },
): Promise<void> {
  const level = parseLevel(name);
  if (!level) throw new UsageFailure(`There is no level ${quoted(name)}.`, `Choose ${listed(LEVELS, 'or')}.`);
  const player = createLevel(level, randomFrom(options.seed), {
    thinkMs: options.think,
    nodes: options.nodes,
  });
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  await playAsBot(player, loadVariant(stratego, UCC_VARIANT, folders).variant, lines, (answer) => {
    print(answer.join('\n'));
  });
}
