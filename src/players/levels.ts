import type { Random } from '../base/random.js';
import type { StrategoView } from '../games/stratego/view.js';
import type { Player } from './player.js';
import { randomPlayer } from './random.js';
import { recruit } from './recruit.js';

/** Weakest first. */
export const LEVELS = ['random', 'recruit'] as const;
export type Level = (typeof LEVELS)[number];

const PLAYERS: Readonly<Record<Level, (random: Random) => Player<StrategoView>>> = {
  random: randomPlayer,
  recruit,
};

export function createPlayer(level: Level, random: Random): Player<StrategoView> {
  return PLAYERS[level](random);
}
