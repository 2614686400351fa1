import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type writeFileAtomic from 'write-file-atomic';
import { loadNow } from '../base/load.js';

/** Set-ups and records are secrets, also from an opponent who is logged in to the same machine. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Writes all of the file or none of it, making its folder if need be. Without `mode`, it keeps the one it has. */
export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  loadNow<typeof writeFileAtomic>('write-file-atomic').sync(
    path,
    content,
    mode === undefined ? {} : { mode },
  );
}
