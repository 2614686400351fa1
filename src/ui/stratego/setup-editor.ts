import { OK, type Result, refusals } from '../../base/result.js';
import type { Setup } from '../../games/game.js';
import { type Grid, makeSquare, parseSquare, type Square } from '../../games/grid.js';
import {
  canMove,
  facing,
  groupedSetup,
  mirroredSetup,
  savedBoard,
  shuffledSetup,
} from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { generateSetup } from '../../players/stratego/setup-generator.js';
import { loadLastSetup, saveLastSetup } from '../../store/setups.js';
import type { Section } from '../board/panel.js';
import type { BoardIntent, Cue, Look, SetupOptions, SetupStage } from '../board/presenter.js';
import type { Context } from '../context.js';
import { hint } from '../input/hints.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { Prompt, Question } from '../widgets/dialogs.js';
import { group, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import { hasRoomForNames, rulesSection } from './panel.js';
import { Draft } from './setup-draft.js';
import { SetupFiles } from './setup-files.js';
import { describeSquares } from './squares.js';
import { Ranks } from './text.js';

const refuse = refusals({
  'saved-board': 'A board saved in mid-game cannot be rearranged.',
  'no-piece': (square: string) => `You have no piece to move on ${square}.`,
  'nothing-picked': 'Pick one of your pieces first.',
  'outside-home': (square: string) => `${square} is outside your home zone.`,
  'two-squares': 'Name two squares of this board, as in /swap a4 b3.',
  lopsided: 'This army does not fit your home zone when it is mirrored.',
  'no-undo': 'There is nothing to undo.',
  'no-redo': 'There is nothing to redo.',
});

const BUTTONS = ['Suggest', 'Mirror', 'Shuffle', 'Undo', 'Redo', 'Clear'].map((label) => ({
  id: label.toLowerCase(),
  label,
}));

const ARROW_KEY = /^(shift-)?(up|down|left|right)$/;
const STUCK = 'None of your pieces can move, so you would lose at once. Start anyway?';

/** Setting up: swapping, dragging, and placing from the tray. */
export class SetupEditor implements SetupStage<StrategoView> {
  private readonly draft: Draft;
  /** The set-ups that were opened, loaded, saved or generated. Leaving one of these loses no work. */
  private readonly safe = new WeakSet<Setup>();
  private selected: Square | undefined;
  /** The kind taken from the tray. */
  private taken: number | undefined;
  /** Whether Enter presses the Done button. It stops doing so once the player uses the board. */
  private onDone = true;

  constructor(
    private readonly context: Context,
    private readonly options: SetupOptions<StrategoView>,
  ) {
    const { color, initial } = options;
    const { variant } = options.ruleset().preview(color, { pieces: [] });
    const opening =
      initial ??
      (context.folders && loadLastSetup(options.ruleset(), color, context.folders)) ??
      (variant.placingOrder ? { pieces: [] } : generateSetup(variant, color, context.random));
    this.draft = new Draft(variant, color, opening);
    this.safe.add(opening);
  }

  get setup(): Setup {
    return this.draft.setup;
  }

  set setup(setup: Setup) {
    this.draft.setup = setup;
    this.safe.add(this.draft.setup);
    this.take(undefined);
  }

  get unsaved(): boolean {
    return !this.safe.has(this.setup);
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
    return this.options.color === 'blue';
  }

  private get ranks(): Ranks {
    return new Ranks(this.draft.variant, this.context.choices.get('modernRanks'));
  }

  private get view(): StrategoView {
    return this.options.ruleset().preview(this.options.color, this.draft.setup);
  }

  private get kindToPlace(): number | undefined {
    return this.taken ?? this.draft.nextKind;
  }

  private get editable(): Result {
    const open = this.options.editable();
    return open.ok && this.draft.setup.saved ? refuse('saved-board') : open;
  }

  private get enterIsDone(): boolean {
    const holding = this.selected !== undefined || this.kindToPlace !== undefined;
    return this.onDone && !holding && this.options.finish.id === 'done' && this.options.editable().ok;
  }

  handIn(send: (setup: Setup) => void): void {
    const { tui, folders } = this.context;
    const { variant, color, setup } = this.draft;
    const ruleset = this.options.ruleset();
    if (ruleset.checkSetup(color, setup) !== undefined || setup.saved) {
      send(setup);
    } else if (canMove(variant, color, setup)) {
      send(setup);
      if (folders) saveLastSetup(ruleset, color, setup, folders);
    } else {
      tui.open(new Question(STUCK, () => send(setup)));
    }
  }

  menuItems(inPlay: StrategoView | undefined): MenuItem[] {
    const { draft } = this;
    const { variant, color } = draft;
    const unavailable = unavailableUnless(this.options.editable());
    const replace = (setup: Setup): void => {
      this.setup = setup;
    };
    const item = (label: string, command: string, change: () => void, allowed: Result = OK): MenuItem => ({
      label,
      command,
      unavailable: unavailable ?? unavailableUnless(allowed),
      run: () => {
        this.take(undefined);
        change();
      },
    });
    const fileItems = (files: SetupFiles): MenuItem[] => {
      const load = (name: string) => files.load(name, replace);
      const save = (name: string) =>
        inPlay ? files.save(name, savedBoard(inPlay)) : files.save(name, this.setup, replace);
      return [
        { label: 'Load Set-up...', command: 'load', divided: true, unavailable, run: load },
        { label: inPlay ? 'Save the Board...' : 'Save Set-up...', command: 'save', run: save },
      ];
    };
    const { tui, folders } = this.context;
    return [
      {
        ...item('Suggest an Army', 'suggest', () =>
          replace(generateSetup(variant, color, this.context.random)),
        ),
        key: 'ctrl-n',
      },
      {
        ...item('Swap Two Pieces...', 'swap', () => {}, this.editable),
        run: (typed) => this.askToSwap(typed),
      },
      item('Mirror', 'mirror', () => this.mirror(), this.editable),
      item('Shuffle', 'shuffle', () => replace(shuffledSetup(variant, color, this.context.random))),
      item('Group by Rank', 'group', () => replace(groupedSetup(variant, color))),
      item('Clear to the Tray', 'clear', () => replace({ pieces: [] })),
      // Once the army is handed in, /undo is left free to take back a move.
      ...group(
        unavailable
          ? []
          : [
              {
                ...item('Undo', 'undo', () => draft.undo(), draft.canUndo ? OK : refuse('no-undo')),
                key: 'ctrl-z',
              },
              {
                ...item('Redo', 'redo', () => draft.redo(), draft.canRedo ? OK : refuse('no-redo')),
                key: 'ctrl-y',
              },
            ],
      ),
      ...(folders
        ? fileItems(new SetupFiles({ tui, folders }, this.options.ruleset(), color, this.ranks))
        : []),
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
    if (!this.options.editable().ok) return [rules];
    const { finish } = this.options;
    const focus = this.enterIsDone ? finish.id : undefined;
    return [
      rules,
      { title: 'Tray', rows: [], tray: this.tray(theme, room), buttons: [finish, ...BUTTONS], focus },
    ];
  }

  cue(cursor: Square | undefined): Cue {
    const { draft, ranks, selected, editable } = this;
    const finish = `/${this.options.finish.id} when ready.`;
    if (!editable.ok)
      return { text: editable.reason + (editable.code === 'saved-board' ? ` ${finish}` : ''), live: false };

    const here = cursor === undefined ? '' : makeSquare(this.grid, cursor);
    const live = cursor !== undefined && draft.isHome(cursor);
    const held = selected === undefined ? undefined : draft.kindAt(selected);
    if (held !== undefined) return { text: `Choose the new square for your ${ranks.title(held)}.`, live };

    const standing = cursor === undefined ? undefined : draft.kindAt(cursor);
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
    if (this.enterIsDone) {
      const advice = hint(this.context.tui.theme, 'Enter starts the game. Arrows{ or clicks|} rearrange.');
      return { text: `${advice} ${piece}`, live: true };
    }
    return { text: `${piece}Pick a piece to move it; ${finish}`, live: standing !== undefined };
  }

  handleIntent(intent: BoardIntent): Result {
    if (!this.editable.ok) return this.editable;
    this.onDone = false;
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
    if (ARROW_KEY.test(key)) this.onDone = false;
    if (key === 'escape') this.onDone = this.selected === undefined && this.taken === undefined;

    if (key === 'enter' && this.enterIsDone) this.options.finish.run();
    else if (key === 'escape') this.take(undefined);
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

  /** Asks for the squares unless they were typed after the command. */
  private askToSwap(typed: string): void {
    const submit = (text: string): Result => {
      const [from, to, ...more] = text
        .trim()
        .split(/[\s,-]+/)
        .map((name) => parseSquare(this.grid, name));
      if (from === undefined || to === undefined || more.length > 0) return refuse('two-squares');
      return this.handleIntent({ type: 'move', from, to });
    };
    const { tui } = this.context;
    const swapped = typed ? submit(typed) : undefined;
    if (!swapped) tui.open(new Prompt({ title: 'Swap', hint: 'Two squares, as in a4 b3.', submit }));
    else if (!swapped.ok) tui.warn(swapped.reason);
  }

  private mirror(): void {
    const { draft } = this;
    const mirrored = mirroredSetup(draft.variant, draft.color, draft.setup);
    if (!mirrored) this.context.tui.warn(refuse('lopsided').reason);
    else if (this.unsaved) draft.setup = mirrored;
    else this.setup = mirrored;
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
