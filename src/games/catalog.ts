import { backstab } from './backstab/game.js';
import type { Game, View } from './game.js';
import { stratego } from './stratego/game.js';

/** The first is the one that the program opens with. */
export const GAMES: readonly [Game<View>, ...Game<View>[]] = [stratego, backstab];

export function gameNamed(name: string | undefined): Game<View> | undefined {
  return GAMES.find((game) => game.name === name);
}
