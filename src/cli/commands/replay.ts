import { EXIT_FAILED } from '../../app/exit.js';
import { loadReplay } from '../../app/load-replay.js';
import type { RuleOptions } from '../../app/ruleset.js';
import { findFolders } from '../../store/folders.js';

export async function replay(
  file: string,
  options: RuleOptions & { readonly check?: boolean },
): Promise<void> {
  const folders = findFolders();
  const game = loadReplay(file, options, folders);
  if (!options.check) return (await import('../../app/play-on-screen.js')).showReplay(game);
  const { plies, illegal, ending } = game;
  console.log(
    JSON.stringify({
      plies,
      legal: !illegal,
      illegalPly: illegal?.ply ?? null,
      winner: ending?.winner ?? null,
    }),
  );
  if (illegal) {
    console.error(`stratego: ${file}, ply ${illegal.ply}: ${illegal.reason}`);
    process.exitCode = EXIT_FAILED;
  }
}
