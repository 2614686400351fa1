import { capitalized } from '../../base/text.js';
import { PRESET_NAMES, PRESETS, RULE_NAMES, RULE_TITLES, type RuleName } from '../../games/stratego/rules.js';
import type { RulesHost } from '../board/presenter.js';
import type { MenuItem } from '../widgets/menu.js';

const RULES_OF_1994: readonly RuleName[] = ['scout-strike', 'defender-occupies'];

export function ruleItems({ switches, change, abilities }: RulesHost): MenuItem[] {
  const presets = PRESET_NAMES.map((name) => ({
    label: `${capitalized(name)} Rules`,
    command: name,
    unavailable: abilities[name === '1994' ? 'rules' : 'tournament-rules']?.unavailable,
    run: () => change(PRESETS[name]),
  }));
  const singles = RULE_NAMES.map((name) => ({
    label: RULE_TITLES[name],
    command: name,
    checked: switches[name] === true,
    unavailable: abilities[RULES_OF_1994.includes(name) ? 'rules' : 'tournament-rules']?.unavailable,
    run: () => change({ [name]: !switches[name] }),
  }));
  return [...presets, ...singles];
}
