import { randomBytes } from 'node:crypto';
import { closeSync, fdatasyncSync, fsyncSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Color } from '../base/color.js';
import { Failure, orFail } from '../base/failure.js';
import { type GameRecord, parseRecord, withoutTornTail } from '../game-log/record.js';
import { fileTrouble, PRIVATE_FILE, PRIVATE_FOLDER, readTextFile, writeWhole } from './files.js';
import type { Folders } from './folders.js';

export const RECORD_EXTENSION = '.game';
/** About half a million moves. */
export const MAX_RECORD_BYTES = 8 * 1024 * 1024;

/** The file that a game is saved in as it is played. */
export class RecordFile {
  private file: number | undefined;
  /** What the disk has refused so far. */
  private unwritten = Buffer.alloc(0);

  private started: boolean;

  private constructor(
    readonly path: string,
    /** It goes on with a game from before. */
    readonly resumed: boolean,
  ) {
    this.started = resumed;
  }

  /** Nothing is made on disk until the first `append`. */
  static create(folders: Folders, color: Color): RecordFile {
    const time = new Date()
      .toISOString()
      .replace(/:|\..*/g, '')
      .replace('T', '-');
    const name = `${time}-${color}-${randomBytes(3).toString('hex')}${RECORD_EXTENSION}`;
    return RecordFile.createAt(join(recordsFolder(folders), name));
  }

  static createAt(path: string): RecordFile {
    return new RecordFile(path, false);
  }

  /** Goes on with a record, less a last line that a crash cut short. */
  static reopen(path: string): RecordFile {
    return new RecordFile(path, true);
  }

  /** Returns once the lines are on disk, or else says why not, and keeps them for the next call. */
  append(lines: readonly string[]): string | undefined {
    this.unwritten = Buffer.concat([this.unwritten, ...lines.map((line) => Buffer.from(`${line}\n`))]);
    try {
      this.file ??= this.open();
      while (this.unwritten.length > 0) {
        this.unwritten = this.unwritten.subarray(writeSync(this.file, this.unwritten));
      }
      fdatasyncSync(this.file);
      return undefined;
    } catch (error) {
      return error instanceof Failure
        ? error.message
        : `Cannot save the game to ${this.path}: ${fileTrouble(error)}.`;
    }
  }

  /** Tries once more to write what the disk refused. */
  close(): void {
    if (this.unwritten.length > 0) this.append([]);
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private open(): number {
    if (this.started) mend(this.path);
    else mkdirSync(dirname(this.path), { recursive: true, mode: PRIVATE_FOLDER });
    const file = openSync(this.path, this.started ? 'a' : 'ax', PRIVATE_FILE);
    if (!this.started) syncFolder(dirname(this.path));
    this.started = true;
    return file;
  }
}

/** Leaves the file as whole lines of UTF-8, whatever a crash or an editor has made of it. */
function mend(path: string): void {
  const whole = Buffer.from(`${withoutTornTail(readTextFile(path, MAX_RECORD_BYTES))}\n`);
  if (!whole.equals(readFileSync(path))) writeWhole(path, whole, PRIVATE_FILE);
}

/** A new file outlives a power cut only once its folder is on disk too. */
function syncFolder(path: string): void {
  let folder: number | undefined;
  try {
    folder = openSync(path, 'r');
    fsyncSync(folder);
  } catch {
    // Windows and some network disks cannot do this, and the file itself is still written.
  } finally {
    if (folder !== undefined) closeSync(folder);
  }
}

export function recordsFolder(folders: Folders): string {
  return join(folders.data, 'games');
}

export function readRecord(path: string): GameRecord {
  return orFail(parseRecord(readTextFile(path, MAX_RECORD_BYTES)), path);
}
