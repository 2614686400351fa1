import { attempt } from '../../base/failure.js';
import { capitalized } from '../../base/text.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import { FollowedGame } from '../../lobby/client/followed-game.js';
import { LobbySeat, Spectator } from '../../lobby/client/lobby-seat.js';
import type { Report, ReportOf } from '../../lobby/protocol/reports.js';
import { describeFinish, describeNewRating, describeResult, describeSides } from '../../lobby/wording.js';
import type { BoardScreen } from '../../ui/board/board-screen.js';
import { ReplayScreen } from '../../ui/board/replay-screen.js';
import type { Context } from '../../ui/context.js';
import { LobbyActions } from '../../ui/lobby/actions.js';
import type { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { lobbyGameScreen, WatchScreen } from '../../ui/lobby/game-screens.js';
import { LobbyScreen } from '../../ui/lobby/lobby-screen.js';
import { Notifications, topicOf } from '../../ui/lobby/notifications.js';
import { Rematch } from '../../ui/lobby/rematch.js';
import { saveGame } from './save-game.js';

/** One login, from the welcome on. It decides which screen is up, and where the server's news goes. */
export class LobbySession {
  private readonly lobby: LobbyScreen;
  private readonly actions: LobbyActions;
  private readonly notifications: Notifications;
  /** The board that is showing in place of the lobby. */
  private board: BoardScreen | undefined;
  /** What keeps that board up to date, unless it is a replay. */
  private follower: Spectator | undefined;
  private askedForDefaults = false;

  constructor(
    private readonly context: Context,
    readonly client: LobbyClient,
    private readonly form: ConditionsForm,
    quit: () => void,
  ) {
    this.actions = new LobbyActions(context.tui, client, form, () => this.leaveBoard(), quit);
    this.lobby = new LobbyScreen(this.actions);
    this.notifications = new Notifications(client, (challenge) => this.actions.rematch?.matches(challenge));
    client.listen({ report: (report) => this.receive(report), status: () => context.tui.redraw() });
  }

  private receive(report: Report): void {
    const { tui, audio } = this.context;
    const shown = report.type === 'game' ? attempt(() => this.showGame(report)) : undefined;
    if (shown?.ok === false) tui.warn(shown.reason);
    if (report.type === 'lobby' && !this.board) this.showLobby();
    if (report.type === 'lobby') this.askedForDefaults ||= this.client.send({ type: 'defaults' }).ok;
    if (report.type === 'defaults') this.form.startFrom(report);
    // During a game, the seat reports refusals.
    const playing = this.follower?.game.latest.seat && !this.follower.game.ending;
    if (report.type === 'refused' && !playing) tui.warn(report.reason);

    if (report.type === 'challenge-ended')
      for (const screen of [this.lobby, this.board]) screen?.log.remove(topicOf(report.challenge));
    const news = this.notifications.describe(report);
    // A game's own screen shows the opponent's words already.
    const board = report.type === 'chat' && this.follower instanceof LobbySeat ? undefined : this.board;
    if (news) for (const screen of [this.lobby, board]) screen?.log.add(news.text, news.tone, news.topic);
    if (news?.rings) audio.bell();
    tui.redraw();
  }

  private showGame(report: ReportOf<'game'>): void {
    const { context, client, actions } = this;
    const { fixture } = report;
    if (fixture.id === this.follower?.game.latest.fixture.id) return;
    if (fixture.outcome) {
      const title = `Game ${fixture.id}, ${describeSides(fixture)}: ${describeResult(fixture)}`;
      const replay = new FollowedGame(report).replay(title);
      if (replay) this.showBoard(new ReplayScreen(context, replay, actions.toLobby));
      else context.tui.warn('That game ended before it began.');
    } else if (report.seat) {
      this.play(new LobbySeat(client, report));
    } else {
      const spectator = new Spectator(client, report);
      this.showBoard(new WatchScreen(context, spectator, actions), spectator);
    }
  }

  private play(seat: LobbySeat): void {
    const screen = lobbyGameScreen(this.context, seat, this.actions);
    this.showBoard(screen, seat);
    this.context.audio.bell();
    const stop = seat.listen({
      change: () => {
        if (!seat.state.ending) return;
        stop();
        this.actions.rematch = new Rematch(this.client, seat.game.latest, seat.you);
        // A game that was called off leaves no board to look at.
        if (!seat.state.view) this.leaveBoard();
        const rating = describeNewRating(seat.game.latest.fixture, seat.you);
        if (rating) screen.log.add(`Your Elo is now ${rating}.`, 'good');
        const { folders } = this.context;
        const saved = folders && saveGame(this.client.server, seat, 'you', folders);
        if (saved?.ok === false) screen.log.add(saved.reason, 'warning');
      },
    });
  }

  private showBoard(board: BoardScreen, follower?: Spectator): void {
    this.follower?.close();
    this.board = board;
    this.follower = follower;
    this.context.tui.show(board);
  }

  private leaveBoard(): void {
    const game = this.follower?.game;
    this.follower?.close();
    if (game?.ending) this.lobby.inform(`${capitalized(describeFinish(game.latest.fixture))}.`);
    else if (game) this.client.send({ type: 'unwatch' });
    this.board = undefined;
    this.follower = undefined;
    this.showLobby();
  }

  private showLobby(): void {
    const { tui } = this.context;
    if (!tui.isShowing(this.lobby)) tui.show(this.lobby);
    this.lobby.refresh();
  }
}
