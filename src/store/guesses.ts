import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_FILE, readJsonObject, writeWhole } from './files.js';
import type { Folders } from './folders.js';

const VERSION = 1;
const MAX_BYTES = 64 * 1024;

/** The guesses pencilled in one unfinished game. They are no part of its record, which may be passed on. */
export class GuessFile {
  private readonly path: string;

  /** `game` is a file name that tells this game from others. */
  constructor(folders: Folders, game: string) {
    this.path = join(folders.data, 'guesses', `${game}.json`);
  }

  /** Pairs of the square on which a piece started, and the guess as it could be typed. */
  read(): [square: string, guess: string][] {
    const { guesses } = readJsonObject(this.path, MAX_BYTES);
    return Object.entries(guesses ?? {}).filter(([, guess]) => typeof guess === 'string');
  }

  write(guesses: readonly (readonly [square: string, guess: string])[]): void {
    const text = JSON.stringify({ version: VERSION, guesses: Object.fromEntries(guesses) }, null, 2);
    writeWhole(this.path, `${text}\n`, PRIVATE_FILE);
  }

  remove(): void {
    try {
      rmSync(this.path, { force: true });
    } catch {
      // A file that stays behind does no harm.
    }
  }
}
