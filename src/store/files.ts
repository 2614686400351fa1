import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { parse } from 'node:path';
import { messageOf } from '../base/failure.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
};

/** Why a file operation failed, as a clause. */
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
