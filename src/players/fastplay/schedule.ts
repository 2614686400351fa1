import type { ByColor } from '../../base/color.js';
import type { Terms } from '../../games/game.js';
import type { Bout } from '../bout.js';
import type { Budget } from '../budget.js';

/** A series of games as plain data, which a thread can be given. */
export interface Schedule<Spec> {
  readonly game: string;
  readonly terms: Terms;
  readonly players: readonly [Spec, Spec];
  readonly games: number;
  readonly seed: number;
  readonly budget: Budget;
  readonly maxPlies: number;
  readonly keepSteps: boolean;
}

export interface PlayedGame extends Bout {
  /** Counting from 0. */
  readonly index: number;
}

/** Spreads the games of neighbouring seeds apart. */
const SEED_STRIDE = 0x9e3779b1;

/** Which of the two has each colour: the first player is Red in the first game. */
export function seatsIn(index: number): ByColor<0 | 1> {
  return index % 2 === 0 ? { red: 0, blue: 1 } : { red: 1, blue: 0 };
}

/** Each game has seeds of its own, so it is the same game whichever core plays it, and whenever. */
export function seedFor(seed: number, index: number, player: 0 | 1): number {
  return Math.imul(seed, SEED_STRIDE) + 2 * index + player;
}
