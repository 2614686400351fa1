import { readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { printable } from '../base/text.js';
import type { Game, View } from '../games/game.js';
import type { Folders } from './folders.js';

export interface PluginFile {
  /** The file's name without its extension. */
  readonly name: string;
  readonly path: string;
}

/** Leaves out hidden files, and the copies that editors keep. */
const PLUGIN_FILE = /^[^.#].*\.[cm]?js$/i;

/** The JavaScript files in the user's players folder, by name. None is opened, so none can do harm here. */
export function listPlugins(game: Game<View>, folders: Folders): PluginFile[] {
  const folder = join(folders.config, 'players', game.folder);
  const files = namesIn(folder)
    .filter((file) => PLUGIN_FILE.test(file) && isFile(join(folder, file)))
    .sort((a, b) => a.localeCompare(b, 'en'));
  const stemOf = (file: string) => parse(file).name.toLowerCase();
  return files.map((file) => {
    const hasNamesake = files.some((other) => other !== file && stemOf(other) === stemOf(file));
    return { name: printable(hasNamesake ? file : parse(file).name), path: join(folder, file) };
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
