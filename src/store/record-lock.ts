/**
 * Keeps two copies of the program from writing to one record. Each copy makes an empty file that names
 * the record and itself, and then looks for another's: so two that start together never both go on, and
 * a full disk is no obstacle. A lock counts for as long as its process lives, suspended or not.
 */

import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt, Failure } from '../base/failure.js';
import { isRunning, startTimeOf } from '../base/process.js';
import { namesIn, saving } from './files.js';
import type { Folders } from './folders.js';

const LOCK_NAME = /^(.+)\.(\d+)-(\d*)$/;

/** Returns a function that unlocks. Throws a Failure if another process holds the lock. */
export function lockRecord(record: string, folders: Folders): () => void {
  const path = join(folders.data, 'locks', `${basename(record)}.${process.pid}-${startTimeOf(process.pid)}`);
  // A folder that cannot be written to is reported when the game is saved.
  const made = attempt(() => saving(path, () => writeFileSync(path, '')));
  const unlock = () => void (made.ok && rmSync(path, { force: true }));
  try {
    checkUnlocked(record, folders);
  } catch (error) {
    unlock();
    throw error;
  }
  return unlock;
}

export function checkUnlocked(record: string, folders: Folders): void {
  const folder = join(folders.data, 'locks');
  for (const name of namesIn(folder)) {
    const [, locked, digits, startTime] = LOCK_NAME.exec(name) ?? [];
    const pid = Number(digits);
    if (locked !== basename(record) || pid === process.pid) continue;
    // The start time tells the owner from a later process that was given its number.
    if (isRunning(pid) && startTime === startTimeOf(pid)) {
      throw new Failure(
        `Another copy of Serial Stratego (process ${pid}) is playing the game in ${record}.`,
        'Quit that copy first. To resume the other side of a game on this machine, add --color.',
      );
    }
    attempt(() => saving(folder, () => rmSync(join(folder, name), { force: true })));
  }
}
