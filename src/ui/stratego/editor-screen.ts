import type { Color } from '../../games/color.js';
import type { Setup } from '../../games/game.js';
import { type StrategoRuleset, strategoRuleset } from '../../games/stratego/game.js';
import { type BoardContent, BoardScene } from '../board/board-scene.js';
import { BOARD_KEYS, colorBadge } from '../board/match-status.js';
import { MessageLog } from '../board/message-log.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import { group, type Menu } from '../widgets/menu.js';
import { Question } from '../widgets/question.js';
import type { Status } from '../widgets/status-bar.js';
import { Arranging } from './arranging.js';
import { Draft } from './draft.js';
import { helpMenu } from './help.js';
import { variantItem } from './rules-menu.js';
import { arrangingItems, SetupShelf } from './setup-menu.js';
import { ranksItem } from './view-menu.js';

/** Making and changing set-ups with no opponent. */
export class EditorScreen implements BoardContent {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private arranging: Arranging;
  /** The set-up as it was last loaded or saved. */
  private kept: Setup | undefined;

  constructor(
    private readonly context: Context,
    private ruleset: StrategoRuleset,
    private readonly color: Color,
    initial: Setup | undefined,
    private readonly leave: () => void,
  ) {
    this.scene = new BoardScene(context.shell, this);
    this.arranging = this.start(initial);
    this.log.add('Arrange your army, then Save. It will serve for either colour.');
  }

  activity(): Arranging {
    return this.arranging;
  }

  heading(theme: Theme): Span[] {
    return [colorBadge(theme, this.color), { text: ' set-up editor ', style: theme.bar }];
  }

  status(): Status {
    return { text: this.unsaved ? 'Not saved' : '/quit leaves the editor', keys: BOARD_KEYS };
  }

  menus(): Menu[] {
    const { context, ruleset, color } = this;
    const { draft } = this.arranging;
    const shelf = new SetupShelf(context, ruleset, color);
    const keep = (): void => {
      this.kept = draft.setup;
    };
    const variant = variantItem(context, {
      chosen: ruleset,
      choose: (chosen) =>
        this.discard(() => {
          this.ruleset = strategoRuleset(chosen.variant, chosen.rules);
          this.arranging = this.start(undefined);
        }),
    });
    const items = [
      shelf.saveItem('Save Set-up...', () => draft.setup, keep),
      shelf.loadItem(draft, undefined, keep),
      ...group(arrangingItems(draft, undefined)),
      ...group([variant, { label: 'Quit', command: 'quit', run: () => this.discard(this.leave) }]),
    ];
    return [
      { title: 'Setup', items },
      { title: 'View', items: [ranksItem(context.choices), ...context.announcer.menuItems()] },
      helpMenu(context, () => ruleset.preview(color, draft.setup)),
    ];
  }

  private get unsaved(): boolean {
    return this.arranging.draft.setup !== this.kept;
  }

  private discard(then: () => void): void {
    if (this.unsaved) this.context.shell.open(new Question('This set-up is not saved. Discard it?', then));
    else then();
  }

  private start(setup: Setup | undefined): Arranging {
    const draft = new Draft(this.ruleset.variant, this.color);
    draft.setup = setup ?? draft.setup;
    this.kept = draft.setup;
    return new Arranging(this.context, draft, {
      ruleset: () => this.ruleset,
      finish: { id: 'save', label: 'Save' },
      closed: () => undefined,
    });
  }
}
