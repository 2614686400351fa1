import type { Color } from '../base/color.js';
import { GAMES } from '../games/catalog.js';
import type { Ruleset, View } from '../games/game.js';
import { termsItems } from './board/menus.js';
import type { Context } from './context.js';
import { presenterOf } from './presenters.js';
import { group, type Menu } from './widgets/menu.js';

/** A new game in a colour, or with `path`, the saved game there. */
export interface GameChoice {
  readonly color: Color;
  readonly path?: string | undefined;
  /** On the practice line: who takes the far seat of a saved game, whatever the command line says. */
  readonly against?: string | undefined;
}

/** The game, variant and rules of the next game, which count if this side is Red. */
export interface NextGame {
  ruleset: Ruleset<View>;
  /** A game with the variant and rules that were last chosen for it. */
  usualRuleset(game: string): Ruleset<View>;
}

export function describeNextGame(context: Context, { ruleset }: NextGame): string {
  const rules = presenterOf(context, ruleset.game).describeRules(ruleset.preview('red', { pieces: [] }));
  return `${ruleset.name} (${rules})`;
}

export function nextGameMenu(context: Context, next: NextGame): Menu {
  const { tui } = context;
  const choose = (ruleset: Ruleset<View>): void => {
    next.ruleset = ruleset;
    tui.inform(`Next game: ${describeNextGame(context, next)}.`);
  };
  const games = GAMES.map(({ name, title }) => ({
    label: title,
    command: name,
    checked: name === next.ruleset.game.name,
    run: () => choose(next.usualRuleset(name)),
  }));
  const terms = termsItems(context, presenterOf(context, next.ruleset.game), {
    ruleset: next.ruleset,
    choose,
  });
  return { title: 'Game', items: [...terms, ...group(games)] };
}
