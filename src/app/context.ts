import { onExit } from '../cli/exit.js';
import { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import { Settings } from '../store/settings.js';
import { Audio } from '../ui/audio/audio.js';
import { MessageBuffer } from '../ui/board/message-buffer.js';
import type { Component } from '../ui/component.js';
import type { Context } from '../ui/context.js';
import { openTui } from '../ui/tty.js';

export function openContext(folders: Folders, settings: Settings): Context {
  const tui = openTui();
  const choices = new Choices(folders);
  const audio = new Audio(settings, choices, () => tui.bell());
  onExit(() => audio.close());
  return { tui, folders, settings, choices, audio, messageBuffer: new MessageBuffer() };
}

/** Shows one scene until the player leaves it. */
export function showScreen(
  folders: Folders,
  make: (context: Context, leave: () => void) => Component,
): Promise<void> {
  const context = openContext(folders, new Settings(folders, {}));
  return new Promise((leave) => context.tui.show(make(context, leave)));
}
