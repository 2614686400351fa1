import type { Result } from '../base/result.js';
import { problem } from '../base/result.js';
import { quoted } from '../base/text.js';
import { backstab } from './backstab/game.js';
import type { Game, Ruleset, Terms, View } from './game.js';
import { stratego } from './stratego/game.js';

/** The first is the one that the program opens with. */
export const GAMES: readonly [Game<View>, ...Game<View>[]] = [stratego, backstab];

export function gameNamed(name: string | undefined): Game<View> | undefined {
  return GAMES.find((game) => game.name === name);
}

export function rulesetOf({
  game,
  terms,
}: {
  readonly game: string;
  readonly terms: Terms;
}): Result<Ruleset<View>> {
  return (
    gameNamed(game)?.parseTerms(terms) ?? problem(`This version does not know the game ${quoted(game)}.`)
  );
}
