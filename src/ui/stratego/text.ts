import { type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { counted, inColumns, listed } from '../../base/text.js';
import { makeSquare } from '../../games/grid.js';
import {
  PRESET_NAMES,
  PRESETS,
  QUIET_DRAW_PLIES,
  RULE_NAMES,
  RULE_TITLES,
  type RuleName,
  type Rules,
} from '../../games/stratego/rules.js';
import { fullArmy, kindOf, parseKind, survivorOf, type Variant } from '../../games/stratego/variant.js';
import type { Piece, Ply, StrategoView } from '../../games/stratego/view.js';
import type { HelpPages } from '../board/presenter.js';
import { type Onlooker, whose } from '../board/status.js';
import { hint } from '../input/hints.js';
import { widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';

/** A variant's pieces under the numbering that the player prefers. */
export class Ranks {
  constructor(
    readonly variant: Variant,
    private readonly modern: boolean,
  ) {}

  symbol(kind: number): string {
    const { symbol, modernSymbol } = kindOf(this.variant, kind);
    return this.modern ? modernSymbol : symbol;
  }

  name(kind: number): string {
    return kindOf(this.variant, kind).name;
  }

  /** "Miner (8)". */
  title(kind: number): string {
    return `${this.name(kind)} (${this.symbol(kind)})`;
  }

  /** " 8 Miner", padded to line up in a column. */
  column(kind: number): string {
    const name = this.name(kind);
    return `${this.symbol(kind).padStart(2)} ${name}${' '.repeat(this.nameWidth - widthOf(name))}`;
  }

  get nameWidth(): number {
    return Math.max(...this.variant.kinds.map(({ name }) => widthOf(name)));
  }

  /** Takes a symbol as it is shown, or a name. */
  parse(text: string): number | undefined {
    const wanted = text.toUpperCase();
    const { kinds } = this.variant;
    const kind = kinds.findIndex(({ name }, index) =>
      [name.toUpperCase(), this.symbol(index)].includes(wanted),
    );
    return kind < 0 ? parseKind(kinds, text) : kind;
  }
}

/** `unknown` describes a piece whose rank is not known. */
export function describePiece(
  ranks: Ranks,
  piece: Piece,
  you: Color | undefined,
  unknown = 'hidden',
): string {
  return `${whose(piece.color, { you })} ${'kind' in piece ? ranks.title(piece.kind) : `${unknown} piece`}`;
}

export function describeStrike(ranks: Ranks, ply: Ply, onlooker: Onlooker): string | undefined {
  const { strike, color } = ply;
  if (!strike) return undefined;
  const attacker = `${color === onlooker.you ? 'Your' : whose(color, onlooker)} ${ranks.title(strike.attacker)}`;
  const defender = `${whose(opposite(color), onlooker)} ${ranks.title(strike.defender)}`;
  const square = makeSquare(ranks.variant, ply.to);
  return {
    attacker: `${attacker} takes ${defender} on ${square}.`,
    defender: `${attacker} falls to ${defender} on ${square}.`,
    neither: `${attacker} and ${defender} both fall on ${square}.`,
  }[strike.survivor];
}

/** "f6 your 5 takes S". */
export function describeStrikeBriefly(ranks: Ranks, ply: Ply, you: Color | undefined): string | undefined {
  const { strike, color, to } = ply;
  if (!strike) return undefined;
  const verb = { attacker: 'takes', defender: 'falls to', neither: 'ties with' }[strike.survivor];
  const [attacker, defender] = [strike.attacker, strike.defender].map((kind) => ranks.symbol(kind));
  return `${makeSquare(ranks.variant, to)} ${whose(color, { you })} ${attacker} ${verb} ${defender}`;
}

/** "e4-e5", or "e5xe6 8>*" with the sign pointing at the loser. */
export function notate(ranks: Ranks, { from, to, strike }: Ply): string {
  const squares = [from, to].map((square) => makeSquare(ranks.variant, square));
  if (!strike) return squares.join('-');
  const sign = { attacker: '>', defender: '<', neither: '=' }[strike.survivor];
  return `${squares.join('x')} ${ranks.symbol(strike.attacker)}${sign}${ranks.symbol(strike.defender)}`;
}

export function describeRules(rules: Rules): string {
  const preset = PRESET_NAMES.find((name) => RULE_NAMES.every((rule) => PRESETS[name][rule] === rules[rule]));
  if (preset) return `${preset} rules`;
  return (
    listed(RULE_NAMES.filter((rule) => rules[rule]).map((rule) => RULE_TITLES[rule])) || 'no optional rules'
  );
}

const RULE_MEANINGS: Readonly<Record<RuleName, string>> = {
  'scout-strike': 'a piece that runs may strike in the same turn',
  'defender-occupies': "a defender that wins, and can move, takes the attacker's square",
  'two-squares': 'a piece may go back and forth between two squares only three turns in a row',
  'more-squares': 'a chase may not repeat a position',
  'quiet-draw': `${QUIET_DRAW_PLIES / 2} moves each without a strike draw the game`,
  'last-pair-draw': 'the game is drawn if the last movable pieces of both sides fall together',
};

export function helpPages(view: StrategoView, ranks: Ranks, theme: Theme): HelpPages {
  const keys = [
    '{F4 to F6    the Rank Report, a pencilled guess, a hint|}',
    'Set up      move pieces to swap them; /done when you are ready',
    '            Ctrl-N suggests an army; Ctrl-Z undoes, Ctrl-Y redoes',
    'Tray        {drag from it, or |}Tab and Enter; {Delete|Backspace} puts a piece back',
  ];
  const { shade, dot, horizontal, target, strike, arrows, more } = theme.glyphs;
  const marks = [
    [shade.repeat(3), 'an enemy that has never moved', '( )', 'an enemy that has moved'],
    [dot, 'this piece of yours has moved', '!', 'your opponent knows this piece'],
    [target, 'you may move here', strike, 'you may strike this piece'],
    ['+', "your opponent's last move", `${horizontal}4${horizontal}`, 'this piece has just fallen here'],
    ['4?', hint(theme, 'your guess ({right click, F5|/guess})'), `4${arrows[0]}?`, 'you guess 4 or stronger'],
    ['5-7', 'you guess from 5 to 7', 'no*', 'you guess that it is no Bomb'],
    ['*F?', 'you guess Bomb or Flag', `S${more}?`, 'a guess too long for its tile'],
  ];
  const panel =
    'The panel counts the pieces that each side has left. Those unseen (?) have not been revealed by a strike or ' +
    'a run. Top rank is the strongest survivor, and Material says whose army is worth more.';
  return { keys, marks: [...inColumns(marks), '', panel], rules: rulesPage(view, ranks) };
}

/** Generated from the variant, so that it is right for any board. */
function rulesPage({ variant, rules, color }: StrategoView, ranks: Ranks): string[] {
  const { kinds } = variant;
  const army = fullArmy(variant, color);
  const goal = kinds.find((kind) => kind.goal)?.name ?? 'last piece that can move';
  const pieces = kinds.map(({ movement, goal: isGoal }, kind) => {
    const beaten = kinds.flatMap((other, index) =>
      !other.goal && survivorOf(variant, kind, index) === 'attacker' ? [ranks.symbol(index)] : [],
    );
    const stoppers = kinds.flatMap((other, index) =>
      other.movement !== 'still' && survivorOf(variant, index, kind) === 'attacker' ? [other.name] : [],
    );
    const strikes = beaten.length > 0 ? `takes ${beaten.join(' ')}` : `takes only the ${goal}`;
    const fate = isGoal ? 'lose it and you lose' : `falls only to: ${listed(stoppers, 'or') || 'nothing'}`;
    const power = { step: strikes, run: `runs; ${strikes}`, still: `never moves; ${fate}` }[movement];
    return `${ranks.column(kind)} x${army[kind]}  ${power}`;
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
