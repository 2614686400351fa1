import { capitalized } from '../../base/text.js';
import { PRESET_NAMES, PRESETS, RULE_NAMES, RULE_TITLES, type RuleName } from '../../games/stratego/rules.js';
import type { RulesHost } from '../board/presenter.js';
import type { MenuItem } from '../widgets/menu.js';

const RULES_OF_1994: readonly RuleName[] = ['scout-strike', 'defender-occupies'];

export function ruleItems({ switches, change, forbids }: RulesHost): MenuItem[] {
  const presets = PRESET_NAMES.map((name) => ({
    label: `${capitalized(name)} Rules`,
    command: name,
    unavailable: forbids(name === '1994' ? undefined : 'tournament-rules'),
    run: () => change(PRESETS[name]),
  }));
  const singles = RULE_NAMES.map((name) => ({
    label: RULE_TITLES[name],
    command: name,
    checked: switches[name] === true,
    unavailable: forbids(RULES_OF_1994.includes(name) ? undefined : 'tournament-rules'),
    run: () => change({ [name]: !switches[name] }),
  }));
  return [...presets, ...singles];
}
