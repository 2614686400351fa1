import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Color } from '../base/color.js';
import { orFail } from '../base/failure.js';
import { parseRecord, withoutSteps } from '../game-log/record.js';
import { restoreLog } from '../game-log/restore.js';
import { GAMES, gameNamed } from '../games/catalog.js';
import type { Ending } from '../games/game.js';
import { namesIn, readTextFile } from './files.js';
import type { Folders } from './folders.js';
import { MAX_RECORD_BYTES, RECORD_EXTENSION, recordsFolder } from './records.js';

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

/** Newest first. A file that cannot be read is left out. */
export function listGames(folders: Folders): SavedGame[] {
  const folder = recordsFolder(folders);
  return namesIn(folder)
    .filter((name) => name.endsWith(RECORD_EXTENSION))
    .flatMap((name) => summarize(join(folder, name)) ?? [])
    .sort((a, b) => b.date.getTime() - a.date.getTime() || b.path.localeCompare(a.path));
}

function summarize(path: string): SavedGame | undefined {
  try {
    const stats = statSync(path);
    // Setting the full limit aside for each of hundreds of small files would take longer than reading them.
    const room = Math.min(2 * stats.size, MAX_RECORD_BYTES);
    const text = stats.isFile() ? readTextFile(path, room) : '';
    const record = orFail(parseRecord(withoutSteps(text)), path);
    if (!gameNamed(record.game)) return undefined;
    const about = { path, date: stats.mtime, color: record.color, game: record.game };
    if (record.settled) return { ...about, ...record.settled, finished: true };
    const whole = orFail(parseRecord(text), path);
    const { ruleset, plies, ending } = orFail(restoreLog(GAMES, whole), path);
    return { ...about, variant: ruleset.name, plies, ending, finished: false };
  } catch {
    return undefined;
  }
}
