/** Weakest first. Every game has the same seven. */
export const LEVELS = ['giveaway', 'random', 'recruit', 'sergeant', 'captain', 'general', 'marshal'] as const;
export type Level = (typeof LEVELS)[number];

const FIRST_TO_THINK: Level = 'captain';

export function parseLevel(name: string): Level | undefined {
  return LEVELS.find((level) => level === name.trim().toLowerCase());
}

/** Whether a level takes long enough over a move to need a thread of its own. */
export function thinks(level: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(FIRST_TO_THINK);
}

/** In place of a computer player: a person at this keyboard. */
export const HUMAN = 'human';
