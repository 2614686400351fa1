import { appendFileSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Color } from '../base/color.js';
import type { Ending, Ruleset, View } from '../games/game.js';
import { PRIVATE_FILE, readTextFile, saving } from './files.js';
import type { Folders } from './folders.js';

const VERSION = 1;
/** Some tens of thousands of games. */
const MAX_BYTES = 8 * 1024 * 1024;
const TALLIES = { win: 'wins', loss: 'losses', draw: 'draws' } as const;

interface Pairing {
  readonly game: string;
  readonly variant: string;
  /** Who had this seat: "you", or a computer player. */
  readonly player: string;
  readonly opponent: string;
}

interface PlayedGame extends Pick<Pairing, 'player' | 'opponent'> {
  /** Its path. */
  readonly record: string;
  readonly ruleset: Ruleset<View>;
  readonly color: Color;
  readonly ending: Ending;
}

interface Score extends Pairing {
  /** Tells games apart, so that one that ends again after a resume counts once. */
  readonly id: string;
  readonly result: keyof typeof TALLIES;
}

export interface ScoreRow extends Pairing, Record<(typeof TALLIES)[keyof typeof TALLIES], number> {}

function pathOf(folders: Folders): string {
  return join(folders.data, 'scores.jsonl');
}

/** One appended line for each game, so that two copies of the program can share the file. */
export function addScore({ record, ruleset, color, ending, ...players }: PlayedGame, folders: Folders): void {
  const result = ending.winner ? (ending.winner === color ? 'win' : 'loss') : 'draw';
  const score: Score = {
    id: basename(record),
    game: ruleset.game.name,
    variant: ruleset.name,
    ...players,
    result,
  };
  // Starting with the line break keeps a line that a crash cut short from spoiling this one.
  const line = `\n${JSON.stringify({ version: VERSION, ...score })}`;
  const path = pathOf(folders);
  saving(path, () => appendFileSync(path, line, { mode: PRIVATE_FILE }));
}

export function readScoreboard(folders: Folders): ScoreRow[] {
  const path = pathOf(folders);
  const lines = existsSync(path) ? readTextFile(path, MAX_BYTES).split('\n') : [];
  const scores = new Map(lines.flatMap((line) => parseScore(line) ?? []).map((score) => [score.id, score]));
  const rows = new Map<string, ScoreRow>();
  for (const { game, variant, player, opponent, result } of scores.values()) {
    const key = JSON.stringify([game, variant, player, opponent]);
    const row = rows.get(key) ?? { game, variant, player, opponent, wins: 0, losses: 0, draws: 0 };
    row[TALLIES[result]]++;
    rows.set(key, row);
  }
  return [...rows].sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, row]) => row);
}

function parseScore(line: string): Score | undefined {
  try {
    const score = JSON.parse(line);
    const named = ['id', 'game', 'variant', 'player', 'opponent'].every(
      (field) => typeof score[field] === 'string',
    );
    return named && score.version === VERSION && Object.hasOwn(TALLIES, score.result) ? score : undefined;
  } catch {
    return undefined;
  }
}
