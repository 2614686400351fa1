/** What the 1994 program can play: the classic game, with two switches. */

import type { Ruleset, Switches } from '../../games/game.js';
import { stratego } from '../../games/stratego/game.js';
import { PRESETS, RULE_NAMES } from '../../games/stratego/rules.js';
import { isClassic } from '../../games/stratego/variant.js';
import { parseVariant } from '../../games/stratego/variant-file.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Feature } from '../match.js';
import { AMIGA_RULES } from './message.js';

export const LACKS: Readonly<Record<Feature, string>> = {
  variants: 'The 1994 program knows only the classic game.',
  'tournament-rules': 'The 1994 program knows only Scout Strike and Defender Occupies.',
  draws: 'The 1994 program knows no draws.',
  proof: 'The 1994 program commits to no set-up, so nothing can prove its game fair.',
};

/** How each of the Amiga's games starts. */
export const DEFAULT_SWITCHES: Switches = PRESETS[1994];

export function isClassicText(text: string): boolean {
  const variant = parseVariant(text);
  return variant.ok && isClassic(variant.value);
}

/** Why the Amiga cannot play by these rules, if it cannot. */
export function lackIn({ terms }: Ruleset<StrategoView>): string | undefined {
  if (!isClassicText(terms.variant)) return LACKS.variants;
  const known: readonly string[] = AMIGA_RULES;
  return RULE_NAMES.some((name) => terms.switches[name] && !known.includes(name))
    ? LACKS['tournament-rules']
    : undefined;
}

/** The classic game with those of the switches that the Amiga has. */
export function amigaRuleset(classic: string, switches: Switches): Ruleset<StrategoView> | undefined {
  const kept = Object.fromEntries(AMIGA_RULES.map((name) => [name, switches[name] === true]));
  const ruleset = stratego.parseTerms({ variant: classic, switches: kept });
  return ruleset.ok ? ruleset.value : undefined;
}
