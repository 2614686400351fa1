import { attempt } from '../base/failure.js';
import { type StrategoRuleset, strategoRuleset } from '../games/stratego/game.js';
import { PRESETS, RULE_NAMES } from '../games/stratego/rules.js';
import type { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import { loadVariant } from '../store/variants.js';
import { type GameOptions, ruleOverrides } from './options.js';

const DEFAULT_VARIANT = 'classic';

/**
 * What the options ask for, over what the player chose last time. A script passes no `remembered`,
 * so that it plays the same game whatever was picked in a menu.
 */
export function chooseRuleset(options: GameOptions, folders: Folders, remembered?: Choices): StrategoRuleset {
  const load = (name: string) => loadVariant(name, folders);
  // A remembered variant whose file has gone is no reason not to start.
  const last =
    remembered && options.variant === undefined ? attempt(() => load(remembered.get('variant'))) : undefined;
  const variant = last?.ok ? last.value : load(options.variant ?? DEFAULT_VARIANT);
  const lastRules = remembered && Object.fromEntries(RULE_NAMES.map((name) => [name, remembered.get(name)]));
  return strategoRuleset(variant, { ...PRESETS['1994'], ...lastRules, ...ruleOverrides(options) });
}
