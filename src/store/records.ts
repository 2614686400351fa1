import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fdatasyncSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Color } from '../base/color.js';
import { Failure, orFail } from '../base/failure.js';
import type { Ending, Game, View } from '../games/game.js';
import { type GameRecord, parseRecord, withoutSteps, withoutTornTail } from '../match/record.js';
import { restoreLedger } from '../match/restore.js';
import type { Folders } from './folders.js';
import { fileTrouble, readTextFile } from './text-file.js';
import { PRIVATE_FILE, PRIVATE_FOLDER, writeWhole } from './write.js';

const EXTENSION = '.game';
/** About half a million moves. */
export const MAX_RECORD_BYTES = 8 * 1024 * 1024;

export interface SavedGame {
  readonly path: string;
  /** When it was last played. */
  readonly date: Date;
  readonly color: Color;
  readonly game: string;
  readonly variant: string;
  readonly plies: number;
  readonly ending: Ending | undefined;
  /** False while it can be resumed, which lasts until the opponent has acknowledged the ending. */
  readonly finished: boolean;
}

/** The file that a game is saved in as it is played. */
export class RecordFile {
  private file: number | undefined;
  /** What the disk has refused so far. */
  private unwritten = Buffer.alloc(0);

  private constructor(
    readonly path: string,
    private started: boolean,
  ) {}

  /** Nothing is made on disk until the first `append`. */
  static create(folders: Folders, color: Color): RecordFile {
    const time = new Date()
      .toISOString()
      .replace(/:|\..*/g, '')
      .replace('T', '-');
    const name = `${time}-${color}-${randomBytes(3).toString('hex')}${EXTENSION}`;
    return new RecordFile(join(recordsFolder(folders), name), false);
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

function recordsFolder(folders: Folders): string {
  return join(folders.data, 'games');
}

export function readRecord(path: string): GameRecord {
  return orFail(parseRecord(readTextFile(path, MAX_RECORD_BYTES)), path);
}

/** Newest first. A file that cannot be read is left out. */
export function listGames<V extends View>(games: readonly Game<V>[], folders: Folders): SavedGame[] {
  const folder = recordsFolder(folders);
  return namesIn(folder)
    .filter((name) => name.endsWith(EXTENSION))
    .flatMap((name) => summarize(games, join(folder, name)) ?? [])
    .sort((a, b) => b.date.getTime() - a.date.getTime() || b.path.localeCompare(a.path));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function summarize<V extends View>(games: readonly Game<V>[], path: string): SavedGame | undefined {
  try {
    const stats = statSync(path);
    // Setting the full limit aside for each of hundreds of small files would take longer than reading them.
    const room = Math.min(2 * stats.size, MAX_RECORD_BYTES);
    const text = stats.isFile() ? readTextFile(path, room) : '';
    const record = orFail(parseRecord(withoutSteps(text)), path);
    if (!games.some(({ name }) => name === record.game)) return undefined;
    const about = { path, date: stats.mtime, color: record.color, game: record.game };
    if (record.settled) return { ...about, ...record.settled, finished: true };
    const whole = orFail(parseRecord(text), path);
    const { ruleset, plies, ending } = orFail(restoreLedger(games, whole), path);
    return { ...about, variant: ruleset.name, plies, ending, finished: false };
  } catch {
    return undefined;
  }
}
