/** Menu items that the start screen and the terminal share. */
import { stratego, strategoRuleset } from '../games/stratego/game.js';
import { listGames, type SavedGame } from '../store/records.js';
import type { Context } from '../ui/context.js';
import { rulesItems } from '../ui/stratego/rules-menu.js';
import { describeRules } from '../ui/stratego/wording.js';
import { Chooser } from '../ui/widgets/chooser.js';
import type { Menu, MenuItem } from '../ui/widgets/menu.js';
import { describeGame } from './games.js';
import type { Plan } from './plan.js';

export function describePlan({ ruleset }: Plan): string {
  return `${ruleset.name}, ${describeRules(ruleset.rules)}`;
}

/** The variant and rules of the next game, which count if this side is Red. */
export function planMenu(context: Context, plan: Plan): Menu {
  const items = rulesItems(context, {
    chosen: plan.ruleset,
    choose: ({ variant, rules }) => {
      plan.ruleset = strategoRuleset(variant, rules);
      context.shell.inform(`Next game: ${describePlan(plan)}.`);
    },
  });
  return { title: 'Game', items };
}

export function chooseGame(
  { shell }: Context,
  title: string,
  games: readonly SavedGame[],
  pick: (game: SavedGame) => void,
): void {
  const rows = games.map((game) => {
    const [label = '', ...rest] = describeGame(game);
    return { label, note: rest.join(', '), pick: () => pick(game) };
  });
  if (rows.length > 0) shell.open(new Chooser(title, () => rows));
  else shell.warn(`There is no saved game to ${title.toLowerCase()}.`);
}

export function resumeItem(context: Context, resume: (game: SavedGame) => void): MenuItem {
  const unfinished = (): SavedGame[] => listGames(stratego, context.folders).filter((game) => !game.finished);
  return {
    label: 'Resume a Game...',
    command: 'resume',
    run: () => chooseGame(context, 'Resume', unfinished(), resume),
  };
}
