import type { Color } from '../../base/color.js';
import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { Ruleset, Setup, View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import { Question } from '../widgets/dialogs.js';
import { group, type Menu } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { type BoardContent, BoardScene } from './board-scene.js';
import { helpMenu } from './help-menu.js';
import { BOARD_KEYS, colorBadge } from './match-status.js';
import { MessageLog } from './message-log.js';
import type { Presenter, SetupStage, Showing } from './presenter.js';
import { variantItem } from './terms-menu.js';

/** Making and changing set-ups with no opponent. */
export class EditorScreen implements BoardContent {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private readonly presenter: Presenter<View>;
  private stage: SetupStage<View>;

  constructor(
    private readonly context: Context,
    private ruleset: Ruleset<View>,
    private color: Color,
    initial: Setup | undefined,
    private readonly leave: () => void,
  ) {
    this.scene = new BoardScene(context.tui, this);
    this.presenter = presenterOf(context, ruleset.game);
    this.stage = this.start();
    if (initial) this.stage.setup = initial;
  }

  activity(): SetupStage<View> {
    return this.stage;
  }

  firstSquare(): Square {
    return this.stage.firstSquare;
  }

  heading(theme: Theme): Span[] {
    return [colorBadge(theme, this.color), { text: ' set-up editor ', style: theme.bar }];
  }

  status(): Status {
    return { text: this.stage.unsaved ? 'Not saved' : '/quit leaves the editor', keys: BOARD_KEYS };
  }

  menus(): Menu[] {
    const { context, presenter, ruleset, color, stage } = this;
    const showing = (): Showing<View> => ({
      view: ruleset.preview(color, stage.setup),
      you: color,
      live: false,
    });
    const choose = (chosen: Ruleset<View>): void =>
      this.discard(() => {
        this.ruleset = chosen;
        this.stage = this.start();
      });
    const change = (): void =>
      this.discard(() => {
        this.color = opposite(color);
        this.stage = this.start();
      });
    const sides = { label: 'Change Sides', command: 'turn', run: change };
    const quit = { label: 'Quit', command: 'quit', run: () => this.discard(this.leave) };
    const views = presenter.viewItems?.(showing, () => this.scene.cursor) ?? [];
    return [
      {
        title: 'Setup',
        items: [
          ...stage.menuItems(undefined),
          ...group([variantItem(context, { ruleset, choose }), sides, quit]),
        ],
      },
      { title: 'View', items: [...views, ...group(context.audio.menuItems())] },
      helpMenu(context.tui, presenter, () => showing().view),
    ];
  }

  private discard(then: () => void): void {
    if (this.stage.unsaved)
      this.context.tui.open(new Question('This set-up is not saved. Discard it?', then));
    else then();
  }

  private start(): SetupStage<View> {
    const serves = this.ruleset.setupFormat?.servesBothColors
      ? 'either colour'
      : `${COLOR_NAMES[this.color]} only`;
    this.log.add(`Arrange your army, then Save. It will serve for ${serves}.`, 'text', 'purpose');
    const finish = { id: 'save', label: 'Save', run: () => this.context.tui.run('save') };
    return this.presenter.stage({
      ruleset: () => this.ruleset,
      color: this.color,
      finish,
      closed: () => undefined,
    });
  }
}
