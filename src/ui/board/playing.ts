import { OK, type Result } from '../../base/result.js';
import { listed } from '../../base/text.js';
import { type Grid, type Move, makeSquare, type Square } from '../../games/grid.js';
import type { Seat } from '../../seats/seat.js';
import { hint } from '../input/hints.js';
import type { Size } from '../paint/geometry.js';
import { elided } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Button } from '../widgets/buttons.js';
import type { GameScreen, Venue } from './game-screen.js';
import { type Asked, askedOf, FIRST_KEY, SECOND_KEY } from './offers.js';
import { paragraph, type Section, withButtons } from './panel.js';
import { type Activity, type BoardIntent, type Cue, describePlace, type Look } from './presenter.js';
import { REVIEW_KEY } from './replay-screen.js';
import { describeEnding, describeStanding, ENDING_CHARS } from './status.js';

/** What the message line holds in the smallest window. */
const CUE_CHARS = 76;

/** Choosing moves, from the first until the game is over. */
export class Playing implements Activity {
  private selection: { readonly square: Square; readonly plies: number } | undefined;

  constructor(
    private readonly screen: GameScreen,
    private readonly seat: Seat,
    private readonly venue: Venue,
  ) {}

  get firstSquare(): Square | undefined {
    return this.screen.firstSquare;
  }

  get grid(): Grid {
    return this.seat.state.ruleset.grid;
  }

  get turned(): boolean {
    return this.screen.presenter.turnsForBlue && this.seat.state.color === 'blue';
  }

  /** The selection lasts until the next move. */
  select(square: Square): void {
    this.selection = { square, plies: this.screen.showing.view.plies };
  }

  looks(theme: Theme, grabbed: Square | undefined, cursor: Square): (square: Square) => Look {
    const { presenter, showing } = this.screen;
    const { history, plies, color } = showing.view;
    const selected = this.targetsOf(grabbed).size > 0 ? grabbed : this.selected;
    const marked = history.slice(Math.max(0, plies - 2), plies).findLast((ply) => ply.color !== color);
    const targets = this.targetsOf(selected);
    const aimedAt = targets.has(cursor) ? cursor : undefined;
    return presenter.looks(showing, theme, { marked, selected, targets, aimedAt });
  }

  sections(theme: Theme, room: Size): Section[] {
    const { seat, buttons, asked } = this;
    const { presenter, showing } = this.screen;
    const { ending, assisted, standing } = seat.state;
    const game = presenter.sections(showing, theme, room);
    if (ending) {
      const { text, tone } = describeStanding(seat);
      const result = elided(describeEnding(presenter, showing, ending), ENDING_CHARS, theme.glyphs.more);
      const rows = [
        ...paragraph(result, theme.accent, room),
        ...(this.screen.realLine || standing === 'disputed' ? paragraph(text, theme[tone], room) : []),
        ...(assisted ? paragraph('Assisted, so no clean win.', theme.dim, room) : []),
      ];
      return [{ title: 'Game over', rows, buttons }, ...game];
    }
    if (!asked) return withButtons(game, buttons);
    return [{ title: asked.title, rows: paragraph(asked.text, theme.accent, room), buttons }, ...game];
  }

  cue(cursor: Square | undefined): Cue {
    const { selected, asked } = this;
    const { presenter, showing } = this.screen;
    const { ending, question } = this.seat.state;
    if (question)
      return { text: this.withNextSteps('The two records differ: see the messages.'), live: false };
    if (ending) return { text: this.withNextSteps(describeEnding(presenter, showing, ending)), live: false };
    if (asked && selected === undefined) {
      const answers = `{F7|/${asked.proposal}} accepts, {F8|/decline} declines.`;
      return { text: `${asked.text} ${hint(this.screen.context.tui.theme, answers)}`, live: true };
    }

    if (selected === undefined) {
      const here = describePlace(presenter, showing, this.grid, cursor);
      return { text: `${this.advice}${here}`, live: this.targetsOf(cursor).size > 0 };
    }
    const targets = this.targetsOf(selected);
    if (cursor !== undefined && targets.has(cursor))
      return { text: presenter.describeMove(showing, { from: selected, to: cursor }), live: true };
    const { content } = presenter.describeSquare(showing, selected);
    const text =
      targets.size > 0 ? `Choose a marked square for ${content}.` : `There is no move for ${content}.`;
    return { text, live: false };
  }

  handleIntent(intent: BoardIntent): Result {
    if (intent.type === 'click') return this.click(intent.square);
    if (intent.type === 'move') return this.move(intent);
    return intent.type === 'mark'
      ? (this.screen.presenter.mark?.(this.screen.showing, intent.square) ?? OK)
      : OK;
  }

  letGo(): void {
    this.selection = undefined;
  }

  handleKey(key: string): boolean {
    if (key === 'escape') this.letGo();
    return key === 'escape';
  }

  /** How to move, until the player has done so. */
  private get advice(): string {
    const { view, you } = this.screen.showing;
    const [example] = you && view.plies < 2 ? view.moves : [];
    if (!example) return '';
    const typed = [example.from, example.to].map((square) => makeSquare(this.grid, square)).join(' ');
    return `Pick a piece, or type a move like ${typed}. `;
  }

  /** A long ending is shortened to leave room for the commands. The side panel has it too. */
  private withNextSteps(ending: string): string {
    const commands = this.buttons.map(({ id }) => `/${id}`);
    const next = `Next: ${listed(commands, 'or')}.`;
    return `${ending.length + next.length < CUE_CHARS ? ending : 'The game is over.'} ${next}`;
  }

  /** The id of each is the command of a menu item. */
  get buttons(): Button[] {
    const { abilities, state, attendance } = this.seat;
    const { ending, revealed, color, question } = state;
    const { nextButton, leaveButton, takeBack } = this.venue;
    const dispute = { id: 'dispute', label: 'Dispute' };
    const decline = { id: 'decline', label: 'Decline' };
    if (question)
      return question.about === 'mismatch' ? [dispute] : [{ id: 'agree', label: 'Agree' }, dispute];
    const buttons: Button[] = [];
    if (ending) {
      if (this.screen.realLine && abilities.reveal && !revealed[color])
        buttons.push({ id: 'reveal', label: 'Reveal' });
      if (this.screen.context.runReview) buttons.push(withKey({ id: 'review', label: 'Review' }, REVIEW_KEY));
      buttons.push(withKey({ id: 'replay', label: 'Replay' }, FIRST_KEY), withKey(nextButton, SECOND_KEY));
      return leaveButton ? [...buttons, leaveButton] : buttons;
    }
    if (this.asked) {
      buttons.push(
        withKey({ id: this.asked.proposal, label: 'Accept' }, FIRST_KEY),
        withKey(decline, SECOND_KEY),
      );
    } else if (takeBack) {
      // Hint and Take Back have buttons only on the practice line.
      buttons.push({ id: 'hint', label: 'Hint' }, { id: takeBack.command, label: takeBack.label });
    }
    if (attendance?.claimInMs === 0) buttons.push({ id: 'claim', label: 'Take the Win' });
    return buttons;
  }

  private get asked(): Asked | undefined {
    return this.venue.watching ? undefined : askedOf(this.seat.state);
  }

  private get selected(): Square | undefined {
    const { selection } = this;
    const { mayMove, view } = this.seat.state;
    return mayMove && selection?.plies === view?.plies ? selection?.square : undefined;
  }

  private targetsOf(square: Square | undefined): Set<Square> {
    const moves = this.seat.state.mayMove ? this.screen.showing.view.moves : [];
    return new Set(moves.filter(({ from }) => from === square).map(({ to }) => to));
  }

  private click(square: Square): Result {
    const { selected } = this;
    const { mayMove, color } = this.seat.state;
    const { mover } = this.screen.presenter.describeSquare(this.screen.showing, square);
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

function withKey({ id, label }: Button, key: string): Button {
  return { id, label: `${label} ${key.toUpperCase()}` };
}
