import type { Color } from '../base/color.js';
import { UsageFailure } from '../base/failure.js';
import type { Replay } from '../game-log/replay.js';
import type { View } from '../games/game.js';
import { Choices } from '../store/choices.js';
import { type Folders, findFolders } from '../store/folders.js';
import { Settings } from '../store/settings.js';
import { loadSetup } from '../store/setups.js';
import { Audio } from '../ui/audio/audio.js';
import { EditorScreen } from '../ui/board/editor-screen.js';
import { MessageBuffer } from '../ui/board/game-menus.js';
import { ReplayScreen } from '../ui/board/replay-screen.js';
import type { Component } from '../ui/component.js';
import type { Context } from '../ui/context.js';
import { openTui } from '../ui/tty.js';
import { onExit } from './exit.js';
import { chooseRuleset, type GameOptions } from './ruleset.js';

/** Takes over the terminal, and gathers what all screens share. */
export function openContext(
  folders: Folders,
  settings = new Settings(folders, {}),
  choices = new Choices(folders),
): Context {
  const tui = openTui();
  const audio = new Audio(settings, choices, () => tui.bell());
  onExit(() => audio.close());
  return { tui, folders, settings, choices, audio, messageBuffer: new MessageBuffer() };
}

/** Shows one screen until the player leaves it. */
function showScreen(
  folders: Folders,
  make: (context: Context, leave: () => void) => Component,
): Promise<void> {
  const context = openContext(folders);
  return new Promise((leave) => context.tui.show(make(context, leave)));
}

/** `stratego setup`. */
export function editSetups(
  options: GameOptions & { readonly setup?: string; readonly color?: Color },
): Promise<void> {
  const folders = findFolders();
  const { color = 'red' } = options;
  const ruleset = chooseRuleset(options, folders, { remembered: new Choices(folders) });
  if (!ruleset.setupFormat) throw new UsageFailure(`${ruleset.game.title} has no set-ups.`);
  const initial = options.setup === undefined ? undefined : loadSetup(options.setup, ruleset, color, folders);
  return showScreen(folders, (context, leave) => new EditorScreen(context, ruleset, color, initial, leave));
}

export function showReplay(game: Replay<View>, folders: Folders): Promise<void> {
  return showScreen(folders, (context, leave) => new ReplayScreen(context, game, leave));
}
