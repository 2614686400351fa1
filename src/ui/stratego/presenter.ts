import { nameOf } from '../../base/name.js';
import { type Result, refusals } from '../../base/result.js';
import { capitalized, counted } from '../../base/text.js';
import type { Switches } from '../../games/game.js';
import { columnOf, type Move, makeSquare, parseSquare, type Square } from '../../games/grid.js';
import { MAX_CROSSINGS } from '../../games/stratego/repetition.js';
import {
  PRESET_NAMES,
  PRESETS,
  QUIET_DRAW_PLIES,
  RULE_NAMES,
  RULE_TITLES,
  type RuleName,
} from '../../games/stratego/rules.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { Ply, StrategoView } from '../../games/stratego/view.js';
import type { Abilities } from '../../seats/seat.js';
import type { GuessFile } from '../../store/guesses.js';
import type { Section } from '../board/panel.js';
import type {
  Focus,
  HelpPages,
  Look,
  PlyFacts,
  Presenter,
  SetupOptions,
  Showing,
  SquareFacts,
  Warning,
} from '../board/presenter.js';
import type { Context } from '../context.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { Pager } from '../widgets/dialogs.js';
import { choiceItem, type MenuItem } from '../widgets/menu.js';
import { describeGuess, guessSymbol } from './guess.js';
import { Guesses } from './guesses.js';
import { armiesSection, rankReport, rulesSection } from './panel.js';
import { SetupEditor } from './setup-editor.js';
import { describeSquares, seenPiece } from './squares.js';
import {
  describePiece,
  describeRules,
  describeStrike,
  describeStrikeBriefly,
  helpPages,
  notate,
  Ranks,
} from './text.js';

/** A quiet draw is counted down from this many plies before it. */
const DRAW_WARNING_PLIES = 40;
/** A narrower panel has the rules only before play, and leaves their rows to the messages. */
const MIN_RULES_WIDTH = 45;
const RULES_OF_1994: readonly RuleName[] = ['scout-strike', 'defender-occupies'];

const refuse = refusals({ 'aids-off': 'Memory Aids are off. Turn them on in the View menu.' });

type Shown = Showing<StrategoView>;

export class StrategoPresenter implements Presenter<StrategoView> {
  readonly turnsForBlue = true;
  readonly captureName = 'Strike';
  private readonly guesses: Guesses;

  constructor(
    private readonly context: Context,
    guessFile?: GuessFile,
  ) {
    this.guesses = new Guesses(guessFile);
  }

  isCapture({ strike }: Ply): boolean {
    return strike !== undefined;
  }

  stage(options: SetupOptions<StrategoView>): SetupEditor {
    return new SetupEditor(this.context, options);
  }

  looks(showing: Shown, theme: Theme, focus: Focus<StrategoView>): (square: Square) => Look {
    const { view } = showing;
    const ranks = this.ranks(view);
    const guessAt = (square: Square): string | undefined => {
      const guess = this.guesses.at(view, ranks, square);
      return guess && guessSymbol(ranks, guess, theme);
    };
    return describeSquares(view, ranks, theme, { ...focus, aids: this.aids(showing), guessAt });
  }

  sections(showing: Shown, theme: Theme, room: Size): Section[] {
    const { view } = showing;
    const armies = armiesSection(theme, showing, this.ranks(view), room, this.aids(showing));
    return room.width < MIN_RULES_WIDTH ? [armies] : [rulesSection(theme, view, room), armies];
  }

  describeSquare(showing: Shown, square: Square): SquareFacts {
    const { view, you } = showing;
    const piece = seenPiece(view, square, this.aids(showing));
    if (!piece) return { content: view.variant.lakes.has(square) ? 'water' : 'nothing' };
    const still = 'kind' in piece && kindOf(view.variant, piece.kind).movement === 'still';
    const ranks = this.ranks(view);
    const aided = !('kind' in piece) && this.aids(showing);
    const guess = aided ? this.guesses.at(view, ranks, square) : undefined;
    const moved = piece.moved ? 'moved' : 'unmoved';
    const content = describePiece(ranks, piece, you, aided ? moved : 'hidden');
    return {
      content: guess ? `${content} (${describeGuess(ranks, guess)}?)` : content,
      mover: still ? undefined : piece.color,
    };
  }

  describeMove(showing: Shown, move: Move): string {
    const { view } = showing;
    const target = makeSquare(view.variant, move.to);
    if (view.pieces[move.to]) return `Strike ${this.describeSquare(showing, move.to).content} on ${target}.`;
    const last = usesUpTwoSquares(view, [...ownLastMoves(view), move]);
    return `Move to ${target}${last ? `, for the last time that ${RULE_TITLES['two-squares']} allows` : ''}.`;
  }

  describePly({ view, you, names }: Shown, index: number): PlyFacts {
    const ply = view.history[index];
    if (!ply) throw new RangeError(`There is no ply ${index}.`);
    const ranks = this.ranks(view);
    return {
      notation: notate(ranks, ply),
      news: describeStrike(ranks, ply, { you, names }),
      brief: describeStrikeBriefly(ranks, ply, you),
      sound: soundOf(view, ply),
    };
  }

  describeLoss({ variant }: StrategoView, whose: string): string {
    return `${whose} ${variant.kinds.find((kind) => kind.goal)?.name} is taken`;
  }

  describeRules({ rules }: StrategoView): string {
    return describeRules(rules);
  }

  warnings({ view, you, names }: Shown): Warning[] {
    const { hopeless, rules, quietPlies, variant, pieces } = view;
    const warnings = hopeless.map((color) => ({
      topic: `${color}`,
      text: `${color === you ? 'You' : nameOf({ names }, color)} can no longer win.`,
    }));
    const moves = ownLastMoves(view);
    const last = moves.at(-1);
    if (last && pieces[last.to]?.color === view.color && usesUpTwoSquares(view, moves)) {
      const piece = `your piece on ${makeSquare(variant, last.to)}`;
      const text = `${RULE_TITLES['two-squares']}: ${piece} may not go back on your next move.`;
      warnings.push({ topic: 'two-squares', text });
    }
    const left = QUIET_DRAW_PLIES - quietPlies;
    if (!rules['quiet-draw'] || left > DRAW_WARNING_PLIES || left <= 0) return warnings;
    const text = `Quiet Draw in ${counted(Math.ceil(left / 2), 'move')}, unless someone strikes.`;
    return [...warnings, { topic: 'draw', text }];
  }

  mark(showing: Shown, square: Square, rank = ''): Result {
    const { view } = showing;
    if (!this.aids(showing)) return refuse('aids-off');
    return this.guesses.add(this.context.tui, view, this.ranks(view), square, rank);
  }

  ruleItems(switches: Switches, abilities: Abilities, change: (switches: Switches) => void): MenuItem[] {
    const presets = PRESET_NAMES.map((name) => ({
      label: `${capitalized(name)} Rules`,
      command: name,
      unavailable: abilities[name === '1994' ? 'rules' : 'tournament-rules']?.unavailable,
      run: () => change(PRESETS[name]),
    }));
    const singles = RULE_NAMES.map((name) => ({
      label: RULE_TITLES[name],
      command: name,
      checked: switches[name] === true,
      unavailable: abilities[RULES_OF_1994.includes(name) ? 'rules' : 'tournament-rules']?.unavailable,
      run: () => change({ [name]: !switches[name] }),
    }));
    return [...presets, ...singles];
  }

  viewItems(showing: () => Shown, cursor: () => Square): MenuItem[] {
    const { tui, choices } = this.context;
    const report = (): void => {
      const { view } = showing();
      tui.open(new Pager('Rank Report', rankReport(tui.theme, view, this.ranks(view), this.aids(showing()))));
    };
    // `/guess e7 3`: the square defaults to the cursor's, and without a rank a list opens.
    const guess = (argument: string): void => {
      const [first = '', ...rest] = argument.split(/\s+/);
      const named = parseSquare(showing().view.variant, first);
      const rank = named === undefined ? argument : rest.join(' ');
      const marked = this.mark(showing(), named ?? cursor(), rank);
      if (!marked.ok) tui.warn(marked.reason);
    };
    const aids = [
      { label: 'Pencil a Guess...', command: 'guess', key: 'f5', run: guess },
      choiceItem(choices, 'memoryAids', 'Memory Aids', 'aids'),
    ];
    return [
      { label: 'Rank Report', command: 'report', key: 'f4', run: report },
      ...(showing().live ? aids : []),
      choiceItem(choices, 'modernRanks', 'Modern Ranks (Marshal 10)', 'modern'),
    ];
  }

  help(view: StrategoView, theme: Theme): HelpPages {
    return helpPages(view, this.ranks(view), theme);
  }

  private ranks({ variant }: StrategoView): Ranks {
    return new Ranks(variant, this.context.choices.get('modernRanks'));
  }

  private aids({ live }: Shown): boolean {
    return !live || this.context.choices.get('memoryAids');
  }
}

/** The viewer's moves that count towards Two Squares, oldest first. */
function ownLastMoves({ history, plies, color }: StrategoView): Move[] {
  return history.slice(Math.max(0, plies - 2 * MAX_CROSSINGS), plies).filter((ply) => ply.color === color);
}

/** Whether the last of these moves took one piece across one border as often in a row as the rule allows. */
function usesUpTwoSquares({ variant, rules }: StrategoView, allMoves: readonly Move[]): boolean {
  const moves = allMoves.slice(-MAX_CROSSINGS);
  if (!rules['two-squares'] || moves.length < MAX_CROSSINGS) return false;
  const onePiece = moves.slice(1).every(({ from }, index) => from === moves[index]?.to);
  const directions = new Set(moves.map(({ from, to }) => columnOf(variant, from) === columnOf(variant, to)));
  const low = Math.max(...moves.map(({ from, to }) => Math.min(from, to)));
  const high = Math.min(...moves.map(({ from, to }) => Math.max(from, to)));
  return onePiece && directions.size === 1 && low < high;
}

function soundOf({ variant }: StrategoView, { strike }: Ply): PlyFacts['sound'] {
  if (!strike) return 'click';
  const { movement, goal } = kindOf(variant, strike.defender);
  return movement === 'still' && !goal && strike.survivor !== 'attacker' ? 'bomb' : 'strike';
}
