import { OK, type Result, refusals } from '../../base/result.js';
import type { Setup, View } from '../../games/game.js';
import { allSquares, type Grid, type Square } from '../../games/grid.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { MenuItem } from '../widgets/menu.js';
import { type Section, withButtons } from './panel.js';
import type { BoardIntent, Cue, Look, Presenter, SetupOptions, SetupStage, Showing } from './presenter.js';

const refuse = refusals({ 'not-begun': 'The game has not begun.' });

/** The board before play, for a game with nothing to set up. Red may still choose another variant. */
export class ReadyCheck<V extends View> implements SetupStage<V> {
  setup: Setup = { pieces: [] };
  readonly unsaved = false;
  readonly turned = false;
  readonly firstSquare: Square;

  constructor(
    private readonly presenter: Presenter<V>,
    private readonly options: SetupOptions<V>,
  ) {
    const { showing } = this;
    const isOwn = (square: Square): boolean =>
      presenter.describeSquare(showing, square).mover === options.color;
    this.firstSquare = allSquares(this.grid).find(isOwn) ?? 0;
  }

  get grid(): Grid {
    return this.options.ruleset().grid;
  }

  looks(theme: Theme): (square: Square) => Look {
    return this.presenter.looks(this.showing, theme, {});
  }

  sections(theme: Theme, room: Size): Section[] {
    const buttons = this.options.editable().ok ? [{ ...this.options.finish, label: 'Start' }] : [];
    return withButtons(this.presenter.sections(this.showing, theme, room), buttons);
  }

  cue(): Cue {
    const editable = this.options.editable();
    return { text: editable.ok ? 'Enter starts the game.' : editable.reason, live: editable.ok };
  }

  handleIntent({ type }: BoardIntent): Result {
    if (type !== 'click') return refuse('not-begun');
    if (this.options.editable().ok) this.options.finish.run();
    return OK;
  }

  handIn(send: (setup: Setup) => void): void {
    send(this.setup);
  }

  menuItems(): MenuItem[] {
    return [];
  }

  private get showing(): Showing<V> {
    const { color } = this.options;
    return { view: this.options.ruleset().preview(color, this.setup), you: color, names: {}, live: true };
  }
}
