import type { Color } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { ok } from '../../base/result.js';
import type { Ruleset, Setup } from '../../games/game.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { isSetupSaved, listSetups, loadSetup, SETUP_SLOTS, saveSetup } from '../../store/setups.js';
import type { OwnContext } from '../context.js';
import { squareIn } from '../input/pointer.js';
import { Chooser, type ChooserRow, Prompt, Question } from '../widgets/dialogs.js';
import type { Ranks } from './text.js';

/** Loads and saves one variant's set-ups. Given no name, it lists them with a preview of each. */
export class SetupFiles {
  constructor(
    private readonly context: Pick<OwnContext, 'tui' | 'folders'>,
    private readonly ruleset: Ruleset<StrategoView>,
    private readonly color: Color,
    private readonly ranks: Ranks,
  ) {}

  load(typed: string, onLoaded: (setup: Setup) => void): void {
    const load = (name: string): void => {
      const setup = loadSetup(name, this.ruleset, this.color, this.context.folders);
      const note = setup.saved ? ' It is a saved game: your opponent must load theirs too.' : '';
      this.context.tui.inform(`Loaded ${name}.${note}`);
      onLoaded(setup);
    };
    if (typed) load(typed);
    else this.browse('Load', load, load);
  }

  save(typed: string, setup: Setup, onSaved?: (setup: Setup) => void): void {
    const { tui, folders } = this.context;
    const save = (name: string): void => {
      tui.inform(`Saved in ${saveSetup(name, this.ruleset, this.color, setup, folders)}.`);
      onSaved?.(setup);
    };
    const replace = (name: string) => tui.open(new Question(`Replace set-up ${name}?`, () => save(name)));
    if (typed) save(typed);
    else this.browse('Save', save, replace);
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
    const submit = (typed: string) => {
      const name = typed.trim();
      return ok(isSetupSaved(name, this.ruleset, this.color, folders) ? pickSaved(name) : pickNew(name));
    };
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
    const seen = { grid: variant, turned: color === 'blue' };
    const rows = Array.from({ length: variant.height }, (_, y) =>
      Array.from({ length: variant.width }, (_, x) => squareIn(seen, { x, y }) ?? 0),
    );
    const symbolOn = (square: number): string => {
      const piece = pieces[square];
      if (!piece) return variant.lakes.has(square) ? '~' : '.';
      return piece.color === color && 'kind' in piece ? this.ranks.symbol(piece.kind) : '#';
    };
    return rows
      .filter((row) => setup.saved || row.some((square) => variant.homes[color].includes(square)))
      .map((row) => row.map((square) => symbolOn(square).padStart(2)).join(''));
  }
}
