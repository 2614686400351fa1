import { join, parse } from 'node:path';
import { printable } from '../base/text.js';
import type { Game, View } from '../games/game.js';
import { isFile, namesIn, stemOf } from './files.js';
import type { Folders } from './folders.js';

export interface PluginFile {
  /** The file's name without its extension. */
  readonly name: string;
  readonly path: string;
}

/** Leaves out hidden files, and the copies that editors keep. */
const PLUGIN_FILE = /^[^.#].*\.[cm]?js$/i;

/**
 * The JavaScript files in the user's players folder. They are listed, not run. One whose
 * name is `reserved`, or shared with another, keeps its extension.
 */
export function listPlugins(
  game: Game<View>,
  folders: Folders,
  reserved: readonly string[] = [],
): PluginFile[] {
  const folder = join(folders.config, 'players', game.folder);
  const files = namesIn(folder)
    .filter((file) => PLUGIN_FILE.test(file) && isFile(join(folder, file)))
    .sort((a, b) => a.localeCompare(b, 'en'));

  return files.map((file) => {
    const isAmbiguous =
      reserved.includes(stemOf(file)) ||
      files.some((other) => other !== file && stemOf(other) === stemOf(file));
    return { name: printable(isAmbiguous ? file : parse(file).name), path: join(folder, file) };
  });
}
