import type { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import type { Settings } from '../store/settings.js';
import type { Announcer } from './announcer.js';
import type { MessageBuffer } from './board/message-buffer.js';
import type { Shell } from './shell.js';

/** What outlives any one scene. */
export interface Context {
  readonly shell: Shell;
  readonly folders: Folders;
  readonly settings: Settings;
  readonly choices: Choices;
  readonly announcer: Announcer;
  readonly messageBuffer: MessageBuffer;
}
