import { total } from '../../base/numbers.js';
import { counted, listed } from '../../base/text.js';
import { QUIET_DRAW_PLIES, RULE_NAMES, RULE_TITLES, type RuleName } from '../../games/stratego/rules.js';
import { fullArmy, survivorOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Theme } from '../paint/theme.js';
import { nameWidth } from './sections.js';
import type { Ranks } from './wording.js';

const RULE_MEANINGS: Readonly<Record<RuleName, string>> = {
  'scout-strike': 'a piece that runs may strike in the same turn',
  'defender-occupies': "a defender that wins, and can move, takes the attacker's square",
  'two-squares': 'a piece may go back and forth between two squares only three turns in a row',
  'more-squares': 'a chase may not repeat a position',
  'quiet-draw': `${QUIET_DRAW_PLIES / 2} moves each without a strike draw the game`,
};

export const KEYS_PAGE = [
  'F4 to F6    the Rank Report, a pencilled guess, a hint',
  'Set up      move pieces to swap them; /done when you are ready',
  'Tray        drag from it, or Tab and Enter; Delete puts a piece back',
];

export function marksPage({ glyphs }: Theme): string[] {
  return [
    `+  your opponent's last move      ${glyphs.dot}  this piece has moved`,
    '!  your opponent has seen it      ?  your guess (right click, or F5)',
    `${glyphs.target}  you may move here              ${glyphs.strike}  may be struck, or has fallen`,
  ];
}

/** Written from the variant itself, so that it is right for any board. */
export function rulesPage({ variant, rules, color }: StrategoView, ranks: Ranks): string[] {
  const { kinds } = variant;
  const army = fullArmy(variant, color);
  const goal = kinds.find((kind) => kind.goal)?.name ?? 'last piece that can move';
  const pieces = kinds.map(({ name, movement, goal: isGoal }, kind) => {
    const beaten = kinds.flatMap((other, index) =>
      !other.goal && survivorOf(variant, kind, index) === 'attacker' ? [ranks.symbol(index)] : [],
    );
    const stoppers = kinds.flatMap((other, index) =>
      other.movement !== 'still' && survivorOf(variant, index, kind) === 'attacker' ? [other.name] : [],
    );
    const strikes = beaten.length > 0 ? `takes ${beaten.join(' ')}` : `takes only the ${goal}`;
    const fate = isGoal ? 'lose it and you lose' : `falls only to: ${listed(stoppers, 'or') || 'nothing'}`;
    const power = { step: strikes, run: `runs; ${strikes}`, still: `never moves; ${fate}` }[movement];
    return `${ranks.symbol(kind).padStart(2)} ${name.padEnd(nameWidth(variant))} x${army[kind]}  ${power}`;
  });
  return [
    '# The game',
    `Take your opponent's ${goal}. Red moves first. A move is one square along a row or a column, never ` +
      'into water; a piece that runs may cross any number of empty squares. A player who cannot move loses.',
    '',
    'Moving onto an enemy is a strike. Both ranks are shown, and the loser leaves the board. Equals both fall.',
    ...(variant.goalOnly ? ['', `The game is drawn once neither side can reach the other's ${goal}.`] : []),
    '',
    `# Your ${counted(total(army), 'piece')}, and what each takes when it strikes`,
    ...pieces,
    '',
    '# Optional rules, which Red sets before play',
    ...RULE_NAMES.map(
      (name) => `${rules[name] ? '[x]' : '[ ]'} ${RULE_TITLES[name]}: ${RULE_MEANINGS[name]}.`,
    ),
  ];
}
