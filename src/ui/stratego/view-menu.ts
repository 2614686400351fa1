import type { StrategoView } from '../../games/stratego/view.js';
import type { Choices } from '../../store/choices.js';
import type { Context } from '../context.js';
import type { MenuItem } from '../widgets/menu.js';
import { Pager } from '../widgets/pager.js';
import { lossTable } from './sections.js';
import { Ranks } from './wording.js';

export function ranksItem(choices: Choices): MenuItem {
  const checked = choices.get('modernRanks');
  return {
    label: 'Modern Ranks (Marshal 10)',
    command: 'modern',
    checked,
    run: () => choices.set({ modernRanks: !checked }),
  };
}

export function aidsItem(choices: Choices): MenuItem {
  const checked = choices.get('memoryAids');
  return { label: 'Memory Aids', command: 'aids', checked, run: () => choices.set({ memoryAids: !checked }) };
}

export function rankReportItem({ shell, choices }: Context, current: () => StrategoView): MenuItem {
  const run = (): void => {
    const view = current();
    const rows = lossTable(shell.theme, view, new Ranks(view.variant, choices.get('modernRanks')));
    shell.open(
      new Pager(
        'Rank Report: pieces lost',
        rows.map((row) => row.map(({ text }) => text).join('')),
      ),
    );
  };
  return { label: 'Rank Report', command: 'report', key: 'f4', run };
}
