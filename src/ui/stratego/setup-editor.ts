import type { Color } from '../../base/color.js';
import { OK, type Result, refusals } from '../../base/result.js';
import type { Placement, Setup } from '../../games/game.js';
import { type Grid, makeSquare, type Square } from '../../games/grid.js';
import { facing, groupedSetup, savedBoard, shuffledSetup, unplaced } from '../../games/stratego/setup.js';
import type { Variant } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Section } from '../board/panel.js';
import type { BoardIntent, Cue, Look, SetupHost, SetupStage } from '../board/presenter.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { type MenuItem, unavailableUnless } from '../widgets/menu.js';
import { hasRoomForNames, rulesSection } from './panel.js';
import { SetupFiles } from './setup-files.js';
import { describeSquares } from './squares.js';
import { Ranks } from './text.js';

const refuse = refusals({
  'saved-board': 'A board saved in mid-game cannot be rearranged.',
  'no-piece': (square: string) => `You have no piece to move on ${square}.`,
  'nothing-picked': 'Pick one of your pieces first.',
  'outside-home': (square: string) => `${square} is outside your home zone.`,
});

/** Setting up: swapping, dragging, and placing from the tray. */
export class SetupEditor implements SetupStage<StrategoView> {
  private readonly draft: Draft;
  /** The set-up as it was last set, loaded or saved. */
  private lastSaved: Setup;
  private selected: Square | undefined;
  /** The kind taken from the tray. */
  private taken: number | undefined;

  constructor(
    private readonly context: Context,
    private readonly host: SetupHost<StrategoView>,
  ) {
    this.draft = new Draft(host.ruleset().preview(host.color, { pieces: [] }).variant, host.color);
    this.lastSaved = this.draft.setup;
  }

  get setup(): Setup {
    return this.draft.setup;
  }

  set setup(setup: Setup) {
    this.draft.setup = setup;
    this.lastSaved = setup;
  }

  get unsaved(): boolean {
    return this.setup !== this.lastSaved;
  }

  get grid(): Grid {
    return this.draft.variant;
  }

  get firstSquare(): Square {
    const { variant, color } = this.draft;
    const seen = variant.homes[color].map((square) => facing(variant, color, square));
    return facing(variant, color, Math.min(variant.width * variant.height - 1, ...seen));
  }

  get turned(): boolean {
    return this.host.color === 'blue';
  }

  private get ranks(): Ranks {
    return new Ranks(this.draft.variant, this.context.choices.get('modernRanks'));
  }

  private get view(): StrategoView {
    return this.host.ruleset().preview(this.host.color, this.draft.setup);
  }

  private get kindToPlace(): number | undefined {
    return this.taken ?? this.draft.nextKind;
  }

  private get editable(): Result {
    const open = this.host.editable();
    return open.ok && this.draft.setup.saved ? refuse('saved-board') : open;
  }

  menuItems(inPlay: StrategoView | undefined): MenuItem[] {
    const { variant, color } = this.draft;
    const unavailable = unavailableUnless(this.host.editable());
    const arrange = (label: string, command: string, make: () => Setup): MenuItem => {
      const run = (): void => {
        this.draft.setup = make();
      };
      return { label, command, unavailable, run };
    };
    const files = new SetupFiles(this.context, this.host.ruleset(), color, this.ranks);
    const markSaved = (setup: Setup): void => {
      this.setup = setup;
    };
    const load = (name: string) => files.load(name, markSaved);
    const save = (name: string) =>
      inPlay ? files.save(name, savedBoard(inPlay)) : files.save(name, this.setup, markSaved);
    return [
      arrange('Shuffle', 'shuffle', () => shuffledSetup(variant, color, Math.random)),
      arrange('Group by Rank', 'group', () => groupedSetup(variant, color)),
      arrange('Clear to the Tray', 'clear', () => ({ pieces: [] })),
      { label: 'Load Set-up...', command: 'load', divided: true, unavailable, run: load },
      { label: inPlay ? 'Save the Board...' : 'Save Set-up...', command: 'save', run: save },
    ];
  }

  looks(theme: Theme, grabbed: Square | undefined): (square: Square) => Look {
    const { draft } = this;
    const locked = !this.editable.ok;
    return describeSquares(this.view, this.ranks, theme, {
      aids: false,
      selected: locked ? undefined : (this.selected ?? grabbed),
      open: new Set(locked ? [] : draft.variant.homes[draft.color]),
    });
  }

  sections(theme: Theme, room: Size): Section[] {
    const rules = rulesSection(theme, this.view, room);
    if (!this.host.editable().ok) return [rules];
    const buttons = [this.host.finish, { id: 'shuffle', label: 'Shuffle' }, { id: 'clear', label: 'Clear' }];
    return [rules, { title: 'Tray', rows: [], tray: this.tray(theme, room), buttons }];
  }

  cue(cursor: Square): Cue {
    const { draft, ranks, selected, editable } = this;
    const finish = `/${this.host.finish.id} when ready.`;
    if (!editable.ok)
      return { text: editable.reason + (editable.code === 'saved-board' ? ` ${finish}` : ''), live: false };

    const here = makeSquare(this.grid, cursor);
    const live = draft.isHome(cursor);
    const held = selected === undefined ? undefined : draft.kindAt(selected);
    if (held !== undefined) return { text: `Choose the new square for your ${ranks.title(held)}.`, live };

    const standing = draft.kindAt(cursor);
    const placing = this.kindToPlace;
    if (placing !== undefined) {
      const place =
        live && (standing === undefined || this.taken !== undefined) ? here : 'a free square of yours';
      return {
        text: `Place your ${ranks.title(placing)} on ${place}: ${draft.spare[placing]} in the tray.`,
        live,
      };
    }
    const piece = standing === undefined ? '' : `${here}: ${ranks.title(standing)}. `;
    return { text: `${piece}Pick a piece to move it; ${finish}`, live: standing !== undefined };
  }

  handleIntent(intent: BoardIntent): Result {
    if (!this.editable.ok) return this.editable;
    switch (intent.type) {
      case 'click':
        return this.click(intent.square);
      case 'move':
        return this.move(intent.from, intent.to);
      case 'place':
        return this.place(this.draft.kinds[intent.slot], intent.to);
      case 'take':
        this.take(this.draft.kinds[intent.slot]);
        return OK;
      case 'mark':
        this.draft.remove(intent.square);
        this.selected = undefined;
        return OK;
    }
  }

  handleKey(key: string, cursor: Square): boolean {
    const { kinds } = this.draft;
    const slot = kinds.indexOf(this.taken ?? -1);
    if (key === 'escape') this.take(undefined);
    else if (key === 'tab') this.take(kinds[slot + 1]);
    else if (key === 'shift-tab') this.take(slot < 0 ? kinds.at(-1) : kinds[slot - 1]);
    else if (key === 'delete' || key === 'backspace') this.handleIntent({ type: 'mark', square: cursor });
    else return false;
    return true;
  }

  private tray(theme: Theme, room: Size): Span[][] {
    const { ranks, draft } = this;
    const { spare } = draft;
    const named = hasRoomForNames(ranks, room);
    return draft.kinds.map((kind) => {
      const current = kind === this.kindToPlace;
      const symbol = ranks.symbol(kind).padStart(2).padEnd(3);
      const name = named ? ` ${ranks.name(kind).padEnd(ranks.nameWidth)}` : '';
      const normal = theme.plain ? theme.text : theme.badge[draft.color];
      const face = theme.plain ? `[${symbol.trim()}]`.padStart(3) : symbol;
      return [
        { text: face, style: current ? theme.selected : normal },
        {
          text: `${name}${named ? ' ' : ''}${theme.glyphs.strike}${spare[kind]}`,
          style: spare[kind] ? theme.strong : theme.dim,
        },
      ];
    });
  }

  private take(kind: number | undefined): void {
    this.selected = undefined;
    this.taken = kind === this.taken ? undefined : kind;
  }

  private click(square: Square): Result {
    const { draft, selected } = this;
    if (selected !== undefined) return this.move(selected, square);
    if (this.taken !== undefined || draft.kindAt(square) === undefined) {
      return this.place(this.kindToPlace, square);
    }
    this.selected = square;
    return OK;
  }

  private move(from: Square, to: Square): Result {
    this.selected = undefined;
    if (this.draft.kindAt(from) === undefined) return refuse('no-piece', makeSquare(this.grid, from));
    return this.change(to, () => this.draft.swap(from, to));
  }

  private place(kind: number | undefined, square: Square): Result {
    if (kind === undefined) return refuse('nothing-picked');
    return this.change(square, () => {
      this.draft.place(kind, square);
      if (!this.draft.spare[kind]) this.taken = undefined;
    });
  }

  private change(square: Square, edit: () => void): Result {
    if (!this.draft.isHome(square)) return refuse('outside-home', makeSquare(this.grid, square));
    edit();
    this.context.audio.play('click');
    return OK;
  }
}

/** A set-up while it is being arranged. */
class Draft {
  setup: Setup;

  constructor(
    readonly variant: Variant,
    readonly color: Color,
  ) {
    this.setup = variant.placingOrder ? { pieces: [] } : groupedSetup(variant, color);
  }

  /** By kind: how many pieces are in the tray. */
  get spare(): number[] {
    return unplaced(this.variant, this.color, this.setup);
  }

  /** The army's kinds, in the order in which they are placed. */
  get kinds(): number[] {
    const { placingOrder, kinds, armies } = this.variant;
    return (placingOrder ?? [...kinds.keys()]).filter((kind) => armies[this.color][kind]);
  }

  /** The first kind that is still in the tray. */
  get nextKind(): number | undefined {
    const { spare } = this;
    return this.kinds.find((kind) => spare[kind]);
  }

  isHome(square: Square): boolean {
    return this.variant.homes[this.color].includes(square);
  }

  kindAt(square: Square): number | undefined {
    return this.setup.pieces.find((piece) => piece.square === square)?.kind;
  }

  /** Either square may be empty. The moved piece goes to the end of the list, so `place` takes it last. */
  swap(from: Square, to: Square): void {
    const moved = (source: Square, square: Square): Placement[] => {
      const kind = this.kindAt(source);
      return kind === undefined ? [] : [{ square, kind }];
    };
    this.setup = { pieces: [...this.without(from, to), ...moved(to, from), ...moved(from, to)] };
  }

  /** If the tray has none of that kind, moves the one that was placed earliest. */
  place(kind: number, square: Square): void {
    if (this.kindAt(square) === kind) return;
    const standing = this.setup.pieces.find((piece) => piece.kind === kind);
    if (this.spare[kind]) this.setup = { pieces: [...this.without(square), { square, kind }] };
    else if (standing) this.swap(standing.square, square);
  }

  remove(square: Square): void {
    this.setup = { pieces: this.without(square) };
  }

  private without(...squares: Square[]): Placement[] {
    return this.setup.pieces.filter(({ square }) => !squares.includes(square));
  }
}
