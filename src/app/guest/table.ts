import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { attempt, type Failure } from '../../base/failure.js';
import { Listeners } from '../../base/listeners.js';
import { printable } from '../../base/text.js';
import { CLOSE_MS } from '../../call/call.js';
import { LogFile } from '../../call/log-file.js';
import type { Caller } from '../../guest/caller.js';
import { askInvitation, findKind } from '../../guest/greeting.js';
import { isInvitation, randomInvitation } from '../../guest/invitation.js';
import { endsWithin } from '../../lines/deadline.js';
import { LIMITS } from '../../lobby/limits.js';
import { Conversation } from '../../match/conversation.js';
import type { ComputerHost } from '../../seats/computer.js';
import type { LineSeat } from '../../seats/line-seat.js';
import { locate } from '../../store/folders.js';
import { invitationPathOf, isGuestGame, readInvitation, saveInvitation } from '../../store/guests.js';
import { CLEAN_UP_MS } from '../exit.js';
import { type OpenGame, openGame } from '../open-game.js';
import type { GameChoice, GuestPlace, Plan } from '../plan.js';
import { type Door, openDoor } from './doors.js';
import { GuestScreens } from './guest-screens.js';
import { innerLine } from './inner-line.js';

const MAX_LOOKS = 5;

interface TableListener {
  /** For the host. It holds nothing that a caller has typed. */
  news?(text: string): void;
  /** The guest has come or gone. */
  change?(): void;
  failed?(failure: Failure): void;
}

/** The host's games with one guest: who may sit down, and both seats. The guest's seat stays between calls. */
export class Table {
  private door: Door | undefined;
  /** The guest, from the moment that they have proved who they are. */
  private caller: Caller | undefined;
  private readonly screens: GuestScreens;
  private readonly listeners = new Listeners<TableListener>();
  private readonly invitation: string;
  private readonly log: LogFile | undefined;
  private game: OpenGame | undefined;
  private closing: Promise<void> | undefined;
  private closed = false;

  constructor(
    private readonly plan: Plan,
    private readonly place: GuestPlace,
    private readonly resumed: string | undefined,
  ) {
    const { options, folders } = plan;
    this.invitation =
      options.invitation ?? (resumed && readInvitation(resumed, folders)) ?? randomInvitation();
    this.log = options.log === undefined ? undefined : new LogFile(locate(options.log, folders));
    this.screens = new GuestScreens(plan, (error) => {
      this.tell(`This is a bug: ${error}`);
      this.caller?.drop();
    });
  }

  get isSeated(): boolean {
    return this.screens.isAttached;
  }

  listen(listener: TableListener): () => void {
    return this.listeners.add(listener);
  }

  /** Throws a Failure if the door cannot be opened. */
  async open(): Promise<Door> {
    const host = {
      limits: LIMITS,
      places: 1,
      invitation: this.invitation,
      welcome: (caller: Caller) => void this.welcome(caller),
      admits: (typed: string, caller: string) => this.admits(typed, caller),
      fail: (failure: Failure) => this.listeners.tell((listener) => listener.failed?.(failure)),
    };
    this.door = await openDoor(this.plan, this.place.door, host, this.resumed !== undefined);
    this.plan.invocation.exit.before(() => this.close(), CLEAN_UP_MS + CLOSE_MS);
    return this.door;
  }

  /** Starts a game in place of any other. */
  start(choice: GameChoice, computerHost: ComputerHost): OpenGame {
    this.leaveGame();
    const ends = { ...innerLine(), place: this.place, conversation: new Conversation(randomBytes) };
    const game = openGame(this.plan, ends, choice, computerHost);
    const { seat, far } = game;
    if (!far) throw new RangeError('A guest has no seat.');
    this.game = game;
    this.screens.show(far, seat.record.resumed?.opponentName);
    this.keepInvitation(seat);
    this.holdClocks();
    return game;
  }

  /** Resolves when the guest has had the whole screen, and then this long to look at it. */
  async letLook(ms: number): Promise<void> {
    const { caller } = this;
    if (!caller || caller.isGone) return;
    const left = new Promise<void>((resolve) => caller.onEnd(resolve));
    await endsWithin(ms, left);
    // A slow line may still be painting.
    for (let waits = 0; caller.output.writableLength > 0 && waits < MAX_LOOKS; waits++)
      await endsWithin(ms, left);
  }

  /** Hangs up on the guest, and takes no more calls. */
  close(): Promise<void> {
    this.closed = true;
    this.closing ??= (async () => {
      const hungUp = this.caller?.hangUp(this.screens.ending ?? 'Your host has left.', { isLast: true });
      this.leaveGame();
      await hungUp;
      await this.door?.close();
    })();
    return this.closing;
  }

  private admits(typed: string, caller: string): boolean {
    const isRight = isInvitation(typed, this.invitation);
    if (!isRight) this.tell(`A wrong invitation: ${caller}.`);
    return isRight;
  }

  private async welcome(caller: Caller): Promise<void> {
    const { label, isStranger } = caller.wire;
    if (isStranger && !(await askInvitation(caller, (typed) => this.admits(typed, label)))) return;
    if (this.closed) return caller.drop();
    caller.admit();
    void this.caller?.hangUp('You have called from somewhere else.');
    this.caller = caller;
    const kind = await findKind(caller, this.plan.options.guest);
    if (!kind) return;
    this.screens.attach(caller, kind);
    caller.onEnd(() => this.changed('Your guest has hung up.'));
    this.changed(`Your guest is here: ${label}.`);
  }

  private changed(news: string): void {
    if (this.closed) return;
    this.holdClocks();
    this.tell(news);
    this.listeners.tell((listener) => listener.change?.());
  }

  /** The clocks stop while the guest is away, as they do on any line that is down. */
  private holdClocks(): void {
    for (const seat of [this.game?.seat, this.game?.far])
      seat?.command({ type: this.isSeated ? 'retry' : 'outage' });
  }

  private tell(text: string): void {
    attempt(() => this.log?.write(`${new Date().toISOString()} ${printable(text)}\n`));
    this.listeners.tell((listener) => listener.news?.(text));
  }

  /** It is saved once there is a record to resume. */
  private keepInvitation(seat: LineSeat): void {
    const change = (): void => {
      if (!existsSync(seat.record.path)) return;
      stop();
      const saved = attempt(() => saveInvitation(seat.record.path, this.plan.folders, this.invitation));
      if (!saved.ok) this.tell(`${saved.reason} A resumed game will have a new invitation.`);
    };
    const stop = seat.listen({ change });
  }

  leaveGame(): void {
    const { game } = this;
    this.game = undefined;
    if (!game) return;
    game.leave();
    const { folders } = this.plan;
    const { path } = game.seat.record;
    if (!isGuestGame(path, folders)) rmSync(invitationPathOf(path, folders), { force: true });
  }
}
