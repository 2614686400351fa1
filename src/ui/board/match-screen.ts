import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { Ruleset, Setup, View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import { type Move, makeSquare } from '../../games/grid.js';
import type { Command } from '../../match/match.js';
import type { SeatControls } from '../../seats/seat.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import type { Button } from '../widgets/buttons.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import type { Activity } from './activity.js';
import { type BoardContent, BoardScene } from './board-scene.js';
import { Conversation } from './conversation.js';
import { endingItems, peerItems } from './game-menu.js';
import { helpMenu } from './help-menu.js';
import { matchHeading } from './match-status.js';
import { MessageLog } from './message-log.js';
import { MoveList } from './move-list.js';
import { Narrator } from './narrator.js';
import type { Feed } from './panel.js';
import { Playing } from './playing.js';
import type { Presenter, SetupStage, Showing } from './presenter.js';

/** What differs between a game over a line and one in the lobby. */
export interface MatchHost {
  status(theme: Theme): Status;
  /** The end of the Game menu: ways to another game, and out. `quit` is what Ctrl-C runs. */
  exits(): MenuItem[];
  /** A server keeps the rules and the line: there is nothing to choose, to ping or to prove. */
  readonly refereed?: boolean;
  /** A computer player has this seat, and the person at the keyboard looks on. */
  readonly watching?: boolean;
  /** Both players are at this keyboard, so the result is neither's own. */
  readonly shared?: boolean;
  /** In place of the colour, before the opponent's chat. */
  readonly opponentName?: string;
  /** Offered during play. Their ids are commands. */
  buttons?(): Button[];
  /** Offered when the game is over. Their ids are commands. */
  readonly parting: readonly Button[];
  menus(): Menu[];
  /** A set-up to start from, if one was asked for and fits. */
  plannedSetup?(ruleset: Ruleset<View>): Setup | undefined;
  /** A move to suggest. Absent where hints are not allowed. */
  suggest?(ruleset: Ruleset<View>, view: View): Promise<Move>;
}

/** All that starts afresh when Red chooses another variant. */
interface VariantParts {
  readonly variant: string;
  readonly presenter: Presenter<View>;
  readonly stage: SetupStage<View>;
  readonly playing: Playing;
  readonly moveList: MoveList;
}

/** One game against whoever is at the other end, from set-up to the reveal. */
export class MatchScreen implements BoardContent {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private readonly conversation: Conversation;
  private readonly narrator: Narrator;
  private parts: VariantParts;

  constructor(
    private readonly context: Context,
    private readonly seat: SeatControls<View>,
    private readonly host: MatchHost,
  ) {
    this.scene = new BoardScene(context.tui, this);
    this.conversation = new Conversation(context, seat, this.log, host.opponentName);
    this.narrator = new Narrator(context.audio, this.log, seat.state, !host.refereed);
    this.parts = this.makeParts();
    seat.listen({ notice: (notice) => this.conversation.hear(notice), change: () => this.follow() });
    this.follow();
  }

  activity(): Activity {
    return this.seat.state.view ? this.parts.playing : this.parts.stage;
  }

  firstSquare(): Square {
    return this.parts.stage.firstSquare;
  }

  feed(): Feed | undefined {
    const { moveList } = this.parts;
    return moveList.wanted ? moveList : undefined;
  }

  chat(text: string): string | undefined {
    return this.conversation.say(text);
  }

  heading(theme: Theme): Span[] {
    return matchHeading(theme, this.seat.state, this.showing().you);
  }

  status(theme: Theme): Status {
    return this.host.status(theme);
  }

  menus(): Menu[] {
    const { context, conversation, host } = this;
    const { presenter, stage } = this.parts;
    const { state } = this.seat;
    const done = {
      label: 'Done Setting Up',
      command: 'done',
      unavailable: this.closed(),
      run: () => conversation.order({ type: 'ready', setup: stage.setup }),
    };
    const order = (command: Command<View>): void => conversation.order(command);
    const game = [
      ...endingItems(state, order),
      ...(host.refereed ? [] : peerItems(context, presenter, state, order)),
    ];
    return [
      {
        title: 'Setup',
        items: [done, ...group(stage.menuItems(state.phase === 'play' ? state.view : undefined))],
      },
      conversation.menu(!host.refereed),
      { title: 'Game', items: [...this.hintItems(), ...game, ...group(host.exits())] },
      ...host.menus(),
      this.viewMenu(),
      helpMenu(context.tui, presenter, () => this.showing().view),
    ];
  }

  private showing(): Showing<View> {
    const { view, ruleset, color, phase } = this.seat.state;
    return {
      view: view ?? ruleset.preview(color, { pieces: [] }),
      you: this.host.watching || (this.host.shared && phase === 'over') ? undefined : color,
      live: phase !== 'over',
    };
  }

  private follow(): void {
    const { state } = this.seat;
    if (state.ruleset.terms.variant !== this.parts.variant) this.parts = this.makeParts();
    if (state.setup) this.parts.stage.setup = state.setup;
    this.narrator.follow(state, this.parts.presenter, this.showing());
    this.context.tui.redraw();
  }

  private makeParts(): VariantParts {
    const { seat } = this;
    const { ruleset, color } = seat.state;
    const presenter = presenterOf(this.context, ruleset.game);
    const showing = (): Showing<View> => this.showing();
    const stage = presenter.stage({
      ruleset: () => seat.state.ruleset,
      color,
      finish: { id: 'done', label: 'Done', run: () => this.context.tui.run('done') },
      closed: () => this.closed(),
    });
    stage.setup = this.host.plannedSetup?.(ruleset) ?? stage.setup;
    return {
      variant: ruleset.terms.variant,
      presenter,
      stage,
      playing: new Playing(presenter, seat, showing, () => this.buttons()),
      moveList: new MoveList(presenter, showing),
    };
  }

  private closed(): string | undefined {
    const { phase, color } = this.seat.state;
    if (phase === 'ready') return `You are set up. Waiting for ${COLOR_NAMES[opposite(color)]}.`;
    return phase === 'setup' ? undefined : 'The game has begun.';
  }

  private buttons(): Button[] {
    const { phase, revealed, drawOffer, color, ruleset } = this.seat.state;
    const offered = drawOffer === opposite(color) ? [{ id: 'draw', label: 'Accept Draw' }] : [];
    if (phase !== 'over') return [...offered, ...(this.host.buttons?.() ?? [])];
    const hidden = !this.host.refereed && ruleset.game.hasSecrets && !revealed[color];
    return [...(hidden ? [{ id: 'reveal', label: 'Reveal' }] : []), ...this.host.parting];
  }

  private hintItems(): MenuItem[] {
    const { mayMove, view, ruleset } = this.seat.state;
    const { suggest } = this.host;
    if (!suggest) return [];
    const hint = async (asked: View): Promise<void> => {
      const { from, to } = await suggest(ruleset, asked);
      if (this.seat.state.view?.plies !== asked.plies) return;
      this.parts.playing.select(from);
      this.scene.pointAt(to);
      const [source, target] = [from, to].map((square) => makeSquare(ruleset.grid, square));
      this.context.tui.inform(`Hint: ${source} to ${target}. Enter plays it.`);
    };
    const run = (): void =>
      void (view && hint(view).catch(() => this.context.tui.warn('There is no hint this time.')));
    return [
      {
        label: 'Hint',
        command: 'hint',
        key: 'f6',
        unavailable: mayMove ? undefined : 'A hint is for your turn in a game.',
        run,
      },
    ];
  }

  private viewMenu(): Menu {
    const own =
      this.parts.presenter.viewItems?.(
        () => this.showing(),
        () => this.scene.cursor,
      ) ?? [];
    const moves = this.parts.moveList.menuItem();
    return { title: 'View', items: [moves, ...own, ...group(this.context.audio.menuItems())] };
  }
}
