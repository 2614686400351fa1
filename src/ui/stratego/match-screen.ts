import { COLOR_NAMES, opposite } from '../../games/color.js';
import type { Ruleset, Setup } from '../../games/game.js';
import { parseSquare } from '../../games/grid.js';
import { savedBoard } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Activity } from '../board/activity.js';
import { type BoardContent, BoardScene } from '../board/board-scene.js';
import { Conversation } from '../board/conversation.js';
import { linkStatus, matchHeading } from '../board/match-status.js';
import { MessageLog } from '../board/message-log.js';
import type { Feed } from '../board/panel.js';
import type { Context } from '../context.js';
import { lineMenu } from '../line-menu.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import type { ConnectionPort, SeatPort } from '../ports.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { Arranging } from './arranging.js';
import { Draft } from './draft.js';
import { gameItems } from './game-menu.js';
import { helpMenu } from './help.js';
import { MoveList } from './move-list.js';
import { Narrator } from './narrator.js';
import { Playing } from './playing.js';
import { arrangingItems, SetupShelf } from './setup-menu.js';
import { aidsItem, ranksItem } from './view-menu.js';

export interface MatchHost {
  /** The end of the Game menu: ways to another game, and out. */
  exits(): MenuItem[];
  showTerminal(): void;
  /** A set-up to start from, if one was asked for and fits. */
  plannedSetup(ruleset: Ruleset<StrategoView>): Setup | undefined;
}

/** A game of Stratego against whoever is at the other end, from set-up to the reveal. */
export class MatchScreen implements BoardContent {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private readonly conversation: Conversation<StrategoView>;
  private readonly playing: Playing;
  private arranging: Arranging;
  private moveList: MoveList | undefined;

  constructor(
    private readonly context: Context,
    private readonly seat: SeatPort<StrategoView>,
    private readonly connection: ConnectionPort,
    private readonly host: MatchHost,
  ) {
    this.scene = new BoardScene(context.shell, this);
    this.conversation = new Conversation(context, seat, this.log);
    this.playing = new Playing(context, seat, () => this.view());
    this.arranging = this.startArranging();

    const narrator = new Narrator(context, this.log, seat.state);
    let { variant } = seat.state.ruleset.terms;
    seat.listen({
      notice: (notice) => this.conversation.hear(notice),
      change: () => {
        const { state } = seat;
        if (state.ruleset.terms.variant !== variant) this.arranging = this.startArranging();
        variant = state.ruleset.terms.variant;
        if (state.setup) this.arranging.draft.setup = state.setup;
        narrator.follow(state);
        context.shell.redraw();
      },
    });
  }

  activity(): Activity {
    return this.seat.state.view ? this.playing : this.arranging;
  }

  feed(): Feed | undefined {
    return this.moveList;
  }

  chat(text: string): string | undefined {
    return this.conversation.say(text);
  }

  heading(theme: Theme): Span[] {
    return matchHeading(theme, this.seat.state);
  }

  status(theme: Theme): Status {
    return linkStatus(theme, this.connection, this.seat.state.link);
  }

  menus(): Menu[] {
    const { context, conversation } = this;
    const view = (): StrategoView => this.view();
    const game = gameItems(context, this.seat.state, view, (command) => conversation.order(command));
    return [
      this.setupMenu(),
      conversation.menu(),
      { title: 'Game', items: [...game, ...group(this.host.exits())] },
      lineMenu(context, this.connection),
      this.viewMenu(),
      helpMenu(context, view),
    ];
  }

  private view(): StrategoView {
    const { view, ruleset, color } = this.seat.state;
    return view ?? ruleset.preview(color, { pieces: [] });
  }

  private closed(): string | undefined {
    const { phase, color } = this.seat.state;
    if (phase === 'ready') return `You are set up. Waiting for ${COLOR_NAMES[opposite(color)]}.`;
    return phase === 'setup' ? undefined : 'The game has begun.';
  }

  private startArranging(): Arranging {
    const { color, setup, ruleset } = this.seat.state;
    const draft = new Draft(this.view().variant, color);
    draft.setup = setup ?? this.host.plannedSetup(ruleset) ?? draft.setup;
    return new Arranging(this.context, draft, {
      ruleset: () => this.seat.state.ruleset,
      finish: { id: 'done', label: 'Done' },
      closed: () => this.closed(),
    });
  }

  private setupMenu(): Menu {
    const { ruleset, color, phase } = this.seat.state;
    const { draft } = this.arranging;
    const closed = this.closed();
    const shelf = new SetupShelf(this.context, ruleset, color);
    const done = (): void => this.conversation.order({ type: 'ready', setup: draft.setup });
    const save =
      phase === 'play'
        ? shelf.saveItem('Save the Board...', () => savedBoard(this.view()))
        : shelf.saveItem('Save Set-up...', () => draft.setup);
    return {
      title: 'Setup',
      items: [
        { label: 'Done Setting Up', command: 'done', unavailable: closed, run: done },
        ...group(arrangingItems(draft, closed)),
        ...group([shelf.loadItem(draft, closed), save]),
      ],
    };
  }

  private viewMenu(): Menu {
    const { choices, announcer } = this.context;
    const { view } = this.seat.state;
    const toggleMoves = (): void => {
      const source = () => ({ view: this.seat.state.view, ranks: this.playing.ranks });
      this.moveList = this.moveList ? undefined : new MoveList(source);
    };
    return {
      title: 'View',
      items: [
        { label: 'Show the Terminal', command: 'terminal', key: 'f2', run: () => this.host.showTerminal() },
        { label: 'Move List', command: 'moves', key: 'f3', checked: !!this.moveList, run: toggleMoves },
        {
          label: 'Pencil a Guess...',
          command: 'guess',
          key: 'f5',
          unavailable: view ? undefined : 'The game has not begun.',
          run: (argument) => this.guess(argument.split(/\s+/)),
        },
        ...group([aidsItem(choices), ranksItem(choices), ...announcer.menuItems()]),
      ],
    };
  }

  /** `/guess e7 3`; the square defaults to the cursor's, and the rank to a question. */
  private guess([first = '', ...rest]: string[]): void {
    const named = parseSquare(this.view().variant, first);
    const rank = (named === undefined ? [first, ...rest] : rest).join(' ');
    const refusal = this.playing.pencil(named ?? this.scene.cursor, rank);
    if (refusal) this.scene.warn(refusal);
  }
}
