import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { OK } from '../../base/result.js';
import type { Ruleset, Setup, View } from '../../games/game.js';
import type { Context } from '../context.js';
import { variantItem } from '../menus/terms.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import { editorSituation, type Situation } from '../text/situations.js';
import type { Tui } from '../tui.js';
import { Question } from '../widgets/dialogs.js';
import { group, type Menu } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { BoardScreen } from './board-screen.js';
import type { Presenter, SetupStage, Showing } from './presenter.js';
import { BOARD_KEYS, colorBadge } from './status.js';

export function discardSetup(tui: Tui, { unsaved }: SetupStage<View>, then: () => void): void {
  if (unsaved) tui.open(new Question('This set-up is not saved. Discard it?', then));
  else then();
}

/** Making and changing set-ups with no opponent. */
export class EditorScreen extends BoardScreen {
  protected readonly presenter: Presenter<View>;
  protected activity: SetupStage<View>;

  constructor(
    context: Context,
    private ruleset: Ruleset<View>,
    private color: Color,
    initial: Setup | undefined,
    private readonly leave: () => void,
  ) {
    super(context);
    this.presenter = presenterOf(context, ruleset.game);
    this.activity = this.start(initial);
  }

  protected get showing(): Showing<View> {
    return {
      view: this.ruleset.preview(this.color, this.activity.setup),
      you: this.color,
      names: {},
      live: false,
    };
  }

  heading(theme: Theme): Span[] {
    return [colorBadge(theme, this.color), { text: ' set-up editor ', style: theme.bar }];
  }

  protected status(): Status {
    return { text: this.activity.unsaved ? 'Not saved' : '/quit leaves the editor', keys: BOARD_KEYS };
  }

  protected situation(): Situation {
    return editorSituation(this.activity);
  }

  menus(): Menu[] {
    const { context, ruleset, color, activity } = this;
    const restart = (newRuleset: Ruleset<View>, newColor: Color): void =>
      discardSetup(context.tui, activity, () => {
        this.ruleset = newRuleset;
        this.color = newColor;
        this.activity = this.start();
      });
    const variant = variantItem(context, ruleset, (chosen) => restart(chosen, color));
    const sides = { label: 'Change Sides', command: 'turn', run: () => restart(ruleset, opposite(color)) };
    const quit = {
      label: 'Quit',
      command: 'quit',
      run: () => discardSetup(context.tui, activity, this.leave),
    };
    return [
      { title: 'Setup', items: [...activity.menuItems(undefined), ...group([variant, sides, quit])] },
      { title: 'View', items: [this.flipItem(), ...this.viewItems(), ...group(context.audio.menuItems())] },
      this.helpMenu(),
    ];
  }

  private start(initial?: Setup): SetupStage<View> {
    const serves = this.ruleset.setupFormat?.servesBothColors
      ? 'either colour'
      : `${COLOR_NAMES[this.color]} only`;
    this.log.add(`Arrange your army, then Save. It will serve for ${serves}.`, 'text', 'purpose');
    const finish = { id: 'save', label: 'Save', run: () => this.context.tui.run('save') };
    return this.presenter.stage({
      ruleset: () => this.ruleset,
      color: this.color,
      initial,
      finish,
      editable: () => OK,
    });
  }
}
