import { type Result, refusals } from '../base/result.js';
import { quoted } from '../base/text.js';
import { backstab } from './backstab/game.js';
import type { Game, Ruleset, Terms, View } from './game.js';
import { stratego } from './stratego/game.js';

/** The first is the one that the program opens with. */
export const GAMES: readonly [Game<View>, ...Game<View>[]] = [stratego, backstab];

export function gameNamed(name: string | undefined): Game<View> | undefined {
  return GAMES.find((game) => game.name === name);
}

const refuse = refusals({
  'unknown-game': (name: string) => `This version does not know the game ${quoted(name)}.`,
});

export function rulesetOf(stored: { readonly game: string; readonly terms: Terms }): Result<Ruleset<View>> {
  return gameNamed(stored.game)?.parseTerms(stored.terms) ?? refuse('unknown-game', stored.game);
}
