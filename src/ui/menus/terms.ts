/** Choosing the terms of a game: its variant, its rules, its clock and the computer's level. */

import { ok } from '../../base/result.js';
import { makeTimeControl, parseTimeControl, type TimeControl } from '../../game-log/time-control.js';
import { type Ruleset, type Switches, type View, withSwitches } from '../../games/game.js';
import { engineOf } from '../../players/create-player.js';
import { LEVELS, type Level } from '../../players/player.js';
import type { Abilities } from '../../seats/seat.js';
import { loadVariant } from '../../store/variants.js';
import type { Presenter } from '../board/presenter.js';
import type { Context } from '../context.js';
import { presenterOf } from '../presenters.js';
import type { Tui } from '../tui.js';
import { Chooser, type ChooserRow, promptFor } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';

type Choose = (ruleset: Ruleset<View>) => void;

/**
 * The variant and the game's own rule switches. Each change is remembered for the next run.
 * `abilities` say which of them cannot be changed now.
 */
export function termsItems(
  context: Context,
  current: Ruleset<View>,
  choose: Choose,
  abilities: Abilities = {},
): MenuItem[] {
  const { choices } = context;
  const rules = presenterOf(context, current.game).ruleItems?.(
    current.terms.switches,
    abilities,
    (changes) => {
      const ruleset = withSwitches(current, changes);
      choose(ruleset);
      // A switch that the player sets is remembered for all variants, and one that a variant sets for it alone.
      const { name } = ruleset.game;
      const forVariant = without(choices.get('variantSwitches')[name] ?? {}, changes);
      choices.set({
        switches: { ...choices.get('switches'), ...without(ruleset.terms.switches, forVariant) },
        variantSwitches: { ...choices.get('variantSwitches'), [name]: forVariant },
      });
    },
  );
  const variant = { ...variantItem(context, current, choose), unavailable: abilities.variants?.unavailable };
  return [variant, ...(rules ?? [])];
}

type Clock = TimeControl | undefined;

/** "classic (1994 rules), 10+5 clock". */
export function describeTerms(presenter: Presenter<View>, ruleset: Ruleset<View>, clock: Clock): string {
  const rules = presenter.describeRules(ruleset.preview('red', { pieces: [] }));
  return `${ruleset.name} (${rules})${clock ? `, ${makeTimeControl(clock)} clock` : ''}`;
}

export function clockItem(tui: Tui, clock: Clock, choose: (clock: Clock) => void): MenuItem {
  const hint = 'Minutes for each side, then seconds added for each move: 10+5. Leave it empty for no clock.';
  const initial = clock ? makeTimeControl(clock) : '';
  const parse = (text: string) => (/^\s*(none)?\s*$/i.test(text) ? ok(undefined) : parseTimeControl(text));
  const run = (typed: string): void => {
    const chosen = parse(typed);
    if (!typed) tui.open(promptFor<Clock>({ title: 'Clock', hint, initial }, parse, choose));
    else if (chosen.ok) choose(chosen.value);
    else tui.warn(chosen.reason);
  };
  return { label: `Clock: ${initial || 'none'}...`, command: 'clock', run };
}

export function levelRows(game: string, pick: (level: Level) => void): ChooserRow[] {
  const { levels } = engineOf(game);
  return LEVELS.map((level) => ({ label: level, note: levels[level], pick: () => pick(level) }));
}

export function variantItem(
  { tui, folders, choices, variantsOf }: Context,
  current: Ruleset<View>,
  onChosen: Choose,
): MenuItem {
  const { game, terms } = current;
  const choose = (ruleset: Ruleset<View>, name: string): void => {
    const own = game.variantRules?.[ruleset.name];
    const kept = without(terms.switches, choices.get('variantSwitches')[game.name] ?? {});
    const usual = { ...ruleset.terms.switches, ...choices.get('switches'), ...kept };
    onChosen(withSwitches(ruleset, { ...usual, ...own?.switches }));
    if (own) tui.inform(own.notice);
    choices.set({
      variants: { ...choices.get('variants'), [game.name]: name },
      variantSwitches: { ...choices.get('variantSwitches'), [game.name]: own?.switches ?? {} },
    });
  };
  const browse = (): void => {
    const { variants, problems } = variantsOf(game);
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
    const index = variants.findIndex(({ name }) => name === current.name);
    tui.open(new Chooser('Variant', () => [...rows, ...broken], index));
  };
  const run = (name: string): void => {
    const named = (): Ruleset<View> | undefined =>
      folders
        ? loadVariant(game, name, folders)
        : variantsOf(game).variants.find((each) => each.name === name.toLowerCase());
    const found = name && named();
    if (found) choose(found, name);
    else browse();
  };
  return { label: 'Variant...', command: 'variant', run };
}

function without(switches: Switches, others: Switches): Switches {
  return Object.fromEntries(Object.entries(switches).filter(([name]) => others[name] === undefined));
}
