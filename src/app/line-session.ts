import { basename } from 'node:path';
import { COLOR_NAMES, COLORS, type Color, opposite } from '../base/color.js';
import { attempt } from '../base/failure.js';
import type { Result } from '../base/result.js';
import { counted } from '../base/text.js';
import { isAssisted } from '../game-log/branch.js';
import { HUMAN } from '../game-log/entry.js';
import { PeerDetector } from '../link/peer-detector.js';
import type { Whereabouts } from '../match/conversation.js';
import { isProgram } from '../players/create-player.js';
import type { Folders } from '../store/folders.js';
import { GuessFile } from '../store/guesses.js';
import { portOptionsIn } from '../store/prefs.js';
import { isPracticeGame } from '../store/records.js';
import { listGames } from '../store/saved-games.js';
import type { MessageLog } from '../ui/board/feeds.js';
import { GameScreen } from '../ui/board/game-screen.js';
import type { Branch } from '../ui/board/replay-screen.js';
import type { Context } from '../ui/context.js';
import { lineAlert, lineMenu, report } from '../ui/line-menu.js';
import { type GameChoice, nextGameMenu } from '../ui/next-game.js';
import { passwordAsker, saveCallItem } from '../ui/phone-book.js';
import { offerRescue, resumeItem } from '../ui/saved-games.js';
import { PlainText } from '../ui/terminal/plain-text.js';
import { TerminalScene } from '../ui/terminal/terminal-scene.js';
import type { Button } from '../ui/widgets/buttons.js';
import { Question } from '../ui/widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../ui/widgets/menu.js';
import { takeBack } from './branch.js';
import type { Connection } from './connection.js';
import { loadReplay } from './load-replay.js';
import { type LoginResult, LoginScript } from './login-script.js';
import { type OpenGame, openGame } from './open-game.js';
import type { Plan } from './plan.js';
import { suggest } from './players.js';
import { keepReconnecting } from './reconnect.js';

/** Long enough to see a computer's move as a move of its own. A shorter --think shortens it. */
const PAUSE_MS = 300;
/** Text that has no end of line is shown after this much silence. */
const UNFINISHED_TEXT_MS = 3000;
const HOT_SEAT = { label: 'Two players at this keyboard' };

export interface SessionExits {
  toStartScreen(): void;
  /** Opens the practice line for it. */
  playOn(branch: Branch): void;
  quit(): void;
}

/** One open line on screen. Switches between its terminal and the games played over it. */
export class LineSession {
  private readonly terminal: TerminalScene;
  private readonly login: LoginScript;
  private game: (OpenGame & { readonly screen: GameScreen }) | undefined;
  /** The last game's messages, whose chat the next game goes on with. */
  private messages: MessageLog | undefined;
  /** Worked out when it is first needed, since that takes reading the records. */
  private interrupted: boolean | undefined;

  constructor(
    private readonly context: Context,
    private readonly plan: Plan,
    private readonly connection: Connection,
    private readonly exits: SessionExits,
  ) {
    this.terminal = new TerminalScene(context, connection, plan.options, {
      menus: () => this.terminalMenus(),
      buttons: () => this.terminalButtons(),
      welcome: () =>
        this.shouldResume ? 'You have an unfinished game. Ctrl-T, then Enter, resumes it.' : undefined,
      lineItems: () => this.phoneBookItems(),
      typing: () => {
        connection.holdPackets(true);
        this.login.stop();
      },
    });
    this.leaveGame();
    const askPassword = passwordAsker(context.tui, plan.entry?.name ?? '');
    this.login = new LoginScript(plan, connection, this.terminal.monitor, {
      askPassword: (prompt) => {
        // The player should see who is asking.
        this.showTerminalForLogin();
        return askPassword(prompt);
      },
      waiting: (message) => context.tui.inform(message),
      ended: (result) => this.loginEnded(result),
    });
    this.watchModem();
    // The practice modem's welcome is for its terminal, and would only puzzle a player at the board.
    if (connection.kind !== 'practice') this.showPlainText();
    keepReconnecting(connection, {
      unattended: false,
      onAttempt: (outcome) => void report(context.tui, outcome),
    });
  }

  /** Goes to `game`, if there is one. That waits until any `call` has connected, and for any login. */
  async begin(game: GameChoice | undefined, call: Promise<Result<string>> | undefined): Promise<void> {
    const { tui } = this.context;
    if (call) {
      await report(tui, call);
      await this.connected();
    }
    if (!this.connection.modem.mayBeInCall) await this.login.succeeded;
    if (game && !this.game) this.startOrWarn(game);
  }

  private startOrWarn(game: GameChoice): void {
    const started = attempt(() => this.startGame(game));
    if (!started.ok) this.context.tui.warn(started.reason);
  }

  private connected(): Promise<void> {
    const { connection } = this;
    return new Promise((resolve) => {
      const change = (): void => {
        if (connection.modem.state !== 'online' && !connection.modem.mayBeInCall) return;
        stop();
        resolve();
      };
      const stop = connection.listen({ change });
      change();
    });
  }

  private loginEnded(result: LoginResult): void {
    const { tui } = this.context;
    if (result.ok) {
      if (this.game && tui.isShowing(this.terminal)) this.showBoard();
      tui.inform(this.game ? 'Logged in.' : 'Logged in. Agree on colours, then press Ctrl-T.');
    } else if (result.code === 'dropped') {
      tui.warn(result.reason);
    } else {
      this.showTerminalForLogin();
      tui.warn(`${result.reason} Go on by hand.`);
    }
  }

  /** Leaves any dialog over the terminal open, since a password may be half typed into it. */
  private showTerminalForLogin(): void {
    const { tui } = this.context;
    this.connection.holdPackets(true);
    if (!tui.isShowing(this.terminal)) tui.show(this.terminal);
  }

  /** Nothing that the player has typed is saved, since any of it may be a password. */
  private phoneBookItems(): MenuItem[] {
    const { choice: line, modem, via } = this.connection;
    if (line.type === 'practice') return [];
    const { options, settings, entry } = this.plan;
    const current = {
      ...portOptionsIn(line.type === 'serial' ? settings.prefs : options),
      ...modem.callOptions,
      ...(options.table && { table: options.table }),
      charset: this.terminal.monitor.charset,
      via,
    };
    return [saveCallItem(this.context, { name: '', line, options: current, script: entry?.script ?? [] })];
  }

  private watchModem(): void {
    const { connection, context } = this;
    let wasRinging = false;
    const change = (): void => {
      const { ringing } = connection.modem;
      if (ringing && !wasRinging) context.audio.bell();
      wasRinging = ringing;
      context.tui.redraw();
    };
    connection.listen({ change });
  }

  /** What arrives while the terminal is showing has been seen there. */
  private showPlainText(): void {
    const { tui, settings } = this.context;
    const plainText = new PlainText(settings.prefs.markers, (text) => {
      this.game?.screen.log.addWords('line', `[line] ${text}`, 'dim');
      tui.redraw();
    });
    const timer = setTimeout(() => plainText.flush(), UNFINISHED_TEXT_MS).unref();
    const show = (output: string): void => {
      if (tui.isShowing(this.terminal)) return;
      plainText.write(output);
      timer.refresh();
    };
    this.terminal.monitor.listen({ show });
  }

  private startGame(choice: GameChoice): void {
    const { context, plan, connection } = this;
    this.login.stop();
    this.leaveGame();
    const game = openGame(plan, connection, choice, {
      pauseMs: Math.min(PAUSE_MS, plan.options.think),
      onFailure: (reason) => screen.log.add(reason, 'warning'),
    });
    const { seat } = game;
    const { record } = seat;
    const { resumed } = record;
    const assisted = resumed !== undefined && isAssisted(resumed);
    const status = {
      get label() {
        return game.opponent === undefined ? connection.label : `against ${game.opponent}`;
      },
      get trouble() {
        const { loginPrompt } = connection;
        return lineAlert(connection) ?? (loginPrompt && `${loginPrompt} F2 shows it.`);
      },
    };
    const takeBackItem = () => this.takeBackItem(game, assisted);
    const screen: GameScreen = new GameScreen(context, game.controls, {
      connection: game.controls === seat ? status : HOT_SEAT,
      watching: plan.player !== undefined,
      exits: () => this.boardExits(game),
      nextButton: { id: 'again', label: 'Play Again' },
      menus: () => [this.boardLineMenu()],
      plannedSetup: (ruleset) => plan.setupFor(ruleset, seat.state.color),
      suggest: (ruleset, view) => suggest(plan, ruleset, view),
      get guesses() {
        return new GuessFile(plan.folders, basename(record.path));
      },
      get takeBack() {
        return takeBackItem();
      },
      footnote: assisted ? 'Assisted, so no clean win.' : undefined,
      replay: () => loadReplay(record.path, {}, plan.folders),
      playOn: (branch) => this.playOn(branch),
    });
    if (this.messages) screen.log.continueFrom(this.messages);
    this.messages = screen.log;
    this.game = { ...game, screen };
    this.watchConversation(game);
    this.terminal.setPeerDetector(undefined);
    this.showBoard();
  }

  private watchConversation({ seat }: OpenGame): void {
    const { tui } = this.context;
    seat.listen({
      notice: (notice) => {
        if (notice.type === 'chat' && tui.isShowing(this.terminal))
          tui.inform(`${COLOR_NAMES[opposite(seat.state.color)]}: ${notice.text}`);
      },
      change: () => {
        const { rematchAs } = seat.state;
        if (rematchAs) this.startOrWarn({ color: rematchAs, anyColor: true });
      },
    });
  }

  /** After a game on a real line this is an offer, or accepts one. The computer always accepts. */
  private playAgain({ seat, opponent }: OpenGame): void {
    const { color, ending } = seat.state;
    if (ending && opponent === undefined && this.game)
      seat.command({ type: 'whereabouts', whereabouts: 'rematch' });
    else this.startGame({ color: ending && opponent !== HUMAN ? opposite(color) : color });
  }

  /** Only the practice line has one, because both of its ends are this program's. */
  private takeBackItem({ seat, opponent }: OpenGame, assisted: boolean): MenuItem | undefined {
    if (opponent === undefined || this.plan.player !== undefined) return undefined;
    const { view, ending, color } = seat.state;
    const isOwn = (ply: { color: Color }): boolean => opponent === HUMAN || ply.color === color;
    const ply = view?.history.findLastIndex(isOwn) ?? -1;
    const unavailable = [
      ending && 'The game is over. The replay can play on from any move.',
      ply < 0 && 'There is no move to take back.',
      isProgram(opponent) && 'Another program cannot be told of a takeback.',
      seat.record.error,
    ].find((reason) => typeof reason === 'string');

    const undo = (): void => {
      const { game } = this;
      // The game may have ended while the question was open.
      if (!game || seat.state.ending) return;
      const { path } = seat.record;
      this.leaveGame();
      takeBack(path, ply, this.plan.folders);
      this.startGame({ color, path, against: opponent });
      this.game?.screen.continueFrom(game.screen);
    };
    const question = 'Take your move back? The game is then marked, and cannot count as a clean win.';
    const run =
      assisted || opponent === HUMAN ? undo : () => this.context.tui.open(new Question(question, undo));
    return { label: 'Take Back', command: 'takeback', key: 'f9', unavailable, run };
  }

  private playOn(branch: Branch): void {
    const go = (): void => this.whenSaved(() => void this.closeLine(() => this.exits.playOn(branch)));
    if (this.connection.kind === 'practice') go();
    else
      this.context.tui.open(
        new Question(`Close ${this.connection.label}, and play on against the computer?`, go),
      );
  }

  private get hasBegun(): boolean {
    return this.game?.seat.state.view !== undefined;
  }

  /** The opponent asks to resume, or says nothing while our last game on such a line is unfinished. */
  private get shouldResume(): boolean {
    this.interrupted ??= wasInterrupted(this.plan.folders, this.connection.kind === 'practice');
    return !this.game && (this.terminal.monitor.waitingPeer?.resuming ?? this.interrupted);
  }

  private resumeItem(): MenuItem {
    return resumeItem(this.context, (game) => this.leaveSetup(() => this.startGame(game)));
  }

  private leaveSetup(leave: () => void): void {
    if (this.game) this.game.screen.leaveSetup(leave);
    else leave();
  }

  private get isLive(): boolean {
    const phase = this.game?.seat.state.phase;
    return phase === 'play' || phase === 'ready';
  }

  private showBoard(): void {
    this.connection.holdPackets(false);
    this.game?.seat.command({ type: 'whereabouts', whereabouts: 'board' });
    this.context.tui.show(this.game?.screen);
  }

  /** The next game starts from the rules of this one. */
  private leaveGame(): void {
    const { settings, options } = this.plan;
    if (this.game) {
      const { ruleset, clock, color, view } = this.game.controls.state;
      this.plan.ruleset = ruleset;
      if (view || color === 'red') this.plan.clock = clock;
      this.game.leave();
    }
    this.game = undefined;
    this.interrupted = undefined;
    this.terminal.setPeerDetector(new PeerDetector(settings.prefs.markers, options.table ?? ''));
    this.context.tui.show(this.terminal);
  }

  /** A set-up or a game in progress waits, silent, for the player to come back. */
  private exitToTerminal(): void {
    const { connection, context, terminal } = this;
    const exit = (): void => {
      context.tui.show(terminal);
      this.announce('terminal', () => context.tui.isShowing(terminal) && connection.holdPackets(true));
      if (this.game?.seat.state.phase !== 'over') return;
      connection.holdPackets(true);
      this.leaveGame();
    };
    if (this.game?.seat.state.phase === 'over') this.whenSaved(exit);
    else exit();
  }

  private announce(whereabouts: Whereabouts, then: () => void): void {
    const { game } = this;
    if (game) game.seat.announce(whereabouts, () => this.game === game && then());
    else then();
  }

  /** Says goodbye first. Chat that is still waiting would be lost, so the player is asked. */
  private partingItem(label: string, command: string, leave: () => void): MenuItem {
    const part = (): void => this.announce('gone', leave);
    return this.leavingItem(label, command, () => {
      const waiting = this.connection.conversation.outbox.length;
      const question = `Leave with ${counted(waiting, 'message')} not delivered?`;
      if (waiting > 0) this.context.tui.open(new Question(question, part));
      else part();
    });
  }

  private async closeLine(next = this.exits.toStartScreen): Promise<void> {
    this.login.stop();
    this.leaveGame();
    await this.connection.close();
    this.plan.leaveLine();
    next();
  }

  private leavingItem(label: string, command: string, leave: () => void): MenuItem {
    const saved = this.game?.seat.state.phase === 'play' ? ' It is saved, and can be resumed.' : '';
    const ask = (): void => this.context.tui.open(new Question(`Leave the game unfinished?${saved}`, leave));
    return {
      label,
      command,
      run: () => this.whenSaved(leave, () => (this.isLive ? ask() : this.leaveSetup(leave))),
    };
  }

  /** Runs `next` if all of the game is on disk. Otherwise the player chooses what to do before `leave`. */
  private whenSaved(leave: () => void, next = leave): void {
    const record = this.game?.seat.record;
    const abandon = (): void => {
      this.leaveGame();
      leave();
    };
    if (record?.error && !record.append([]).ok) offerRescue(this.context.tui, record, abandon);
    else next();
  }

  private colorItems(verb: string, colors: readonly Color[]): MenuItem[] {
    return colors.map((color) =>
      this.leavingItem(`${verb} as ${COLOR_NAMES[color]}`, color, () => this.startGame({ color })),
    );
  }

  private boardLineMenu(): Menu {
    const { title, items } = lineMenu(this.context, this.connection, this.phoneBookItems());
    const run = (): void => {
      this.game?.seat.command({ type: 'whereabouts', whereabouts: 'terminal' });
      this.context.tui.show(this.terminal);
    };
    return {
      title,
      items: [{ label: 'Show the Terminal', command: 'terminal', key: 'f2', run }, ...group(items)],
    };
  }

  private boardExits(game: OpenGame): MenuItem[] {
    return [
      this.hasBegun ? this.leavingItem('Play Again', 'again', () => this.playAgain(game)) : this.resumeItem(),
      ...this.colorItems('Restart', COLORS),
      { label: 'Exit to Terminal', command: 'exit', run: () => this.exitToTerminal() },
      this.partingItem('Back to the Start Screen', 'start', () => void this.closeLine()),
      this.partingItem('Quit', 'quit', this.exits.quit),
    ];
  }

  /** The likeliest choice comes first, so that Ctrl-T and Enter make it. */
  private terminalMenus(): Menu[] {
    const { context, plan } = this;
    const { waitingPeer } = this.terminal.monitor;
    const first = waitingPeer ? opposite(waitingPeer.color) : 'red';
    const any = () => this.startGame({ color: first, anyColor: true });
    const colors = [
      this.leavingItem('Set up as Either Colour', 'any', any),
      ...this.colorItems('Set up', [first, opposite(first)]),
    ];
    const resume = this.hasBegun ? [] : [this.resumeItem()];
    const back = { label: 'Back to the Game', command: 'back', key: 'f2', run: () => this.showBoard() };
    const starts = this.shouldResume
      ? [...resume, ...colors]
      : [...(this.game ? [back] : []), ...colors, ...resume];
    const exits = [
      this.partingItem('Close the Line', 'close', () => void this.closeLine()),
      this.partingItem('Quit', 'quit', this.exits.quit),
    ];
    return [
      { title: 'Setup', items: [...starts, ...group(exits)] },
      ...(this.game ? [] : [nextGameMenu(context, plan)]),
    ];
  }

  private terminalButtons(): Button[] {
    if (this.game) return [{ id: 'back', label: 'Back to the Game' }];
    const colors = COLORS.map((color) => ({ id: color, label: `Set up as ${COLOR_NAMES[color]}` }));
    return [...colors, { id: 'any', label: 'Either' }];
  }
}

function wasInterrupted(folders: Folders, inPractice: boolean): boolean {
  const [latest] = listGames(folders);
  return latest !== undefined && !latest.ending && isPracticeGame(latest.path, folders) === inPractice;
}
