import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/failure.js';
import type { Folders } from './folders.js';
import { fileTrouble, readTextFile } from './text-file.js';
import { PRIVATE_FILE, PRIVATE_FOLDER } from './write.js';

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

export interface Score extends Pairing {
  /** Tells games apart, so that one that ends again after a resume counts once. */
  readonly id: string;
  readonly result: keyof typeof TALLIES;
}

export interface ScoreRow extends Pairing, Record<(typeof TALLIES)[keyof typeof TALLIES], number> {}

function pathOf(folders: Folders): string {
  return join(folders.data, 'scores.jsonl');
}

/** One appended line for each game, so that two copies of the program can share the file. */
export function addScore(score: Score, folders: Folders): void {
  try {
    mkdirSync(folders.data, { recursive: true, mode: PRIVATE_FOLDER });
    // Starting with the line break keeps a line that a crash cut short from spoiling this one.
    appendFileSync(pathOf(folders), `\n${JSON.stringify({ version: VERSION, ...score })}`, {
      mode: PRIVATE_FILE,
    });
  } catch (error) {
    throw new Failure(`The result cannot be added to ${pathOf(folders)}: ${fileTrouble(error)}.`);
  }
}

export function readScoreboard(folders: Folders): ScoreRow[] {
  const path = pathOf(folders);
  const lines = existsSync(path) ? readTextFile(path, MAX_BYTES).split('\n') : [];
  const scores = new Map(lines.flatMap((line) => parseScore(line) ?? []).map((score) => [score.id, score]));
  const standings = new Map<string, ScoreRow>();
  for (const { game, variant, player, opponent, result } of scores.values()) {
    const key = JSON.stringify([game, variant, player, opponent]);
    const standing = standings.get(key) ?? { game, variant, player, opponent, wins: 0, losses: 0, draws: 0 };
    standing[TALLIES[result]]++;
    standings.set(key, standing);
  }
  return [...standings].sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, standing]) => standing);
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
