import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Failure } from '../base/failure.js';
import { capitalized } from '../base/text.js';
import { isFile, PRIVATE_FILE, writeWhole } from './files.js';
import type { Folders } from './folders.js';

/** Many times what nine prefs or ten macros can fill. */
export const MAX_SETTINGS_BYTES = 64 * 1024;

/** Looks in the current folder, then the config folder, and settles for the shipped file. */
export function findSettingsFile(name: string, folders: Folders): string {
  // In a checkout the current folder is the package, whose file must not hide the user's own.
  const own = [process.cwd(), folders.config].filter((folder) => !isShipped(folder, folders));
  const spellings = [name, capitalized(name), name.toUpperCase()];
  const paths = own.flatMap((folder) => spellings.map((spelling) => join(folder, spelling)));
  return paths.find(existsSync) ?? join(folders.shipped, name);
}

/** Replaces the file that was loaded if it is the user's, or else writes to the config folder. */
export function saveSettingsFile(name: string, text: string, loadedFrom: string, folders: Folders): string {
  const path = isOwnFile(loadedFrom, folders) ? loadedFrom : join(folders.config, name);
  if (isShipped(dirname(path), folders)) {
    throw new Failure(
      `Cannot save ${name} among the program's files.`,
      'Set STRATEGO_HOME to another folder.',
    );
  }
  // A macro may hold a password.
  writeWhole(path, text, existsSync(path) ? undefined : PRIVATE_FILE);
  return path;
}

/** False also for a pipe or a device, which can be read but must never be replaced. */
function isOwnFile(path: string, folders: Folders): boolean {
  return isFile(path) && !isShipped(dirname(realPath(path)), folders);
}

function isShipped(folder: string, folders: Folders): boolean {
  return realPath(folder) === realPath(folders.shipped);
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}
