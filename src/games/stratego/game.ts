import { ok, type Result } from '../../base/result.js';
import { checkSwitches, type Game, type Ruleset, type Switches, type Terms } from '../game.js';
import { isAmigaSetup, makeAmigaSetup, parseAmigaSetup } from './amiga-setup.js';
import { previewGame, startReferee } from './opening.js';
import { PRESETS, RULE_NAMES, type Rules } from './rules.js';
import { checkSetup, isSymmetric } from './setup.js';
import { makeSetup, parseSetup } from './setup-file.js';
import { makeStep, parseStep, unpackStep } from './step.js';
import type { Variant } from './variant.js';
import { makeVariant, parseVariant } from './variant-file.js';
import type { StrategoView } from './view.js';

export interface StrategoRuleset extends Ruleset<StrategoView> {
  readonly variant: Variant;
  readonly rules: Rules;
}

export const stratego: Game<StrategoView, StrategoRuleset> = {
  name: 'stratego',
  title: 'Stratego',
  description: 'Two armies of hidden ranks, and a flag to take',
  folder: '',
  usualVariant: 'classic',
  hasSecrets: true,
  switches: RULE_NAMES,
  presets: PRESETS,
  parseTerms,
};

export function strategoRuleset(variant: Variant, chosen: Rules): StrategoRuleset {
  const rules = rulesOf(chosen);
  return {
    game: stratego,
    name: variant.name,
    description: variant.description,
    setupFormat: {
      servesBothColors: isSymmetric(variant),
      parse: (color, text) => (isAmigaSetup(text) ? parseAmigaSetup : parseSetup)(variant, color, text),
      make: (color, setup, fileName) =>
        /\.data$/i.test(fileName)
          ? makeAmigaSetup(variant, color, setup)
          : ok(makeSetup(variant, color, setup)),
    },
    variant,
    rules,
    terms: { variant: makeVariant(variant), switches: rules },
    grid: variant,
    checkSetup: (color, setup) => checkSetup(variant, color, setup),
    preview: (color, setup) => previewGame(variant, rules, color, setup),
    start: (opening, known) => startReferee(variant, rules, opening, known),
    isMove: (step) => 'from' in (unpackStep(variant, step) ?? {}),
    makeStep: (step) => makeStep(variant, step),
    parseStep: (text) => parseStep(variant, text),
  };
}

function parseTerms({ variant: text, switches }: Terms): Result<StrategoRuleset> {
  const variant = checkSwitches(stratego, switches) ?? parseVariant(text);
  return variant.ok ? ok(strategoRuleset(variant.value, rulesOf(switches))) : variant;
}

/** Every switch in a fixed order; one that is left out is off. */
function rulesOf(switches: Switches): Rules {
  return Object.fromEntries(RULE_NAMES.map((name) => [name, switches[name] === true])) as Rules;
}
