import type { Ruleset, View } from '../games/game.js';
import type { Conditions } from './protocol/shapes.js';

export function conditionsOf({ game, terms }: Ruleset<View>): Pick<Conditions, 'game' | 'terms'> {
  return { game: game.name, terms };
}
