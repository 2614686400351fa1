import { type Color, opposite } from '../../base/color.js';
import type { Names } from '../../base/name.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Grid, Square } from '../../games/grid.js';
import type { Context } from '../context.js';
import { MENU_KEYS } from '../menus/help.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import type { Menu, MenuItem } from '../widgets/menu.js';
import { BoardScreen } from './board-screen.js';
import type { Section } from './panel.js';
import {
  type Activity,
  type Cue,
  describePlace,
  type Look,
  type Presenter,
  type Showing,
} from './presenter.js';

/** A board that is only looked at: a replay, or other people's game. */
export abstract class ViewingScreen extends BoardScreen implements Activity {
  readonly grid: Grid;
  protected readonly presenter: Presenter<View>;
  protected readonly activity: Activity = this;
  protected abstract readonly names: Names;

  constructor(
    context: Context,
    { game, grid }: Pick<Ruleset<View>, 'game' | 'grid'>,
    /** The colour that is nearest the viewer. */
    public bottom: Color,
  ) {
    super(context);
    this.grid = grid;
    this.presenter = presenterOf(context, game);
  }

  abstract sections(theme: Theme, room: Size): Section[];
  abstract cue(cursor: Square | undefined): Cue;
  abstract handleKey(key: string): boolean;
  /** The board, with that colour at the bottom. */
  protected abstract viewFrom(color: Color): View;

  get turned(): boolean {
    return this.presenter.turnsForBlue && this.showing.view.color === 'blue';
  }

  looks(theme: Theme): (square: Square) => Look {
    const { showing } = this;
    return this.presenter.looks(showing, theme, { marked: showing.view.history[showing.view.plies - 1] });
  }

  protected get showing(): Showing<View> {
    return { view: this.viewFrom(this.bottom), you: undefined, names: this.names, live: false };
  }

  protected describe(square: Square | undefined): string {
    return describePlace(this.presenter, this.showing, this.grid, square);
  }

  /** The viewer changes sides, which turns most boards by itself. */
  protected override flip(): void {
    this.bottom = opposite(this.bottom);
    if (!this.presenter.turnsForBlue) super.flip();
  }

  /** `items` are added to the View menu. */
  protected viewAndHelpMenus(keys: readonly string[], ...items: MenuItem[]): Menu[] {
    return [
      { title: 'View', items: [this.flipItem(), ...items, ...this.viewItems()] },
      this.helpMenu([...keys, MENU_KEYS]),
    ];
  }
}
