import { problem, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import { gameNamed } from '../games/catalog.js';
import type { Ruleset, View } from '../games/game.js';
import type { Conditions } from './protocol/shapes.js';

type Rules = Pick<Conditions, 'game' | 'terms'>;

export function conditionsOf({ game, terms }: Ruleset<View>): Rules {
  return { game: game.name, terms };
}

export function rulesetOf({ game, terms }: Rules): Result<Ruleset<View>> {
  return (
    gameNamed(game)?.parseTerms(terms) ?? problem(`This version does not know the game ${quoted(game)}.`)
  );
}
