import { showScreen } from '../../app/context.js';
import type { Color } from '../../base/color.js';
import { Choices } from '../../store/choices.js';
import { findFolders } from '../../store/folders.js';
import { loadSetup } from '../../store/setups.js';
import { EditorScreen } from '../../ui/board/editor-screen.js';
import { UsageFailure } from '../exit.js';
import type { GameOptions } from '../options/common.js';
import { chooseRuleset } from '../options/ruleset.js';

export function setup(
  options: GameOptions & { readonly setup?: string; readonly color?: Color },
): Promise<void> {
  const folders = findFolders();
  const { color = 'red' } = options;
  const ruleset = chooseRuleset(options, folders, { remembered: new Choices(folders) });
  if (!ruleset.setupFormat) throw new UsageFailure(`${ruleset.game.title} has no set-ups.`);
  const initial = options.setup === undefined ? undefined : loadSetup(options.setup, ruleset, color, folders);
  return showScreen(
    folders,
    (context, leave) => new EditorScreen(context, ruleset, color, initial, leave).scene,
  );
}
