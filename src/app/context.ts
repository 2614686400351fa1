import { onExit } from '../cli/exit.js';
import { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import { Settings } from '../store/settings.js';
import { Announcer } from '../ui/announcer.js';
import { MessageBuffer } from '../ui/board/message-buffer.js';
import type { Context } from '../ui/context.js';
import type { Scene } from '../ui/scene.js';
import { openWindow } from '../ui/window.js';

export function openContext(folders: Folders, settings: Settings): Context {
  const shell = openWindow();
  const choices = new Choices(folders);
  const announcer = new Announcer(settings, choices, () => shell.bell());
  onExit(() => announcer.close());
  return { shell, folders, settings, choices, announcer, messageBuffer: new MessageBuffer() };
}

/** Shows one scene until the player leaves it. */
export function showScreen(
  folders: Folders,
  make: (context: Context, leave: () => void) => Scene,
): Promise<void> {
  const context = openContext(folders, new Settings(folders, {}));
  return new Promise((leave) => context.shell.show(make(context, leave)));
}
