import type { Color } from '../../base/color.js';
import { opposite } from '../../base/color.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Grid, Square } from '../../games/grid.js';
import { makeSquare } from '../../games/grid.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import type { Menu, MenuItem } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import type { Activity, Cue } from './activity.js';
import type { BoardContent } from './board-scene.js';
import { BoardScene } from './board-scene.js';
import { helpMenu, MENU_KEYS } from './help-menu.js';
import type { Look } from './look.js';
import { MessageLog } from './message-log.js';
import { MoveList } from './move-list.js';
import type { Section } from './panel.js';
import type { Presenter, Showing } from './presenter.js';

/** A board that is only looked at: a replay, or other people's game. */
export abstract class ViewingScreen implements BoardContent, Activity {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  readonly grid: Grid;
  protected readonly presenter: Presenter<View>;
  protected readonly moveList: MoveList;
  private swapped = false;

  constructor(
    protected readonly context: Context,
    { game, grid }: Pick<Ruleset<View>, 'game' | 'grid'>,
    /** The colour that is at the bottom to begin with. */
    private readonly first: Color,
  ) {
    this.scene = new BoardScene(context.tui, this);
    this.grid = grid;
    this.presenter = presenterOf(context, game);
    this.moveList = new MoveList(this.presenter, () => this.showing);
  }

  abstract menus(): Menu[];
  abstract heading(theme: Theme): Span[];
  abstract status(theme: Theme): Status;
  abstract sections(theme: Theme, room: Size): Section[];
  abstract cue(cursor: Square): Cue;
  abstract press(key: string): boolean;
  /** The board, with that colour at the bottom. */
  protected abstract viewFrom(color: Color): View;

  get turned(): boolean {
    return this.presenter.turnsForBlue && this.showing.view.color === 'blue';
  }

  activity(): Activity {
    return this;
  }

  looks(theme: Theme): (square: Square) => Look {
    const { showing } = this;
    return this.presenter.looks(showing, theme, { marked: showing.view.history[showing.view.plies - 1] });
  }

  intend(): undefined {
    // The pointer only asks what a piece is.
  }

  protected get showing(): Showing<View> {
    return {
      view: this.viewFrom(this.swapped ? opposite(this.first) : this.first),
      you: undefined,
      live: false,
    };
  }

  /** "e4, Red's Scout (9)". */
  protected describe(square: Square): string {
    return `${makeSquare(this.grid, square)}, ${this.presenter.describeSquare(this.showing, square).content}`;
  }

  /** View, with any items of the screen's own, and Help. */
  protected lastMenus(keys: readonly string[], ...items: MenuItem[]): Menu[] {
    const { presenter } = this;
    const swap = (): void => {
      this.swapped = !this.swapped;
    };
    const ofGame =
      presenter.viewItems?.(
        () => this.showing,
        () => this.scene.cursor,
      ) ?? [];
    return [
      { title: 'View', items: [{ label: 'Change Sides', command: 'turn', run: swap }, ...items, ...ofGame] },
      helpMenu(this.context.tui, presenter, () => this.showing.view, [...keys, MENU_KEYS]),
    ];
  }
}
