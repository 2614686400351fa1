/** The scoreboard is worked out from the records. */

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { nameKey } from '../base/name.js';
import { HUMAN, YOU } from '../game-log/entry.js';
import { readTextFile } from './files.js';
import type { Folders } from './folders.js';
import type { SavedGame } from './saved-games.js';

/** Some tens of thousands of games. */
const MAX_OLD_SCORES_BYTES = 8 * 1024 * 1024;
const TALLIES = { win: 'wins', loss: 'losses', draw: 'draws' } as const;

interface Pairing {
  readonly game: string;
  readonly variant: string;
  /** Who had this seat: "you", or a computer player. */
  readonly player: string;
  readonly opponent: string;
  /** Each friend has a row apart from other people's, whatever the case of the name. */
  readonly friend?: string | undefined;
}

interface Score extends Pairing {
  readonly result: keyof typeof TALLIES | undefined;
  readonly disputed?: boolean;
  readonly assisted?: boolean;
}

/**
 * A disputed game is no draw. If it has a winner, it is also among the wins or the losses.
 * An assisted game is no win and no draw, but a loss stays a loss.
 */
export type ScoreRow = Pairing & Record<'wins' | 'losses' | 'draws' | 'disputed' | 'assisted', number>;

export function scoreboardOf(games: readonly SavedGame[], folders: Folders): ScoreRow[] {
  const scores = readOldScores(folders);
  for (const saved of games) {
    const { game, variant, color, ending, path, assisted, friend } = saved;
    const old = scores.get(basename(path));
    // A saved game with no opponent's name is of version 1.
    const { player = YOU, opponent = HUMAN } = saved.opponent === undefined && old ? old : saved;
    // At one keyboard, the winner and the loser are both "you".
    if (!ending || player === HUMAN) continue;
    const disputed = saved.standing === 'disputed';
    const undecided = disputed ? undefined : 'draw';
    const result = ending.winner ? (ending.winner === color ? 'win' : 'loss') : undecided;
    scores.set(basename(path), { game, variant, player, opponent, friend, result, disputed, assisted });
  }

  const rows = new Map<string, ScoreRow>();
  for (const { game, variant, player, opponent, friend, result, disputed, assisted } of scores.values()) {
    const key = JSON.stringify([game, variant, player, opponent, nameKey(friend ?? '')]);
    const row = rows.get(key) ?? {
      game,
      variant,
      player,
      opponent,
      ...(friend && { friend }),
      wins: 0,
      losses: 0,
      draws: 0,
      disputed: 0,
      assisted: 0,
    };
    if (result && (!assisted || result === 'loss')) row[TALLIES[result]]++;
    if (assisted) row.assisted++;
    if (disputed) row.disputed++;
    rows.set(key, row);
  }
  return [...rows].sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, row]) => row);
}

/**
 * Version 1 of the record names no players, and kept them with the result in `scores.jsonl`, by the
 * record's name. That file is only read, and its result counts only where the record has none.
 */
function readOldScores(folders: Folders): Map<string, Score> {
  const path = join(folders.data, 'scores.jsonl');
  const lines = existsSync(path) ? readTextFile(path, MAX_OLD_SCORES_BYTES).split('\n') : [];
  return new Map(lines.flatMap((line) => parseOldScore(line) ?? []).map((score) => [score.id, score]));
}

function parseOldScore(line: string): (Score & { id: string }) | undefined {
  try {
    const score = JSON.parse(line);
    const named = ['id', 'game', 'variant', 'player', 'opponent'].every(
      (field) => typeof score[field] === 'string',
    );
    return named && score.version === 1 && Object.hasOwn(TALLIES, score.result) ? score : undefined;
  } catch {
    return undefined;
  }
}
