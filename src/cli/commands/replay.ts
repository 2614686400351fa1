import { loadReplay } from '../../app/load-replay.js';
import { findFolders } from '../../store/folders.js';
import { EXIT_FAILED } from '../exit.js';
import type { RuleOptions } from '../options/common.js';

export async function replay(
  file: string,
  options: RuleOptions & { readonly check?: boolean },
): Promise<void> {
  const folders = findFolders();
  const game = loadReplay(file, options, folders);
  if (!options.check) {
    const { showScreen } = await import('../../app/context.js');
    const { ReplayScreen } = await import('../../ui/board/replay-screen.js');
    return showScreen(folders, (context, leave) => new ReplayScreen(context, game, leave).scene);
  }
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
