import type { TerminalKind } from '../../base/terminal-kinds.js';
import { GAMES } from '../../games/catalog.js';
import type { Caller } from '../../guest/caller.js';
import { NOT_ENCRYPTED } from '../../guest/greeting.js';
import type { LineSeat } from '../../seats/line-seat.js';
import type { Seat } from '../../seats/seat.js';
import { listVariants } from '../../store/variants.js';
import { GameScreen } from '../../ui/board/game-screen.js';
import { describeEnding } from '../../ui/board/status.js';
import type { Context } from '../../ui/context.js';
import { attachTui } from '../../ui/tty.js';
import { Tui } from '../../ui/tui.js';
import { Question } from '../../ui/widgets/dialogs.js';
import type { MenuItem } from '../../ui/widgets/menu.js';
import { nameItem } from '../flows/name.js';
import { loadReplay } from '../load-replay.js';
import type { Plan } from '../plan.js';
import { guestContext } from './context.js';

export const PLAY_AGAIN = { id: 'again', label: 'Play Again' };

const BOTH_ARMIES = "Your host's program holds both armies.";

/** What a host's guest sees. It outlasts each call, so that a drop loses no army, guess or message. */
export class GuestScreens {
  private readonly tui = new Tui();
  private readonly context: Context;
  private name = '';
  private caller: Caller | undefined;
  private shown: { readonly seat: Seat; readonly screen: GameScreen } | undefined;

  constructor(
    private readonly plan: Plan,
    onBug: (error: unknown) => void,
  ) {
    const { folders, options } = plan;
    // The host's own variants are files of the host's.
    const shipped = () =>
      GAMES.flatMap((game) => listVariants(game, { ...folders, config: folders.shipped }).variants);
    // With the host's seed, both would be suggested the same army.
    this.context = guestContext(this.tui, shipped, options.seed === undefined ? undefined : options.seed + 1);
    this.tui.onBug = onBug;
  }

  get isAttached(): boolean {
    return this.caller !== undefined;
  }

  /** In the guest's words, if the game is over. */
  get ending(): string | undefined {
    const { seat, screen } = this.shown ?? {};
    const ending = seat?.state.ending;
    return ending && screen && describeEnding(screen.presenter, screen.showing, ending);
  }

  /** `name` is what the guest was called when the game was saved. */
  show(lineSeat: LineSeat, name = this.name): void {
    const seat = withoutFiles(lineSeat);
    const screen = new GameScreen(this.context, seat, {
      connection: {},
      exits: () => this.exits(seat),
      nextButton: PLAY_AGAIN,
      menus: () => [],
      replay: () => ({ ...loadReplay(lineSeat.record.path, {}, this.plan.folders), title: 'Your game' }),
    });
    if (this.shown) screen.log.continueFrom(this.shown.screen.log);
    this.shown = { seat, screen };
    this.rename(name);
    this.tui.show(screen);
  }

  attach(caller: Caller, kind: TerminalKind): void {
    const notice = caller.wire.encrypted ? BOTH_ARMIES : `${BOTH_ARMIES} ${NOT_ENCRYPTED}`;
    this.shown?.screen.log.add(notice, 'dim', 'trust');
    // A question that the last call left open is not for this one's first Enter.
    this.tui.show(this.shown?.screen);
    const detach = attachTui(this.tui, caller.tty(kind));
    this.caller = caller;
    caller.onEnd(() => {
      this.tui.guard(detach);
      this.caller = undefined;
    });
  }

  private rename(name: string): void {
    this.name = name;
    this.shown?.seat.command({ type: 'name', name });
  }

  private exits(seat: Seat): MenuItem[] {
    const { tui } = this;
    const leave = (): void => void this.caller?.hangUp(this.ending ?? 'Goodbye. Your seat is kept for you.');
    const question = 'Leave? The game waits, and you can call again.';
    const quit = (): void =>
      seat.state.phase === 'play' ? tui.open(new Question(question, leave)) : leave();
    return [
      rematchItem(seat),
      nameItem(tui, { name: this.name, rename: (name) => this.rename(name) }),
      { label: 'Quit', command: 'quit', run: quit },
    ];
  }
}

export function rematchItem(seat: Seat): MenuItem {
  return {
    label: PLAY_AGAIN.label,
    command: PLAY_AGAIN.id,
    unavailable: seat.state.ending ? undefined : 'Finish the game first, or /concede it.',
    run: () => void seat.command({ type: 'rematch' }),
  };
}

/** The seat with no way to its record, and without its news of the disk, which names the host's folders. */
function withoutFiles(seat: LineSeat): Seat {
  const isAboutDisk = (text: string): boolean =>
    [seat.record.error, seat.record.repair].some((trouble) => trouble && text.includes(trouble));
  return {
    get state() {
      return seat.state;
    },
    get abilities() {
      return seat.abilities;
    },
    get log() {
      return seat.log;
    },
    get you() {
      return seat.you;
    },
    get attendance() {
      return seat.attendance;
    },
    command: (command) => seat.command(command),
    listen: ({ change, notice: tell }) =>
      seat.listen({
        change,
        notice: (notice) => (notice.type === 'warning' && isAboutDisk(notice.text)) || tell?.(notice),
      }),
  };
}
