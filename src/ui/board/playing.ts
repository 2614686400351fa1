import { COLOR_NAMES, opposite } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import { listed } from '../../base/text.js';
import type { View } from '../../games/game.js';
import { type Grid, type Move, makeSquare, type Square } from '../../games/grid.js';
import type { Seat } from '../../seats/seat.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Button } from '../widgets/buttons.js';
import { type Section, withButtons } from './panel.js';
import type { Activity, BoardIntent, Cue, Look, Presenter, Showing } from './presenter.js';
import { describeEnding } from './status.js';

/** What the message line holds in the smallest window. */
const CUE_CHARS = 76;

/** Choosing moves, from the first until the game is over. */
export class Playing implements Activity {
  private selection: { readonly square: Square; readonly plies: number } | undefined;

  constructor(
    private readonly presenter: Presenter<View>,
    private readonly seat: Seat,
    private readonly showing: () => Showing<View>,
    private readonly buttons: () => Button[],
    readonly firstSquare: Square | undefined,
  ) {}

  get grid(): Grid {
    return this.seat.state.ruleset.grid;
  }

  get turned(): boolean {
    return this.presenter.turnsForBlue && this.seat.state.color === 'blue';
  }

  /** The selection lasts until the next move. */
  select(square: Square): void {
    this.selection = { square, plies: this.showing().view.plies };
  }

  looks(theme: Theme, grabbed: Square | undefined): (square: Square) => Look {
    const showing = this.showing();
    const { history, plies, color } = showing.view;
    const selected = this.targetsOf(grabbed).size > 0 ? grabbed : this.selected;
    const marked = history.slice(Math.max(0, plies - 2), plies).findLast((ply) => ply.color !== color);
    return this.presenter.looks(showing, theme, { marked, selected, targets: this.targetsOf(selected) });
  }

  sections(theme: Theme, room: Size): Section[] {
    return withButtons(this.presenter.sections(this.showing(), theme, room), this.buttons());
  }

  cue(cursor: Square): Cue {
    const { presenter, selected } = this;
    const showing = this.showing();
    const { ending, mayMove, color, question } = this.seat.state;
    if (question)
      return { text: this.withNextSteps('The two records differ: see the messages.'), live: false };
    if (ending) return { text: this.withNextSteps(describeEnding(presenter, showing, ending)), live: false };

    const { content } = presenter.describeSquare(showing, cursor);
    const here = `${makeSquare(this.grid, cursor)}, ${content}`;
    if (!showing.you) return { text: `${here}.`, live: false };
    if (!mayMove) return { text: `Waiting for ${COLOR_NAMES[opposite(color)]}. ${here}.`, live: false };
    if (selected === undefined) {
      const live = this.targetsOf(cursor).size > 0;
      return { text: `Source: ${here}: ${live ? 'may move' : 'no move from here'}.`, live };
    }
    if (cursor === selected)
      return { text: `Destination: choose a marked square for ${content}.`, live: false };
    const live = this.targetsOf(selected).has(cursor);
    const verdict = live
      ? presenter.describeMove(showing.view, { from: selected, to: cursor })
      : 'out of reach';
    return { text: `Destination: ${here}: ${verdict}.`, live };
  }

  handleIntent(intent: BoardIntent): Result {
    if (intent.type === 'click') return this.click(intent.square);
    if (intent.type === 'move') return this.move(intent);
    return intent.type === 'mark' ? (this.presenter.mark?.(this.showing(), intent.square) ?? OK) : OK;
  }

  handleKey(key: string): boolean {
    if (key === 'escape') this.selection = undefined;
    return key === 'escape';
  }

  /** A long ending is shortened to leave room for the commands. The message window has it in full. */
  private withNextSteps(ending: string): string {
    const next = `Next: ${listed(
      this.buttons().map(({ id }) => `/${id}`),
      'or',
    )}.`;
    return `${ending.length + next.length < CUE_CHARS ? ending : 'The game is over.'} ${next}`;
  }

  private get selected(): Square | undefined {
    const { selection } = this;
    const { mayMove, view } = this.seat.state;
    return mayMove && selection?.plies === view?.plies ? selection?.square : undefined;
  }

  private targetsOf(square: Square | undefined): Set<Square> {
    const moves = this.seat.state.mayMove ? this.showing().view.moves : [];
    return new Set(moves.filter(({ from }) => from === square).map(({ to }) => to));
  }

  private click(square: Square): Result {
    const { selected } = this;
    const { mayMove, color } = this.seat.state;
    const { mover } = this.presenter.describeSquare(this.showing(), square);
    if (square === selected) this.selection = undefined;
    else if (mayMove && mover === color) this.select(square);
    // With nothing selected, this tries a move from a square to itself, to get the rules' own explanation.
    else return this.move({ from: selected ?? square, to: square });
    return OK;
  }

  private move({ from, to }: Move): Result {
    return this.seat.command({ type: 'move', move: { from, to } });
  }
}
