import { COLOR_NAMES, opposite } from '../../base/color.js';
import { saveKeepsake } from '../../lobby/client/save-game.js';
import type { GameStatus } from '../../lobby/protocol/shapes.js';
import {
  describeDuration,
  describeNewRating,
  describePerson,
  describeSettings,
} from '../../lobby/wording.js';
import type { LobbySeat } from '../../seats/lobby-seat.js';
import { MatchScreen } from '../board/match-screen.js';
import type { MessageLog } from '../board/message-log.js';
import type { Context } from '../context.js';
import type { Button } from '../widgets/buttons.js';
import { Question } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import { tableStatus } from './status.js';

/** The ways on from a board, which are the same for a player and a watcher. */
export interface Exits {
  toLobby(): void;
  quit(): void;
  /** For answering a challenge without going back first. */
  answerItems(): MenuItem[];
}

/** The usual board screen, with what a server adds to it: clocks, watchers, stopping and claiming. */
export class TableScreen {
  private readonly screen: MatchScreen;
  private readonly opponent: string;
  private last: GameStatus | undefined;
  private ended = false;

  constructor(
    private readonly context: Context,
    private readonly seat: LobbySeat,
    private readonly exits: Exits,
  ) {
    const { fixture, billing } = seat.game.latest;
    const rival = fixture.players[opposite(seat.color)];
    this.opponent = rival.name;
    this.screen = new MatchScreen(context, seat, {
      refereed: true,
      opponentName: rival.name,
      status: (theme) => tableStatus(theme, seat),
      exits: () => this.gameItems(),
      buttons: () => this.buttons(),
      parting: [{ id: 'lobby', label: 'Back to the Lobby' }],
      menus: () => this.menus(),
    });
    const terms = describeSettings(billing);
    this.log.add(`You are ${COLOR_NAMES[seat.color]} against ${describePerson(rival)}: ${terms}.`, 'accent');
    seat.listen({ change: () => this.follow() });
    this.follow();
  }

  get scene(): MatchScreen['scene'] {
    return this.screen.scene;
  }

  get log(): MessageLog {
    return this.screen.log;
  }

  private get stopOnOffer(): boolean {
    const { offer } = this.seat.game.latest.status;
    return offer?.proposal === 'stop' && offer.by !== this.seat.color;
  }

  private buttons(): Button[] {
    return [
      ...(this.stopOnOffer ? [{ id: 'stop', label: 'Agree to Stop' }] : []),
      ...(this.seat.game.graceMs === 0 ? [{ id: 'claim', label: 'Take the Win' }] : []),
    ];
  }

  private gameItems(): MenuItem[] {
    const { seat, exits } = this;
    const { ending, view } = seat.state;
    const over = ending && 'The game is over.';
    const order = (request: Parameters<LobbySeat['order']>[0]) => (): void => {
      const refusal = seat.order(request);
      if (refusal) this.context.tui.warn(refusal);
    };
    const stop = view
      ? { label: this.stopOnOffer ? 'Agree to Stop' : 'Offer to Stop' }
      : {
          label: 'Call It Off',
          confirm: 'Call the game off? It will not count.',
        };
    const present = seat.game.graceMs === undefined ? `${this.opponent} is still here.` : undefined;
    return [
      { ...stop, command: 'stop', unavailable: over, run: order({ type: 'offer', proposal: 'stop' }) },
      {
        label: 'Take the Win',
        command: 'claim',
        unavailable: over ?? present,
        run: order({ type: 'claim' }),
      },
      ...group([
        {
          label: 'Back to the Lobby',
          command: 'lobby',
          unavailable: ending ? undefined : 'Finish the game first, or /stop or /concede it.',
          run: exits.toLobby,
        },
      ]),
      { label: 'Quit', command: 'quit', run: ending ? exits.quit : () => this.confirmQuit() },
    ];
  }

  private confirmQuit(): void {
    const text = `Leave? The game waits for your next login, but your clock runs, and ${this.opponent} may soon take the win.`;
    this.context.tui.open(new Question(text, this.exits.quit));
  }

  private menus(): Menu[] {
    return this.ended ? [{ title: 'Play', items: this.exits.answerItems() }] : [];
  }

  private follow(): void {
    const { seat, log, opponent, last } = this;
    const { status, fixture } = seat.game.latest;
    this.last = status;
    if (fixture.outcome && !this.ended) this.conclude();
    if (this.ended) return;
    if (status.offer?.proposal === 'stop' && JSON.stringify(status.offer) !== JSON.stringify(last?.offer)) {
      const text = this.stopOnOffer
        ? `${opponent} offers to stop, with no result: /stop agrees.`
        : 'You offer to stop.';
      log.add(text, 'accent');
    }
    if (status.graceMs !== undefined && last?.graceMs === undefined) {
      const grace = describeDuration(status.graceMs);
      log.add(
        `Wait as long as you like. After ${grace} you may take the win instead: /claim.`,
        'warning',
        'grace',
      );
    }
  }

  private conclude(): void {
    this.ended = true;
    // A game that was called off leaves no board to look at.
    if (!this.seat.state.view) this.exits.toLobby();
    const rating = describeNewRating(this.seat.game.latest.fixture, this.seat.color);
    if (rating) this.log.add(`Your Elo is now ${rating}.`, 'good');
    const saved = saveKeepsake(this.seat, 'you', this.context.folders);
    if (!saved.ok) this.log.add(saved.reason, 'warning');
  }
}
