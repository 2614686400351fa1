import { basename } from 'node:path';
import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { GuessFile } from '../../store/guesses.js';
import type { Venue } from '../../ui/board/game-screen.js';
import type { Branch } from '../../ui/board/replay-screen.js';
import { lineAlert, lineMenu } from '../../ui/menus/line.js';
import type { TerminalExtras } from '../../ui/terminal/terminal-screen.js';
import type { Button } from '../../ui/widgets/buttons.js';
import { Question } from '../../ui/widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../../ui/widgets/menu.js';
import { loadReplay } from '../load-replay.js';
import type { OpenGame } from '../open-game.js';
import type { GameChoice } from '../plan.js';
import { goesByName, suggest } from '../players.js';
import { checkChat, checkGame, checkSaved, checkSetup } from './leaving.js';
import type { LineSession } from './line-session.js';
import { nameItem } from './name.js';
import { nextGameMenu } from './next-game.js';
import { saveCallItem } from './phone-book.js';
import { resumeItem } from './saved-games.js';
import { takeBackItem } from './takeback.js';

const HOT_SEAT = { label: 'Two players at this keyboard' };

/** The menus that lead between a line's terminal, its games and the way out. */
export class SessionMenus implements TerminalExtras {
  constructor(private readonly session: LineSession) {}

  /** The terminal's first menus. The likeliest item comes first, so that Ctrl-T and Enter pick it. */
  menus(): Menu[] {
    const { session } = this;
    const waiting = session.terminal.waitingPeer?.color;
    const first = waiting ? opposite(waiting) : 'red';
    const any = () => session.startGame({ color: first, anyColor: true });
    const colors = [
      this.leavingItem('Set up as Either Colour', 'any', any),
      ...this.colorItems('Set up', [first, opposite(first)]),
    ];
    const resume = this.hasBegun ? [] : [this.resumeItem()];
    const back = { label: 'Back to the Game', command: 'back', key: 'f2', run: () => session.showBoard() };
    const starts = session.shouldResume
      ? [...resume, ...colors]
      : [...(session.game ? [back] : []), ...colors, ...resume];
    return [
      {
        title: 'Setup',
        items: [...starts, this.nameItem(), ...group(this.closingItems('Close the Line', 'close'))],
      },
      ...(session.game ? [] : [nextGameMenu(session.context, session.plan, session.lineKind === 'real')]),
    ];
  }

  buttons(): Button[] {
    if (this.session.game) return [{ id: 'back', label: 'Back to the Game' }];
    const colors = COLORS.map((color) => ({ id: color, label: `Set up as ${COLOR_NAMES[color]}` }));
    return [...colors, { id: 'any', label: 'Either' }];
  }

  lineItems(): MenuItem[] {
    const { context, plan, call } = this.session;
    const entry = plan.entryFor(call);
    return entry ? [saveCallItem(context, entry)] : [];
  }

  welcome(): string | undefined {
    return this.session.shouldResume
      ? 'You have an unfinished game. Ctrl-T, then Enter, resumes it.'
      : undefined;
  }

  /** What the line adds to the screen of this game. */
  venueOf(game: OpenGame): Venue {
    const { session } = this;
    const { plan, call } = session;
    const { seat, opponent } = game;
    const { record } = seat;
    const watching = plan.player !== undefined;
    const realLine = opponent === undefined;
    const lineCommands = () => this.boardLineMenu().items.map((item) => ({ ...item, unlisted: true }));
    const status = {
      get label() {
        const { names, color, view } = seat.state;
        const name = names[opposite(color)];
        if (!realLine) return view ? `against ${name ?? opponent}` : '';
        return view && name ? `against ${name}, ${call.label}` : call.label;
      },
      get trouble() {
        const { holdReason } = call;
        return lineAlert(call) ?? (holdReason && `${holdReason} /terminal shows it.`);
      },
    };
    return {
      connection: game.controls === seat ? status : HOT_SEAT,
      realLine,
      watching,
      exits: () => [...this.boardExits(() => session.playAgain(game)), ...(realLine ? [] : lineCommands())],
      nextButton: { id: 'again', label: 'Play Again' },
      menus: () => (realLine ? [this.boardLineMenu()] : []),
      plannedSetup: (ruleset) => plan.setupFor(ruleset, seat.state.color),
      suggest: (ruleset, view) => suggest(plan, ruleset, view),
      get guesses() {
        return new GuessFile(plan.folders, basename(record.path));
      },
      // Only the practice line has it, because both of its ends are this program's.
      get takeBack() {
        return opponent === undefined || watching ? undefined : takeBackItem(session, seat, opponent);
      },
      replay: () => loadReplay(record.path, {}, plan.folders),
      playOn: (branch) => this.offerToPlayOn(branch),
    };
  }

  private boardLineMenu(): Menu {
    const { session } = this;
    const { title, items } = lineMenu(session.context, session.call, this.lineItems());
    const show = {
      label: 'Show the Terminal',
      command: 'terminal',
      key: 'f2',
      run: () => session.showTerminal(),
    };
    return { title, items: [show, ...group(items)] };
  }

  private boardExits(playAgain: () => void): MenuItem[] {
    const { session } = this;
    const exit = (): void => session.exitToTerminal();
    // Exiting closes the game only if it is over, so only then can its record be lost.
    const run = (): void => (session.game?.seat.state.phase === 'over' ? checkSaved(session, exit) : exit());
    return [
      this.hasBegun ? this.leavingItem('Play Again', 'again', playAgain) : this.resumeItem(),
      ...this.colorItems('Restart', COLORS),
      // Before the game, the choice of rules fills the menu.
      { ...this.nameItem(), unlisted: !this.hasBegun },
      { label: 'Exit to Terminal', command: 'exit', unlisted: session.game?.opponent !== undefined, run },
      ...this.closingItems('Back to the Start Screen', 'start'),
    ];
  }

  /** Playing on from a replay needs a practice line of its own, so this line is closed first. */
  private offerToPlayOn(branch: Branch): void {
    const { session } = this;
    const { kind, label } = session.call;
    const go = (): void => checkSaved(session, () => session.closeLine(() => session.flow.playOn(branch)));
    if (kind === 'practice') go();
    else session.context.tui.open(new Question(`Close ${label}, and play on against the computer?`, go));
  }

  private get hasBegun(): boolean {
    return this.session.game?.seat.state.view !== undefined;
  }

  private nameItem(): MenuItem {
    const { context, plan, game } = this.session;
    const seat = game && goesByName({ player: plan.player, opponent: game.opponent }) ? game.seat : undefined;
    return nameItem(context.tui, plan, (name) => seat?.command({ type: 'name', name }));
  }

  private resumeItem(): MenuItem {
    const { session } = this;
    const resume = (game: GameChoice): void => checkSetup(session, () => session.startGame(game));
    return resumeItem(session.context, resume, session.lineKind);
  }

  private colorItems(verb: string, colors: readonly Color[]): MenuItem[] {
    return colors.map((color) =>
      this.leavingItem(`${verb} as ${COLOR_NAMES[color]}`, color, () => this.session.startGame({ color })),
    );
  }

  /** The item that closes the line, under this label and command, and Quit. Both say goodbye first. */
  private closingItems(label: string, command: string): MenuItem[] {
    const { session } = this;
    const afterGoodbye = (leave: () => void) => () =>
      checkChat(session, () => session.announce('gone', leave));
    const close = afterGoodbye(() => session.closeLine());
    const quit = afterGoodbye(session.flow.quit);
    return [this.leavingItem(label, command, close), this.leavingItem('Quit', 'quit', quit)];
  }

  private leavingItem(label: string, command: string, leave: () => void): MenuItem {
    return { label, command, run: () => checkGame(this.session, leave) };
  }
}
