import { capitalized } from '../../base/text.js';
import { PRESET_NAMES, PRESETS, RULE_NAMES, RULE_TITLES, type Rules } from '../../games/stratego/rules.js';
import type { Variant } from '../../games/stratego/variant.js';
import type { Feature } from '../../match/match.js';
import { listVariants, loadVariant } from '../../store/variants.js';
import type { Context } from '../context.js';
import { Chooser } from '../widgets/chooser.js';
import type { MenuItem } from '../widgets/menu.js';

export interface Chosen {
  readonly variant: Variant;
  readonly rules: Rules;
}

export interface RulesHost {
  readonly chosen: Chosen;
  choose(chosen: Chosen): void;
  /** Why this cannot be changed now. With no feature: why nothing can. */
  forbids?(feature: Feature | undefined): string | undefined;
}

/** The variant, the presets and the single switches. Each change is remembered for the next run. */
export function rulesItems(context: Context, host: RulesHost): MenuItem[] {
  const { variant, rules } = host.chosen;
  const change = (changes: Partial<Rules>): void => {
    const next = { ...rules, ...changes };
    host.choose({ variant, rules: next });
    context.choices.set(next);
  };
  const presets = PRESET_NAMES.map((name) => ({
    label: `${capitalized(name)} Rules`,
    command: name,
    unavailable: host.forbids?.(name === '1994' ? undefined : 'tournament-rules'),
    run: () => change(PRESETS[name]),
  }));
  const switches = RULE_NAMES.map((name) => ({
    label: RULE_TITLES[name],
    command: name,
    checked: rules[name],
    unavailable: host.forbids?.(
      name === 'scout-strike' || name === 'defender-occupies' ? undefined : 'tournament-rules',
    ),
    run: () => change({ [name]: !rules[name] }),
  }));
  return [variantItem(context, host), ...presets, ...switches];
}

export function variantItem({ shell, folders, choices }: Context, host: RulesHost): MenuItem {
  const choose = (variant: Variant, name: string): void => {
    host.choose({ ...host.chosen, variant });
    choices.set({ variant: name });
  };
  const browse = (): void => {
    const { variants, problems } = listVariants(folders);
    const rows = variants.map((variant) => ({
      label: variant.name,
      note: variant.description,
      pick: () => choose(variant, variant.name),
    }));
    const broken = problems.map((problem) => ({
      label: '(unusable)',
      note: problem.replace(/^.*[/\\](?=[^/\\]*?[,:] )/, ''),
      dimmed: true,
      pick: () => shell.warn(problem),
    }));
    const current = variants.findIndex(({ name }) => name === host.chosen.variant.name);
    shell.open(new Chooser('Variant', () => [...rows, ...broken], Math.max(0, current)));
  };
  return {
    label: 'Variant...',
    command: 'variant',
    unavailable: host.forbids?.('variants'),
    run: (name) => (name ? choose(loadVariant(name, folders), name) : browse()),
  };
}
