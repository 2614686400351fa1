import { ok, problem, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import type { Game, Ruleset, Switches, Terms } from '../game.js';
import { previewGame, startGame } from './opening.js';
import { RULE_NAMES, type Rules } from './rules.js';
import { checkSetup } from './setup.js';
import { makeStep, parseStep, unpackStep } from './step.js';
import type { Variant } from './variant.js';
import { makeVariant, parseVariant } from './variant-file.js';
import type { StrategoView } from './view.js';

export interface StrategoRuleset extends Ruleset<StrategoView> {
  readonly variant: Variant;
  readonly rules: Rules;
}

export const stratego: Game<StrategoView> = { name: 'stratego', switches: RULE_NAMES, parseTerms };

export function strategoRuleset(variant: Variant, chosen: Rules): StrategoRuleset {
  const rules = rulesOf(chosen);
  return {
    name: variant.name,
    variant,
    rules,
    terms: { variant: makeVariant(variant), switches: rules },
    grid: variant,
    checkSetup: (color, setup) => checkSetup(variant, color, setup),
    preview: (color, setup) => previewGame(variant, rules, color, setup),
    start: (opening, known) => startGame(variant, rules, opening, known),
    isMove: (step) => 'from' in (unpackStep(variant, step) ?? {}),
    makeStep: (step) => makeStep(variant, step),
    parseStep: (text) => parseStep(variant, text),
  };
}

function parseTerms({ variant: text, switches }: Terms): Result<StrategoRuleset> {
  const unknown = Object.keys(switches).find((name) => switches[name] && !stratego.switches.includes(name));
  if (unknown !== undefined) return problem(`This version does not know the rule ${quoted(unknown)}.`);
  const variant = parseVariant(text);
  return variant.ok ? ok(strategoRuleset(variant.value, rulesOf(switches))) : variant;
}

/** Every switch in a fixed order; one that is left out is off. */
function rulesOf(switches: Switches): Rules {
  return Object.fromEntries(RULE_NAMES.map((name) => [name, switches[name] === true])) as Rules;
}
