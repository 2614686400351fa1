import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type writeFileAtomic from 'write-file-atomic';
import { Failure } from '../base/failure.js';
import { loadNow } from '../base/load.js';
import { fileTrouble } from './files.js';

/** Set-ups and records are secrets, also from an opponent who is logged in to the same machine. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Makes the file's folder if need be, and runs `write`. Any trouble becomes a Failure that names the file. */
export function saving<T>(path: string, write: () => T): T {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
    return write();
  } catch (error) {
    throw new Failure(`Cannot save ${path}: ${fileTrouble(error)}.`);
  }
}

/** Writes all of the file or none of it. Without `mode`, it keeps the one that it has. */
export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  const { sync } = loadNow<typeof writeFileAtomic>('write-file-atomic');
  saving(path, () => sync(path, content, mode === undefined ? {} : { mode }));
}
