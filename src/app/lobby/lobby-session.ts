import { attempt } from '../../base/failure.js';
import { capitalized } from '../../base/text.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import { FollowedGame } from '../../lobby/client/followed-game.js';
import { Spectator } from '../../lobby/client/spectator.js';
import type { Report, ReportOf } from '../../lobby/protocol/reports.js';
import { describeFinish, describeResult, describeSides } from '../../lobby/wording.js';
import { LobbySeat } from '../../seats/lobby-seat.js';
import { MessageLog } from '../../ui/board/message-log.js';
import { ReplayScreen } from '../../ui/board/replay-screen.js';
import type { Component } from '../../ui/component.js';
import type { Context } from '../../ui/context.js';
import { Errands } from '../../ui/lobby/actions.js';
import type { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { hallPage } from '../../ui/lobby/hall-page.js';
import { LOBBY_HELP } from '../../ui/lobby/help.js';
import { historyPage, noticesPage, standingsPage } from '../../ui/lobby/list-pages.js';
import { LobbyScene } from '../../ui/lobby/lobby-scene.js';
import { Crier } from '../../ui/lobby/notifications.js';
import type { Page } from '../../ui/lobby/page.js';
import { type Exits, TableScreen } from '../../ui/lobby/table-screen.js';
import { TournamentsPage } from '../../ui/lobby/tournaments-page.js';
import { WatchScreen } from '../../ui/lobby/watch-screen.js';
import { Pager } from '../../ui/widgets/dialogs.js';
import { group, type Menu } from '../../ui/widgets/menu.js';

/** How often a board is redrawn for the sake of its clocks. */
const TICK_MS = 250;

/** A board in front of the lobby. A replay follows no game. */
interface Front {
  readonly scene: Component;
  readonly log: MessageLog;
  readonly spectator?: Spectator;
}

/** One login, from the welcome on: which screen is up, and where the server's news goes. */
export class Stay {
  private readonly log = new MessageLog();
  private readonly errands: Errands;
  private readonly pages: readonly [Page, ...Page[]];
  private readonly lobby: LobbyScene;
  private readonly crier: Crier;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS);
  private front: Front | undefined;

  constructor(
    private readonly context: Context,
    private readonly client: LobbyClient,
    form: ConditionsForm,
    private readonly quit: () => void,
  ) {
    const { tui } = context;
    const errands = new Errands(tui, client, form);
    const history = historyPage(client, errands);
    const showGamesOf = (name: string): void => {
      history.narrow(name);
      this.lobby.turnTo(history);
    };
    this.errands = errands;
    this.crier = new Crier(client);
    this.pages = [
      hallPage(client, errands),
      standingsPage(client, showGamesOf),
      history,
      noticesPage(tui, client, errands),
      new TournamentsPage(tui, client, errands),
    ];
    this.lobby = new LobbyScene(tui, client, this.log, this.pages, () => this.menus());
    client.listen({ report: (report) => this.receive(report), status: () => tui.redraw() });
  }

  close(): void {
    clearInterval(this.ticker);
    this.client.close();
  }

  private receive(report: Report): void {
    const { tui, audio } = this.context;
    const { page } = this.lobby;
    for (const each of this.pages) each.take?.(report);
    const shown = report.type === 'game' ? attempt(() => this.showGame(report)) : undefined;
    if (shown?.ok === false) tui.warn(shown.reason);
    if (report.type === 'lobby' && !this.front) this.showLobby();
    if (report.type === 'changes' && report.stale.some((topic) => topic === page.topic)) page.refresh?.();
    // A seat hears of its own refusals.
    if (report.type === 'refused' && !this.playing) tui.warn(report.reason);

    const news = this.crier.newsIn(report);
    if (news) for (const log of [this.log, this.front?.log]) log?.add(news.text, news.tone, news.topic);
    if (news?.rings) audio.bell();
    tui.redraw();
  }

  private get playing(): boolean {
    const spectator = this.front?.spectator;
    return spectator instanceof LobbySeat && !spectator.game.ending;
  }

  private showGame(report: ReportOf<'game'>): void {
    const { context, client } = this;
    const { fixture, seat } = report;
    if (fixture.id === this.front?.spectator?.game.latest.fixture.id) return;
    const exits: Exits = {
      toLobby: () => this.leaveBoard(),
      quit: this.quit,
      answerItems: () => this.errands.answerItems(),
    };
    if (fixture.outcome) {
      const title = `Game ${fixture.id}, ${describeSides(fixture)}: ${describeResult(fixture)}`;
      const replay = new FollowedGame(report).replay(title);
      if (replay) this.bringUp(new ReplayScreen(context, replay, exits.toLobby));
      else context.tui.warn('That game ended before it began.');
    } else if (seat) {
      const spectator = new LobbySeat(client, report);
      this.bringUp(new TableScreen(context, spectator, exits), spectator);
      context.audio.bell();
    } else {
      const spectator = new Spectator(client, report);
      this.bringUp(new WatchScreen(context, spectator, exits), spectator);
    }
  }

  private bringUp({ scene, log }: Omit<Front, 'spectator'>, spectator?: Spectator): void {
    this.front?.spectator?.close();
    this.front = { scene, log, spectator };
    this.context.tui.show(scene);
  }

  private leaveBoard(): void {
    const { spectator } = this.front ?? {};
    spectator?.close();
    if (spectator?.game.ending)
      this.log.add(`${capitalized(describeFinish(spectator.game.latest.fixture))}.`);
    else if (spectator) this.client.send({ type: 'unwatch' });
    this.front = undefined;
    this.showLobby();
  }

  private showLobby(): void {
    const { tui } = this.context;
    if (!tui.isShowing(this.lobby)) tui.show(this.lobby);
    this.lobby.page.refresh?.();
  }

  private tick(): void {
    const game = this.front?.spectator?.game;
    if (game && !game.ending && (game.latest.billing.clock || game.graceMs !== undefined))
      this.context.tui.redraw();
  }

  private menus(): Menu[] {
    const { errands } = this;
    const pages = this.pages.map((page) => ({
      label: page.title,
      command: page.title.toLowerCase(),
      run: () => this.lobby.turnTo(page),
    }));
    const logOut = (everywhere: boolean) => (): void => errands.send({ type: 'logout', everywhere });
    const ways = [
      { label: 'Log Out', command: 'logout', run: logOut(false) },
      { label: 'Log Out Everywhere', command: 'logout-all', run: logOut(true) },
      { label: 'Leave the Lobby', command: 'quit', run: this.quit },
    ];
    const play = [
      { label: 'Challenge...', command: 'challenge', run: (name: string) => errands.challenge(name) },
      { label: 'Watch...', command: 'watch', run: (game: string) => errands.watch(game) },
      ...group(errands.answerItems()),
      ...group([
        { label: 'Put Up a Notice...', command: 'post', run: (text: string) => errands.post(text) },
        {
          label: 'Organise a Tournament...',
          command: 'organise',
          run: (name: string) => errands.organise(name),
        },
      ]),
    ];
    const help = (): void => this.context.tui.open(new Pager('The Lobby', LOBBY_HELP));
    return [
      { title: 'Lobby', items: [...pages, ...group(ways)] },
      { title: 'Play', items: play },
      { title: 'Help', items: [{ label: 'The Lobby', command: 'help', key: 'f1', run: help }] },
    ];
  }
}
