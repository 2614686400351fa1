import type { Call } from '../call/call.js';
import type { Prefs } from '../store/prefs.js';
import { Caller, type Wire } from './caller.js';
import { GUEST_LIMITS, TIME_IS_UP } from './limits.js';
import { CommandBreaker, ResultFilter } from './modem-guard.js';

/** After CONNECT, a modem may still be printing its result, and the caller's may not be ready. */
const SETTLE_MS = 300;
/** The pause that ends a result: the time of three bytes, and a USB adapter's delay. */
const RESULT_PAUSE = { bits: 30, ms: 25 };
const MAX_RESULT_CHARS = 200;

interface LineOptions {
  readonly dial?: string | undefined;
  readonly answer?: boolean | undefined;
}

/** Takes one caller after another on a port or a TCP connection of ours, with or without a modem. */
export class LineDoor {
  private readonly byModem: boolean;
  private caller: Caller | undefined;
  private results: ResultFilter | undefined;
  /** Output that waits while the modem is asked whether the call has dropped. */
  private postponed: (() => void) | undefined;
  /** What came between callers, with the modem's CONNECT. */
  private heard = '';
  private timer: NodeJS.Timeout | undefined;
  private was = { up: false, inDoubt: false };
  private calls = 0;

  constructor(
    private readonly call: Call,
    private readonly options: LineOptions,
    private readonly prefs: Prefs,
    private readonly welcome: (caller: Caller) => void,
  ) {
    this.byModem = options.dial !== undefined || options.answer === true;
    // With no modem on the line, a guest who types NO CARRIER is only chatting.
    if (!this.byModem) call.modem.close();
    call.listen({ data: (bytes) => this.receive(bytes), change: () => this.review() });
  }

  /** The host knows who is on a cable, and whom they have rung. */
  get takesStrangers(): boolean {
    return this.options.dial === undefined && (this.byModem || this.call.kind !== 'serial');
  }

  /** Resolves to why no call can be made or taken, if that is so. */
  async start(resuming: boolean): Promise<string | undefined> {
    const first = await this.call.start({ resuming });
    if (!first || first.ok) return undefined;
    // The call of a run that crashed may still be up. If nobody is there, the time limit ends it.
    if (first.code === 'maybe-in-call') return void this.call.modem.assumeOnline();
    return this.options.dial !== undefined || first.code === 'bad-init' ? first.reason : undefined;
  }

  close(): Promise<void> {
    clearTimeout(this.timer);
    const closed = this.call.close();
    this.caller?.drop();
    return closed;
  }

  private get isUp(): boolean {
    const { lineIsUp, modem, isNeeded } = this.call;
    return (
      isNeeded && lineIsUp && (!this.byModem || (modem.carrier === 'on' && modem.state !== 'hanging-up'))
    );
  }

  private get isInDoubt(): boolean {
    return this.call.modem.state === 'checking';
  }

  private review(): void {
    const { was, isUp: up, isInDoubt: inDoubt } = this;
    this.was = { up, inDoubt };
    if (up !== was.up) {
      clearTimeout(this.timer);
      this.heard = this.heard.slice(-'CONNECT 115200'.length);
      if (up) this.timer = setTimeout(() => this.begin(), this.byModem ? SETTLE_MS : 0);
      else this.caller?.drop();
    } else if (up && was.inDoubt && !inDoubt) {
      // It was only text, and our AT is now on the guest's screen.
      this.postponed?.();
      this.results?.release();
      this.caller?.redraw();
    }
  }

  private receive(bytes: Uint8Array): void {
    const { caller, results } = this;
    (results ?? caller)?.receive(bytes);
    if (caller) return;
    const text = Buffer.from(bytes).toString('latin1');
    this.heard = (this.heard + text).slice(-MAX_RESULT_CHARS);
    // A cable cannot be hung up, so there Enter is the next call.
    if (!this.byModem && this.isUp && /[\r\n]/.test(text)) this.begin();
  }

  private begin(): void {
    const { call, byModem, prefs } = this;
    const breaker = byModem ? new CommandBreaker(prefs.escape) : undefined;
    const send = (bytes: Buffer, sent: () => void): void => {
      this.postponed = this.isInDoubt ? () => send(bytes, sent) : undefined;
      if (this.postponed) return;
      if (this.isUp) call.write(breaker?.encode(bytes) ?? bytes);
      queueMicrotask(sent);
    };
    const caller = new Caller({
      ...this.describe(),
      send,
      admit: () => clearTimeout(this.timer),
      close: (isLast) => this.end(isLast),
    });
    const pauseMs = RESULT_PAUSE.ms + (1000 * RESULT_PAUSE.bits) / prefs.baud;
    const pass = (bytes: Buffer): void => caller.receive(bytes);
    this.results = byModem ? new ResultFilter(pauseMs, () => this.isInDoubt, pass) : undefined;
    this.caller = caller;
    clearTimeout(this.timer);
    if (this.options.answer)
      this.timer = setTimeout(() => void caller.hangUp(TIME_IS_UP), GUEST_LIMITS.admissionMs);
    this.welcome(caller);
  }

  private describe(): Omit<Wire, 'send' | 'admit' | 'close'> {
    const { call, options } = this;
    // A modem may talk to us faster than to the caller, and would store the difference.
    const connected = Number(/.*CONNECT[ /](\d{3,})/s.exec(this.heard)?.[1] ?? Infinity);
    const baud = Math.min(connected, call.kind === 'serial' || call.port ? this.prefs.baud : Infinity);
    return {
      label: call.label,
      // Each call may be another person.
      origin: options.answer ? `${call.label} call ${++this.calls}` : call.label,
      encrypted: false,
      isStranger: this.takesStrangers,
      baud: baud > 0 && baud < Infinity ? baud : undefined,
    };
  }

  private end(isLast: boolean): void {
    clearTimeout(this.timer);
    this.caller = this.results = this.postponed = undefined;
    this.heard = '';
    if (!this.isUp || isLast) return;
    // A guest who has left is not rung up again.
    if (this.byModem) void this.call.modem.hangUp({ forGood: !this.options.answer });
    else this.call.write(Buffer.from('Press Enter to come back.\r\n'));
  }
}
