/** What the 1994 program can play: the classic game, with two switches. */

import { orFail } from '../../base/failure.js';
import { OK, type Result } from '../../base/result.js';
import type { Ruleset, Switches, View } from '../../games/game.js';
import { stratego } from '../../games/stratego/game.js';
import { PRESETS, RULE_NAMES } from '../../games/stratego/rules.js';
import { isClassic, type Variant } from '../../games/stratego/variant.js';
import { parseVariant } from '../../games/stratego/variant-file.js';
import type { Feature } from '../match.js';
import { refuse } from '../wording.js';
import { AMIGA_RULES } from './message.js';

export const LACKS: Readonly<Record<Feature, string>> = {
  variants: 'The 1994 program knows only the classic game.',
  'tournament-rules': 'The 1994 program knows only Scout Strike and Defender Occupies.',
  draws: 'The 1994 program knows no draws.',
  takebacks: 'The 1994 program takes no move back.',
  clocks: 'The 1994 program has no clocks.',
  proof: 'The 1994 program commits to no set-up, so nothing can prove its game fair.',
};

/** How each of the Amiga's games starts. */
export const DEFAULT_SWITCHES: Switches = PRESETS[1994];

export function isClassicText(text: string): boolean {
  const variant = parseVariant(text);
  return variant.ok && isClassic(variant.value);
}

export function checkRules({ terms }: Ruleset<View>): Result {
  if (!isClassicText(terms.variant)) return refuse('unsupported', LACKS.variants);
  const known: readonly string[] = AMIGA_RULES;
  const modern = RULE_NAMES.some((name) => terms.switches[name] && !known.includes(name));
  return modern ? refuse('unsupported', LACKS['tournament-rules']) : OK;
}

/** Once an Amiga has answered, the rules are always Stratego's. */
export function variantOf({ terms, name }: Ruleset<View>): Variant {
  return orFail(parseVariant(terms.variant), name);
}

/** The classic game with those of the switches that the Amiga has. */
export function amigaRuleset(classic: string, switches: Switches): Ruleset<View> | undefined {
  const kept = Object.fromEntries(AMIGA_RULES.map((name) => [name, switches[name] === true]));
  const ruleset = stratego.parseTerms({ variant: classic, switches: kept });
  return ruleset.ok ? ruleset.value : undefined;
}
