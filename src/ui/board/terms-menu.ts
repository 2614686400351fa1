import { type Ruleset, type View, withSwitches } from '../../games/game.js';
import type { Feature } from '../../match/match.js';
import { listVariants, loadVariant } from '../../store/variants.js';
import type { Context } from '../context.js';
import { Chooser } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';
import type { Presenter } from './presenter.js';

export interface TermsHost {
  readonly ruleset: Ruleset<View>;
  choose(ruleset: Ruleset<View>): void;
  /** Why this cannot be changed now. With no feature: why nothing can. */
  forbids?(feature?: Feature): string | undefined;
}

/** The variant and the game's own rule switches. Each change is remembered for the next run. */
export function termsItems(context: Context, presenter: Presenter<View>, host: TermsHost): MenuItem[] {
  const { choices } = context;
  const rules = presenter.ruleItems?.({
    switches: host.ruleset.terms.switches,
    forbids: (feature) => host.forbids?.(feature),
    change: (changes) => {
      const ruleset = withSwitches(host.ruleset, changes);
      host.choose(ruleset);
      choices.set({ switches: { ...choices.get('switches'), ...ruleset.terms.switches } });
    },
  });
  return [variantItem(context, host), ...(rules ?? [])];
}

export function variantItem({ tui, folders, choices }: Context, host: TermsHost): MenuItem {
  const { game, terms, name: current } = host.ruleset;
  const choose = (ruleset: Ruleset<View>, name: string): void => {
    host.choose(withSwitches(ruleset, terms.switches));
    choices.set({ variants: { ...choices.get('variants'), [game.name]: name } });
  };
  const browse = (): void => {
    const { variants, problems } = listVariants(game, folders);
    const rows = variants.map((each) => ({
      label: each.name,
      note: each.description,
      pick: () => choose(each, each.name),
    }));
    const broken = problems.map((problem) => ({
      label: '(unusable)',
      note: 'A file has a mistake. Pick this to see it.',
      dimmed: true,
      pick: () => tui.warn(problem),
    }));
    const index = variants.findIndex(({ name }) => name === current);
    tui.open(new Chooser('Variant', () => [...rows, ...broken], Math.max(0, index)));
  };
  return {
    label: 'Variant...',
    command: 'variant',
    unavailable: host.forbids?.('variants'),
    run: (name) => (name ? choose(loadVariant(game, name, folders), name) : browse()),
  };
}
