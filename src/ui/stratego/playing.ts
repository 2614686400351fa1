import { COLOR_NAMES, type Color, opposite } from '../../games/color.js';
import { type Grid, type Move, makeSquare, type Square } from '../../games/grid.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Activity, BoardIntent, Prompt } from '../board/activity.js';
import type { Look } from '../board/look.js';
import type { Section } from '../board/panel.js';
import type { Context } from '../context.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { SeatPort } from '../ports.js';
import type { Button } from '../widgets/buttons.js';
import { Chooser } from '../widgets/chooser.js';
import { Guesses } from './guesses.js';
import { looksOf, recentPlies, seenPiece } from './looks.js';
import { lossesSection, rulesSection } from './sections.js';
import { describeEnding, describePiece, Ranks } from './wording.js';

/** Choosing moves, from the first until the game is over. */
export class Playing implements Activity {
  private readonly guesses = new Guesses();
  private selection: { readonly square: Square; readonly plies: number } | undefined;

  constructor(
    private readonly context: Context,
    private readonly seat: SeatPort<StrategoView>,
    /** The board as the seat has it now. */
    private readonly current: () => StrategoView,
  ) {}

  get grid(): Grid {
    return this.current().variant;
  }

  get color(): Color {
    return this.seat.state.color;
  }

  get ranks(): Ranks {
    return new Ranks(this.current().variant, this.context.choices.get('modernRanks'));
  }

  /** Once the game is over, there is nothing left to remember. */
  private get aids(): boolean {
    return this.context.choices.get('memoryAids') || this.seat.state.phase === 'over';
  }

  private get selected(): Square | undefined {
    const { selection } = this;
    return this.seat.state.mayMove && selection?.plies === this.current().plies
      ? selection.square
      : undefined;
  }

  looks(theme: Theme, grabbed: Square | undefined): (square: Square) => Look {
    const view = this.current();
    const selected = grabbed !== undefined && this.targetsOf(grabbed).size > 0 ? grabbed : this.selected;
    return looksOf(view, this.ranks, theme, {
      aids: this.aids,
      marked: recentPlies(view).findLast((ply) => ply.color !== view.color),
      selected,
      targets: this.targetsOf(selected),
      guesses: this.guesses.on(view),
    });
  }

  sections(theme: Theme, room: Size): Section[] {
    const view = this.current();
    const losses = lossesSection(theme, view, this.ranks, room);
    return [rulesSection(theme, view, room), { ...losses, buttons: this.buttons() }];
  }

  prompt(cursor: Square): Prompt {
    const view = this.current();
    const { ending, mayMove } = this.seat.state;
    if (ending) return { text: describeEnding(view.variant, ending, this.color), live: false };

    const piece = seenPiece(view, cursor, this.aids);
    const vacancy = view.variant.lakes.has(cursor) ? 'water' : 'empty';
    const content = piece ? describePiece(this.ranks, piece, this.color) : vacancy;
    const here = `${makeSquare(this.grid, cursor)}, ${content}`;
    if (!mayMove) return { text: `Waiting for ${COLOR_NAMES[opposite(this.color)]}. ${here}.`, live: false };

    const mover = view.pieces[this.selected ?? -1];
    if (mover && 'kind' in mover) {
      const live = this.targetsOf(this.selected).has(cursor);
      const verdict = live ? (piece ? ': may strike' : ': may go') : '';
      const aim = cursor === this.selected ? 'choose one' : here + verdict;
      return { text: `Destination for ${this.ranks.title(mover.kind)}: ${aim}.`, live };
    }
    const live = this.targetsOf(cursor).size > 0;
    const verdict = piece?.color === this.color ? (live ? ', may move' : ', cannot move') : '';
    return { text: `Source: ${here}${verdict}.`, live };
  }

  intend(intent: BoardIntent): string | undefined {
    if (intent.type === 'touch') return this.touch(intent.square);
    if (intent.type === 'move') return this.move(intent);
    return intent.type === 'mark' ? this.pencil(intent.square) : undefined;
  }

  press(key: string): boolean {
    if (key === 'escape') this.selection = undefined;
    return key === 'escape';
  }

  /** Pencils a rank on an enemy piece, asking which if `rank` is empty. */
  pencil(square: Square, rank = ''): string | undefined {
    const { ranks } = this;
    const piece = this.current().pieces[square];
    if (!this.aids) return 'Memory Aids are off. Turn them on in the View menu.';
    if (!piece || 'kind' in piece) return 'A guess goes on a hidden enemy piece.';

    const { plies } = this.current();
    const write = (kind: number | undefined): void => {
      const guesses = this.guesses.on(this.current());
      // The piece may have moved while the list was open.
      const moved = this.current().history[plies];
      const place = moved?.from === square && !moved.strike ? moved.to : square;
      if (kind === undefined) guesses.delete(place);
      else guesses.set(place, kind);
    };
    if (rank) {
      write(ranks.parse(rank));
      return ranks.parse(rank) === undefined ? 'That is no rank, so the guess is rubbed out.' : undefined;
    }
    const choices = ranks.variant.kinds.map(({ name }, kind) => ({
      label: `${ranks.symbol(kind).padStart(2)} ${name}`,
      pick: () => write(kind),
    }));
    const rubOut = { label: '   No guess', pick: () => write(undefined) };
    this.context.shell.open(
      new Chooser(`Guess ${makeSquare(this.grid, square)}`, () => [...choices, rubOut]),
    );
    return undefined;
  }

  private buttons(): Button[] {
    const { phase, revealed, drawOffer, color } = this.seat.state;
    if (phase !== 'over') return drawOffer === opposite(color) ? [{ id: 'draw', label: 'Accept Draw' }] : [];
    return [
      ...(revealed[color] ? [] : [{ id: 'reveal', label: 'Reveal' }]),
      { id: 'again', label: 'Play Again' },
    ];
  }

  private targetsOf(square: Square | undefined): Set<Square> {
    const moves = this.seat.state.mayMove ? this.current().moves : [];
    return new Set(moves.filter(({ from }) => from === square).map(({ to }) => to));
  }

  private touch(square: Square): string | undefined {
    const view = this.current();
    const { selected } = this;
    const piece = view.pieces[square];
    const mobile = piece && 'kind' in piece && kindOf(view.variant, piece.kind).movement !== 'still';
    if (square === selected) {
      this.selection = undefined;
    } else if (this.seat.state.mayMove && piece?.color === this.color && mobile) {
      this.selection = { square, plies: view.plies };
    } else {
      // With nothing selected this is no move, and the rules say why not.
      return this.move({ from: selected ?? square, to: square });
    }
    return undefined;
  }

  private move({ from, to }: Move): string | undefined {
    return this.seat.command({ type: 'move', move: { from, to } });
  }
}
