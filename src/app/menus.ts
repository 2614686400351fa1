/** Menu items that the start screen and the terminal share. */

import { chooseRuleset } from '../cli/options/ruleset.js';
import { describeSavedGame } from '../cli/wording.js';
import { GAMES } from '../games/catalog.js';
import type { Ruleset, View } from '../games/game.js';
import type { SavedGame } from '../store/saved-games.js';
import { listGames } from '../store/saved-games.js';
import { termsItems } from '../ui/board/terms-menu.js';
import type { Context } from '../ui/context.js';
import { presenterOf } from '../ui/presenters.js';
import { chooseOrWarn } from '../ui/widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../ui/widgets/menu.js';
import type { Plan } from './plan.js';

export function describePlan(context: Context, { ruleset }: Plan): string {
  const rules = presenterOf(context, ruleset.game).describeRules(ruleset.preview('red', { pieces: [] }));
  return `${ruleset.name} (${rules})`;
}

/** The game, variant and rules of the next game, which count if this side is Red. */
export function planMenu(context: Context, plan: Plan): Menu {
  const { tui, folders, choices } = context;
  const choose = (ruleset: Ruleset<View>): void => {
    plan.ruleset = ruleset;
    tui.inform(`Next game: ${describePlan(context, plan)}.`);
  };
  const games = GAMES.map(({ name, title }) => ({
    label: title,
    command: name,
    checked: name === plan.ruleset.game.name,
    run: () => choose(chooseRuleset({ game: name }, folders, { remembered: choices })),
  }));
  const terms = termsItems(context, presenterOf(context, plan.ruleset.game), {
    ruleset: plan.ruleset,
    choose,
  });
  return { title: 'Game', items: [...terms, ...group(games)] };
}

export function chooseSavedGame(
  { tui }: Context,
  title: string,
  games: readonly SavedGame[],
  pick: (game: SavedGame) => void,
): void {
  const rows = games.map((game) => {
    const [label = '', ...rest] = describeSavedGame(game);
    return { label, note: rest.join(', '), pick: () => pick(game) };
  });
  chooseOrWarn(tui, title, rows, `There is no saved game to ${title.toLowerCase()}.`);
}

export function resumeItem(context: Context, resume: (game: SavedGame) => void): MenuItem {
  const unfinished = (): SavedGame[] => listGames(context.folders).filter((game) => !game.finished);
  return {
    label: 'Resume a Game...',
    command: 'resume',
    run: () => chooseSavedGame(context, 'Resume', unfinished(), resume),
  };
}
