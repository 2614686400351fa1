import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Folders } from './folders.js';
import { readRecord } from './records.js';

/** The far end of the practice line keeps a record of its own, apart from the player's and named after it. */
export function practicePathOf(record: string, folders: Folders): string {
  return join(folders.data, 'practice', basename(record));
}

export function isPracticeGame(record: string, folders: Folders): boolean {
  return existsSync(practicePathOf(record, folders));
}

/** Who was at the far end, if the game was played on the practice line. */
export function practiceOpponentOf(record: string, folders: Folders): string | undefined {
  return isPracticeGame(record, folders) ? readRecord(practicePathOf(record, folders)).player : undefined;
}
