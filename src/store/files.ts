import { closeSync, mkdirSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, parse } from 'node:path';
import type writeFileAtomic from 'write-file-atomic';
import { Failure, messageOf } from '../base/failure.js';
import { loadNow } from '../base/load.js';
import { decodeText } from '../base/text.js';

/** Set-ups and records are secrets, also from an opponent who is logged in to the same machine. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EEXIST: 'a file of that name is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
};

/** Reads a text file however it was saved, with `\n` line ends. Stops at `maxBytes`, even on a device. */
export function readTextFile(path: string, maxBytes: number): string {
  const bytes = readAtMost(path, maxBytes + 1);
  if (bytes.length > maxBytes) {
    throw new Failure(`${path} is too large: the limit is ${Math.floor(maxBytes / 1024)} KB.`);
  }
  const text = decodeText(bytes);
  if (/^([^\0]\0|\0[^\0]){2}/.test(text)) {
    throw new Failure(`${path} looks like UTF-16 with no byte-order mark. Save it as UTF-8.`);
  }
  return text;
}

/** A file that is missing or damaged reads as empty, so use this only for data that is safe to lose. */
export function readJsonObject(path: string, maxBytes: number): Record<string, unknown> {
  try {
    return { ...JSON.parse(readTextFile(path, maxBytes)) };
  } catch {
    return {};
  }
}

export function readAtMost(path: string, limit: number): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const buffer = Buffer.allocUnsafe(limit);
    let length = 0;
    let read: number;
    do {
      read = readSync(file, buffer, length, limit - length, null);
      length += read;
    } while (read > 0 && length < limit);
    return buffer.subarray(0, length);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${fileTrouble(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Makes the file's folder if need be, and runs `write`. Any error becomes a Failure that names the file. */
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

/** Why a file operation failed, as part of a sentence. */
export function fileTrouble(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** Empty for a folder that is missing or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A file's name without its extension, in lower case. */
export function stemOf(path: string): string {
  return parse(path).name.toLowerCase();
}

/** A path typed where no shell has expanded its `~`. */
export function withHome(path: string): string {
  return path.replace(/^~(?=[/\\])/, homedir);
}
