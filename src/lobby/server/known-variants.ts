import { ok, type Result } from '../../base/result.js';
import { GAMES, rulesetOf } from '../../games/catalog.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Conditions, GameSettings } from '../protocol/shapes.js';

/** The variants that a server knows by name. */
export class KnownVariants {
  constructor(private readonly variants: readonly Ruleset<View>[]) {}

  /** Any variant may be played, but a home-made one cannot pass for the one whose name it takes. */
  bill(conditions: Conditions): Result<GameSettings> {
    const ruleset = rulesetOf(conditions);
    if (!ruleset.ok) return ruleset;
    const { game, name, terms } = ruleset.value;
    const known = this.variants.some((each) => each.game === game && each.terms.variant === terms.variant);
    const words = [game !== GAMES[0] && game.title, !known && 'custom', name];
    return ok({ ...conditions, terms, variant: words.filter(Boolean).join(' ') });
  }
}
