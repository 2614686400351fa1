import { EXIT_FAILED } from '../../app/exit.js';
import type { Invocation } from '../../app/invocation.js';
import { loadReplay } from '../../app/load-replay.js';
import type { RuleOptions } from '../../app/ruleset.js';
import { movesIn } from '../../games/move-count.js';

export async function replay(
  invocation: Invocation,
  file: string,
  options: RuleOptions & { readonly check?: boolean },
): Promise<void> {
  const { folders, print, printError } = invocation;
  const game = loadReplay(file, options, folders);
  if (!options.check) return (await import('../../app/flows/flow.js')).showReplay(invocation, game);
  const { plies, illegal, ending } = game;
  print(
    JSON.stringify({
      plies,
      legal: !illegal,
      illegalPly: illegal?.ply ?? null,
      winner: ending?.winner ?? null,
    }),
  );
  if (illegal) {
    printError(`stratego: ${file}, move ${movesIn(illegal.ply)}: ${illegal.reason}`);
    invocation.exitCode = EXIT_FAILED;
  }
}
