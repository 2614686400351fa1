/** The list of games, worked out from their records. */

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Color } from '../base/color.js';
import { attempt } from '../base/failure.js';
import { ok, type Problem, type Result } from '../base/result.js';
import { HUMAN, type Players, type Standing, standingOf } from '../game-log/entry.js';
import { isSealed, parseRecord } from '../game-log/record.js';
import { restoreLog } from '../game-log/restore.js';
import { GAMES, gameNamed } from '../games/catalog.js';
import type { Ending } from '../games/game.js';
import { namesIn, readTextFile } from './files.js';
import type { Folders } from './folders.js';
import { isGuestGame } from './guests.js';
import { checkUnlocked } from './record-lock.js';
import { isPracticeGame, MAX_RECORD_BYTES, RECORD_EXTENSION, readRecord, recordsFolder } from './records.js';

export interface SavedGame extends Pick<Players, 'player' | 'opponent'> {
  /** The opponent's own name, if it is a person on a line who gave one. */
  readonly friend?: string | undefined;
  readonly path: string;
  /** When it was last played. */
  readonly date: Date;
  readonly color: Color;
  readonly game: string;
  readonly variant: string;
  readonly plies: number;
  readonly ending: Ending | undefined;
  /** Present with `ending`. */
  readonly standing: Standing | undefined;
  /** The player took a hint or a move back, or it was played on from a replay. */
  readonly assisted: boolean;
  /** False while it can be resumed, which lasts until the opponent has acknowledged the ending. */
  readonly finished: boolean;
}

interface Damage {
  readonly path: string;
  readonly date: Date;
  readonly problem: Problem;
}

/** Both newest first. A record that is damaged after its header is also a game, as far as its lines are good. */
export function listRecords(folders: Folders): { games: SavedGame[]; damaged: Damage[] } {
  const folder = recordsFolder(folders);
  const games: SavedGame[] = [];
  const damaged: Damage[] = [];
  for (const name of namesIn(folder).filter((each) => each.endsWith(RECORD_EXTENSION))) {
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    // Allocating the full limit for each of thousands of small files would take longer than reading them.
    const text = attempt(() => readTextFile(path, Math.min(2 * stats.size, MAX_RECORD_BYTES)));
    const summary = text.ok ? summarize(text.value) : text;
    const problem = summary.ok ? summary.value.damage : summary;
    if (summary.ok) games.push({ path, date: stats.mtime, ...summary.value.game });
    if (problem) damaged.push({ path, date: stats.mtime, problem });
  }
  return { games: games.sort(newestFirst), damaged: damaged.sort(newestFirst) };
}

export function listGames(folders: Folders): SavedGame[] {
  return listRecords(folders).games;
}

function newestFirst(a: SavedGame | Damage, b: SavedGame | Damage): number {
  return b.date.getTime() - a.date.getTime() || (b.path < a.path ? -1 : 1);
}

/** What one record's text says of its game. */
export function summarize(
  text: string,
): Result<{ game: Omit<SavedGame, 'path' | 'date'>; damage?: Problem | undefined }> {
  const parsed = parseRecord(text);
  if (!parsed.ok) return parsed;
  const record = parsed.value;
  const { color, game, settled, latest, dialect } = record;
  // Version 1 names no players. There, a game without secrets lacks a reveal only if two shared the keyboard.
  const shared =
    record.player === undefined && gameNamed(game)?.hasSecrets === false && !latest.has('reveal');
  const about = {
    color,
    game,
    player: shared ? HUMAN : record.player,
    opponent: record.opponent,
    friend: (record.opponent === HUMAN && record.opponentName) || undefined,
    assisted: record.assisted,
    finished: settled !== undefined,
  };
  if (settled && gameNamed(game) && isSealed(record)) {
    return ok({ game: { ...about, ...settled, standing: standingOf(dialect, latest) } });
  }
  const restored = restoreLog(GAMES, record);
  if (!restored.ok) return restored;
  const { log, damage } = restored.value;
  // Some endings, such as a loss on time in the lobby, are in no line but the last.
  const ending = log.ending ?? settled?.ending;
  const plies = damage && settled ? settled.plies : log.plies;
  return ok({
    game: { ...about, variant: log.ruleset.name, plies, ending, standing: ending && log.standing },
    damage,
  });
}

/** Against the computer or at one keyboard, with a guest, or else with another program at the far end. */
export type LineKind = 'practice' | 'guest' | 'real';

/** A game goes on only on the kind of line that it began on. */
export function lineKindOf(game: Players & { readonly path: string }, folders: Folders): LineKind {
  if (isGuestGame(game.path, folders)) return 'guest';
  // Version 1 names no opponent, and the far seat's record is gone once a practice game is over.
  const { path, player, opponent = HUMAN } = game;
  return isPracticeGame(path, folders) || player === HUMAN || opponent !== HUMAN ? 'practice' : 'real';
}

/** The games that were played on that kind of line. Without a kind, all of them. */
export function gamesOn(
  kind: LineKind | undefined,
  games: readonly SavedGame[],
  folders: Folders,
): SavedGame[] {
  return games.filter((game) => !kind || lineKindOf(game, folders) === kind);
}

/** Whether the latest game on that kind of line is unfinished. */
export function wasInterrupted(folders: Folders, kind: LineKind): boolean {
  const [latest] = gamesOn(kind, listGames(folders), folders);
  return latest !== undefined && !latest.ending;
}

/** The unfinished games against other players that no other copy of the program is playing, newest first. */
export function unfinishedSeats(folders: Folders): { id: string; color: Color; path: string }[] {
  const unfinished = gamesOn('real', listGames(folders), folders).filter(({ finished }) => !finished);
  return unfinished.flatMap(({ path, color }) => {
    const seat = attempt(() => {
      checkUnlocked(path, folders);
      return { id: readRecord(path).id, color, path };
    });
    return seat.ok ? [seat.value] : [];
  });
}
