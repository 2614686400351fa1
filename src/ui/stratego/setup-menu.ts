import type { Color } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { ok } from '../../base/result.js';
import type { Ruleset, Setup } from '../../games/game.js';
import { groupedSetup, shuffledSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { listSetups, loadSetup, SETUP_SLOTS, saveSetup } from '../../store/setups.js';
import type { Context } from '../context.js';
import { squareIn } from '../input/pointer.js';
import { Chooser, type ChooserRow, Prompt, Question } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';
import type { Draft } from './draft.js';
import { Ranks } from './wording.js';

export function arrangingItems(draft: Draft, closed: string | undefined): MenuItem[] {
  const { variant, color } = draft;
  const item = (label: string, command: string, make: () => Setup): MenuItem => ({
    label,
    command,
    unavailable: closed,
    run: () => {
      draft.setup = make();
    },
  });
  return [
    item('Shuffle', 'shuffle', () => shuffledSetup(variant, color, Math.random)),
    item('Group by Rank', 'group', () => groupedSetup(variant, color)),
    item('Clear to the Tray', 'clear', () => ({ pieces: [] })),
  ];
}

/** The five slots and the named set-ups of one variant, with a preview of each. */
export class SetupShelf {
  constructor(
    private readonly context: Context,
    private readonly ruleset: Ruleset<StrategoView>,
    private readonly color: Color,
  ) {}

  loadItem(closed: string | undefined, onLoaded: (setup: Setup) => void): MenuItem {
    const { tui, folders } = this.context;
    const load = (name: string): void => {
      const setup = loadSetup(name, this.ruleset, this.color, folders);
      const note = setup.saved ? ' It is a saved game: your opponent must load theirs too.' : '';
      tui.inform(`Loaded ${name}.${note}`);
      onLoaded(setup);
    };
    const run = (name: string): void => (name ? load(name) : this.browse('Load', load, load));
    return { label: 'Load Set-up...', command: 'load', unavailable: closed, run };
  }

  saveItem(label: string, setup: Setup, onSaved?: (setup: Setup) => void): MenuItem {
    const { tui, folders } = this.context;
    const save = (name: string): void => {
      tui.inform(`Saved in ${saveSetup(name, this.ruleset, this.color, setup, folders)}.`);
      onSaved?.(setup);
    };
    const replace = (name: string): void =>
      tui.open(new Question(`Replace set-up ${name}?`, () => save(name)));
    return {
      label,
      command: 'save',
      run: (name) => (name ? save(name) : this.browse('Save', save, replace)),
    };
  }

  private browse(title: string, pickNew: (name: string) => void, pickSaved: (name: string) => void): void {
    const { tui, folders } = this.context;
    const saved = listSetups(this.ruleset, this.color, folders);
    const rows = [...new Set([...SETUP_SLOTS, ...saved])].map((name): ChooserRow => {
      const label = SETUP_SLOTS.includes(name) ? `${name} (slot)` : name;
      if (!saved.includes(name)) return { label, preview: ['Empty.'], pick: () => pickNew(name) };
      return { label, preview: this.previewOf(name), pick: () => pickSaved(name) };
    });
    const hint = 'A name, or the path of a file. One that ends in .data is in the format of the Amiga.';
    const submit = (name: string) => ok(pickNew(name.trim()));
    const other = { label: 'Name or file...', pick: () => tui.open(new Prompt({ title, hint, submit })) };
    tui.open(new Chooser(title, () => [...rows, other]));
  }

  private previewOf(name: string): string[] {
    const setup = attempt(() => loadSetup(name, this.ruleset, this.color, this.context.folders));
    return setup.ok ? this.picture(setup.value) : ['It cannot be read.', 'Load it to see why.'];
  }

  /** The rows that hold the player's pieces, or all of a saved game. */
  private picture(setup: Setup): string[] {
    const { variant, pieces, color } = this.ruleset.preview(this.color, setup);
    const ranks = new Ranks(variant, this.context.choices.get('modernRanks'));
    const seen = { grid: variant, turned: color === 'blue' };
    const rows = Array.from({ length: variant.height }, (_, y) =>
      Array.from({ length: variant.width }, (_, x) => squareIn(seen, { x, y }) ?? 0),
    );
    const symbolOn = (square: number): string => {
      const piece = pieces[square];
      if (!piece) return variant.lakes.has(square) ? '~' : '.';
      return piece.color === color && 'kind' in piece ? ranks.symbol(piece.kind) : '#';
    };
    return rows
      .filter((row) => setup.saved || row.some((square) => variant.homes[color].includes(square)))
      .map((row) => row.map((square) => symbolOn(square).padStart(2)).join(''));
  }
}
