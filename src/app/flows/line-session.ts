import { opposite } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { chatFrom } from '../../base/name.js';
import type { Call } from '../../call/call.js';
import { Monitor } from '../../call/monitor.js';
import { HUMAN } from '../../game-log/entry.js';
import type { OpenedLine } from '../../lines/open.js';
import type { Whereabouts } from '../../match/conversation.js';
import { SHARED_GAME } from '../../match/wording.js';
import { locate } from '../../store/folders.js';
import { type LineKind, wasInterrupted } from '../../store/saved-games.js';
import type { MessageLog } from '../../ui/board/feeds.js';
import { GameScreen } from '../../ui/board/game-screen.js';
import type { OwnContext } from '../../ui/context.js';
import { report } from '../../ui/menus/line.js';
import { TerminalScreen } from '../../ui/terminal/terminal-screen.js';
import { type Connection, makeConnection } from '../connection.js';
import { type OpenGame, openGame } from '../open-game.js';
import type { GameChoice, Plan } from '../plan.js';
import { kindOfLine, pausingHost } from '../players.js';
import { passwordAsker, showCallNews } from './call-news.js';
import type { Flow } from './flow.js';
import { SessionMenus } from './session-menus.js';

/** One open line on screen. Switches between its terminal and the games played over it. */
export class LineSession {
  readonly context: OwnContext;
  readonly plan: Plan;
  readonly connection: Connection;
  readonly call: Call;
  readonly lineKind: LineKind;
  readonly terminal: TerminalScreen;
  game: (OpenGame & { readonly screen: GameScreen }) | undefined;
  private readonly menus = new SessionMenus(this);
  /** The last game's messages, whose chat the next game goes on with. */
  private messages: MessageLog | undefined;
  /** Worked out when it is first needed, since that takes reading the records. */
  private interrupted: boolean | undefined;

  constructor(
    readonly flow: Flow,
    line: OpenedLine,
  ) {
    const { context, plan } = flow;
    const { log } = plan.options;
    this.context = context;
    this.plan = plan;
    this.connection = makeConnection(plan, line, { askPassword: passwordAsker(this) });
    this.call = this.connection.call;
    this.lineKind = kindOfLine(this.call.choice);
    const monitor = new Monitor(this.call, context.choices, log && locate(log, plan.folders));
    this.terminal = new TerminalScreen(context, this.call, monitor, this.menus);
    this.leaveGame();
    showCallNews(this);
  }

  get showsTerminal(): boolean {
    return this.context.tui.isShowing(this.terminal);
  }

  /** True if the opponent is waiting to resume, or if none is waiting and our last game here is unfinished. */
  get shouldResume(): boolean {
    this.interrupted ??= wasInterrupted(this.plan.folders, this.lineKind);
    return !this.game && (this.terminal.waitingPeer?.resuming ?? this.interrupted);
  }

  /** Goes to `game`, if there is one. That waits until any call has connected, and for any login. */
  async begin(game: GameChoice | undefined): Promise<void> {
    const first = this.call.start({ resuming: game?.path !== undefined });
    if (first) await report(this.context.tui, first);
    await this.call.ready;
    if (game && !this.game) this.startOrWarn(game);
  }

  startGame(choice: GameChoice): void {
    this.call.stopScript();
    this.leaveGame();
    const game = openGame(
      this.plan,
      this.connection,
      choice,
      pausingHost(this.plan, (reason) => screen.log.add(reason, 'warning')),
    );
    const screen: GameScreen = new GameScreen(this.context, game.controls, this.menus.venueOf(game));
    const earlier = (choice.path && this.flow.messages.get(choice.path)) || this.messages;
    if (earlier) screen.log.continueFrom(earlier);
    this.messages = screen.log;
    this.game = { ...game, screen };
    this.watchConversation(game);
    this.terminal.setInGame(true);
    this.showBoard();
  }

  /** The next game starts from the rules of this one. */
  leaveGame(): void {
    if (this.game) {
      const { ruleset, clock, color, view } = this.game.controls.state;
      this.plan.ruleset = ruleset;
      if (view || color === 'red') this.plan.clock = clock;
      this.game.leave();
      this.flow.messages.set(this.game.seat.record.path, this.game.screen.log);
    }
    this.game = undefined;
    this.interrupted = undefined;
    this.terminal.setInGame(false);
    this.context.tui.show(this.terminal);
  }

  showBoard(): void {
    this.call.releaseKeyboard();
    this.game?.seat.command({ type: 'whereabouts', whereabouts: 'board' });
    this.context.tui.show(this.game?.screen);
  }

  /** The game's packets go on flowing until the player types there. */
  showTerminal(): void {
    this.game?.seat.command({ type: 'whereabouts', whereabouts: 'terminal' });
    this.context.tui.show(this.terminal);
  }

  /** Gives the line to the keyboard. A game that is not over sends nothing until the player comes back. */
  exitToTerminal(): void {
    const { call, context, terminal } = this;
    context.tui.show(terminal);
    this.announce('terminal', () => this.showsTerminal && call.takeKeyboard());
    if (this.game?.seat.state.phase !== 'over') return;
    call.takeKeyboard();
    this.leaveGame();
  }

  /** Tells the opponent where the player is going, and then runs `then`. */
  announce(whereabouts: Whereabouts, then: () => void): void {
    const { game } = this;
    if (game) game.seat.announce(whereabouts, () => this.game === game && then());
    else then();
  }

  async closeLine(next = (): void => void this.flow.showStartScreen()): Promise<void> {
    this.leaveGame();
    await this.connection.close();
    this.plan.leaveLine();
    next();
  }

  /** After a game on a real line this is an offer, or accepts one. The computer always accepts. */
  playAgain({ seat, opponent }: OpenGame): void {
    const { color, ending } = seat.state;
    if (ending && opponent === undefined && this.game) seat.command({ type: 'rematch' });
    else this.startGame({ color: ending && opponent !== HUMAN ? opposite(color) : color });
  }

  private startOrWarn(game: GameChoice): void {
    const started = attempt(() => this.startGame(game));
    if (!started.ok) this.context.tui.warn(started.reason);
  }

  private watchConversation({ seat }: OpenGame): void {
    const { tui } = this.context;
    seat.listen({
      notice: (notice) => {
        if (notice.type === 'chat' && this.showsTerminal)
          tui.inform(chatFrom(seat.state, opposite(seat.state.color), notice.text));
      },
      change: () => {
        const { rematchAs, sharedGame } = seat.state;
        if (rematchAs) this.startOrWarn({ color: rematchAs, anyColor: true });
        if (!sharedGame) return;
        this.startOrWarn(sharedGame);
        this.game?.screen.log.add(SHARED_GAME, 'accent');
      },
    });
  }
}
