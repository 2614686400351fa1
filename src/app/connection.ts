import { randomBytes } from 'node:crypto';
import { Failure } from '../base/failure.js';
import { Listeners } from '../base/listeners.js';
import { ok, type Result, refusals } from '../base/result.js';
import type { Line, LineListener, PortControls } from '../lines/line.js';
import { HANG_UP_MS, Modem } from '../lines/modem.js';
import { type LineChoice, type OpenedLine, openLine } from '../lines/open.js';
import { FRAME_DELIMITERS } from '../link/codec/frame.js';
import type { Pacing, Via } from '../link/pacer.js';
import { Conversation } from '../match/conversation.js';
import type { SeatLine } from '../seats/line-seat.js';
import type { Settings } from '../store/settings.js';
import type { LineControls } from '../ui/line-controls.js';
import { onExit } from './exit.js';
import { type FirstContact, LoginGuard } from './login-guard.js';

/** The practice line has no speed of its own, so it need not be paced like the port in the prefs. */
const PRACTICE_BAUD = 115_200;
/** A hang-up, and then the closing of the port. */
const CLOSE_MS = HANG_UP_MS + 3000;
/** How long a host may take to prompt: after it has taken a call, and after Enter. */
const PROMPT_WAIT_MS = { call: 1500, enter: 300 };
const REOPENING = 'Reopening the line.';

const refuse = refusals({
  'still-running': 'The program is still running.',
  'not-reopened': (cause: string) => cause,
});

/** The player's line and the modem that may be on it. It lasts through a reopening of the line. */
export class Connection implements LineControls {
  private readonly listeners = new Listeners<LineListener>();
  private readonly cancelExitHook = onExit(() => this.close(), CLOSE_MS);
  private readonly guard = new LoginGuard({
    pressEnter: () => this.write(Buffer.from('\r')),
    changed: () => this.changed(),
  });
  private inCall = false;
  private attached: { readonly line: Line; readonly detach: () => void };
  private reopenError: string | undefined;
  private closing: Promise<void> | undefined;
  private holding = false;
  private scriptRuns = false;
  private chosenVia: Via;

  /** How many good packets have arrived. */
  packetsHeard = 0;
  readonly conversation = new Conversation(randomBytes);
  readonly choice: LineChoice;
  readonly modem: Modem;
  private readonly far: Line | undefined;

  /** Bytes that came early go only to listeners that are added in this turn of the event loop. */
  constructor(
    private readonly settings: Settings,
    via: Via,
    { choice, near, far }: OpenedLine,
  ) {
    this.choice = choice;
    this.chosenVia = via;
    this.far = far;
    this.modem = new Modem(near, {
      get escape() {
        return settings.prefs.escape;
      },
      get hangup() {
        return settings.prefs.hangup;
      },
    });
    this.modem.listen(() => this.changed());
    this.attached = this.attach(near);
    this.watchCall();
  }

  get label(): string {
    return this.attached.line.label;
  }

  get trouble(): string | undefined {
    return this.reopenError ?? this.attached.line.trouble ?? this.modem.trouble;
  }

  get port(): PortControls | undefined {
    return this.attached.line.controls;
  }

  get lineIsUp(): boolean {
    return (this.reopenError ?? this.attached.line.trouble) === undefined;
  }

  /** While a login script runs, packets are held. */
  set loggingIn(running: boolean) {
    this.scriptRuns = running;
    this.changed();
  }

  /** Why packets are held although the line is up. */
  get loginPrompt(): string | undefined {
    return this.scriptRuns ? 'The login script is running.' : this.guard.reason;
  }

  /** The line is a program, and it is not running or not ready. */
  get programIsDown(): boolean {
    return this.kind === 'exec' && !this.closing && this.attached.line.trouble !== undefined;
  }

  get kind(): LineChoice['type'] {
    return this.choice.type;
  }

  get via(): Via {
    return this.chosenVia;
  }

  set via(via: Via) {
    this.chosenVia = via;
    this.changed();
  }

  /** The line as a match may use it: closed while there is trouble or a login, or while the player types on it. */
  get packetLine(): SeatLine {
    const isFree = (): boolean => this.trouble === undefined && !this.holding && !this.scriptRuns;
    return {
      isOpen: () => isFree() && !this.guard.holds,
      isDown: () => (this.trouble ?? this.loginPrompt) !== undefined,
      pacing: (): Pacing => ({ via: this.via, baud: this.far ? PRACTICE_BAUD : this.settings.prefs.baud }),
      write: (bytes) => {
        if (isFree() && this.guard.admit(bytes)) this.write(bytes);
      },
      listen: (listener) => this.listen(listener),
      heard: () => {
        this.packetsHeard++;
        this.modem.assumeOnline();
        this.guard.hearPlayer();
      },
    };
  }

  /** The other end, on the practice line. */
  get farPacketLine(): SeatLine | undefined {
    const { far } = this;
    return (
      far && {
        isOpen: () => true,
        pacing: this.packetLine.pacing,
        write: (bytes) => far.write(bytes),
        listen: (listener) => far.listen(listener),
      }
    );
  }

  holdPackets(holding: boolean): void {
    this.holding = holding;
    this.changed();
  }

  write(bytes: Uint8Array): void {
    // A key pressed during the last hang-up would break the silence around the escape.
    if (!this.closing) this.attached.line.write(bytes);
  }

  resize(columns: number, rows: number): void {
    this.attached.line.resize?.(columns, rows);
  }

  listen(listener: LineListener): () => void {
    return this.listeners.add(listener);
  }

  async reopen(): Promise<Result<string>> {
    const { line } = this.attached;
    if (this.far) return ok('The practice line is always open.');
    if (line.reopen && line.trouble === undefined) return refuse('still-running');
    if (line.reopen) await line.reopen();
    else await this.replaceLine();
    return this.reopenError ? refuse('not-reopened', this.reopenError) : ok(`Opened ${this.label}.`);
  }

  /** Ends a call that we made or answered, and closes the line. */
  close(): Promise<void> {
    this.closing ??= this.hangUpAndRelease();
    return this.closing;
  }

  private async hangUpAndRelease(): Promise<void> {
    const { modem } = this;
    if (!this.far) await modem.endOwnCall();
    modem.close();
    await this.release();
    this.guard.close();
    this.cancelExitHook();
  }

  private async replaceLine(): Promise<void> {
    if (this.closing || this.reopenError === REOPENING) return;
    this.reopenError = REOPENING;
    this.changed();
    await this.release();
    try {
      const { near } = await openLine(this.choice, this.settings.prefs, FRAME_DELIMITERS);
      if (this.closing) return near.close();
      this.modem.moveTo(near);
      this.attached = this.attach(near);
      this.reopenError = undefined;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.reopenError = error.explanation;
    }
    this.changed();
  }

  private attach(line: Line): Connection['attached'] {
    const data = (bytes: Uint8Array): void => {
      if (!this.far) this.guard.receive(bytes);
      this.listeners.tell((listener) => listener.data?.(bytes));
    };
    const sent = (bytes: Uint8Array): void => this.listeners.tell((listener) => listener.sent?.(bytes));
    return { line, detach: line.listen({ data, sent, change: () => this.changed() }) };
  }

  private release(): Promise<void> {
    const { line, detach } = this.attached;
    detach();
    return line.close();
  }

  /** Tells the guard of each new call. While the modem checks for a drop, the call still counts as up. */
  private watchCall(): void {
    const wasInCall = this.inCall;
    if (this.modem.state !== 'checking') this.inCall = this.trouble === undefined;
    if (this.inCall && !wasInCall && !this.far) this.guard.startCall(this.firstContact);
  }

  /** No wait is needed for a program, which was waited for as it started, or for a caller over TCP. */
  private get firstContact(): FirstContact {
    const { kind, modem, via } = this;
    if (kind === 'connect' || modem.state === 'online') return { waitMs: PROMPT_WAIT_MS.call, wake: false };
    const wake = kind === 'serial' && via === 'direct';
    return { waitMs: wake ? PROMPT_WAIT_MS.enter : 0, wake };
  }

  private changed(): void {
    this.watchCall();
    this.listeners.tell((listener) => listener.change?.());
  }
}
