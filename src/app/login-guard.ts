/**
 * Keeps packets away from a login or password prompt, where each would be a failed login.
 *
 * - A prompt is a line that the far end has left unfinished. It is past once other text has followed.
 * - A new line is listened to before the first packet, since its prompt may be yet to come.
 * - After the opponent has been heard, a prompt may be only chat. Enter tells which: a host asks again.
 */
import { stripVTControlCharacters } from 'node:util';
import { trailingFrame } from '../link/codec/frame.js';

/** Chat through IRC has a name in angle brackets in front. */
const PROMPT =
  /^(?!last )[^<>]{0,60}\b(?:login(?: as)?|user ?name|(pass(?:word|phrase|code))(?: for [^:]*)?) ?: *$/i;
const MAX_LINE_CHARS = 200;
const REMEMBERED_PACKETS = 4;

/** A host that is silent for this long has finished its banner. */
const BANNER_PAUSE_MS = 500;
/** The longest wait for the end of a banner, since some hosts never pause. */
const MAX_BANNER_MS = 5000;
/** How long a host may take to ask again. After a wrong password it waits on purpose. */
const ASKS_AGAIN_MS = { login: 1500, password: 5000 };

interface GuardedLine {
  pressEnter(): void;
  /** `holds` or `reason` has changed. */
  changed(): void;
}

/** How to find out whether a host is at the far end of a new line. */
export interface FirstContact {
  /** How long it may take to send anything. */
  readonly waitMs: number;
  /** It may have prompted before the port was open, and so must be made to prompt again. */
  readonly wake: boolean;
}

export class LoginGuard {
  private prompt: keyof typeof ASKS_AGAIN_MS | undefined;
  /** The line that is arriving, and whether a prompt stands in it. */
  private line = '';
  private inPromptLine = false;
  /** What is known of the far end. `asked`: we have pressed Enter at what may be chat. */
  private farEnd: 'unknown' | 'player' | 'asked' = 'unknown';
  private listening: { readonly until: number; wake: boolean; waitMs: number } | undefined;
  private readonly sent: string[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly host: GuardedLine) {}

  get holds(): boolean {
    return this.prompt !== undefined || this.listening !== undefined;
  }

  get reason(): string | undefined {
    return this.prompt && `Packets are held at a ${this.prompt} prompt.`;
  }

  /** The line has come up, perhaps with a different far end. A prompt that came just before still holds. */
  startCall({ waitMs, wake }: FirstContact): void {
    this.farEnd = 'unknown';
    if (this.inPromptLine) return;
    this.listening = { until: performance.now() + MAX_BANNER_MS, wake, waitMs };
    if (!wake) this.releaseAfter(waitMs);
  }

  /** A good packet has arrived. A prompt may have followed it in the same read, and then still holds. */
  hearPlayer(): void {
    this.farEnd = 'player';
    if (!PROMPT.test(this.shownLine)) this.release();
  }

  /** Whether this packet may be sent. */
  admit(packet: Uint8Array): boolean {
    const { listening, prompt } = this;
    if (listening?.wake) {
      listening.wake = false;
      this.ask(listening.waitMs);
    } else if (prompt && this.inPromptLine && this.farEnd === 'player') {
      this.farEnd = 'asked';
      this.ask(ASKS_AGAIN_MS[prompt]);
    } else if (!this.holds && this.sent.push(Buffer.from(packet).toString('latin1')) > REMEMBERED_PACKETS) {
      this.sent.shift();
    }
    return !this.holds;
  }

  receive(bytes: Uint8Array): void {
    // A line with parity may set the eighth bit.
    const text = Buffer.from(bytes.map((byte) => byte & 0x7f)).toString('latin1');
    const [first, ...rest] = text.split(/[\r\n]/);
    this.line = (this.line + first).slice(-MAX_LINE_CHARS);
    for (const next of rest) {
      this.endLine();
      this.line = next.slice(-MAX_LINE_CHARS);
    }
    if (!this.inPromptLine) this.readUnfinishedLine();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private get shownLine(): string {
    return stripVTControlCharacters(this.line).replace(/\p{Cc}/gu, '');
  }

  private endLine(): void {
    const { prompt, inPromptLine } = this;
    const frame = trailingFrame(`${this.line}\r`);
    this.inPromptLine = false;
    if (frame && !this.sent.includes(frame)) this.release();
    else if (prompt && inPromptLine) this.releaseAfter(ASKS_AGAIN_MS[prompt]);
    else if (this.line.trim()) this.hearText();
  }

  private readUnfinishedLine(): void {
    const shown = this.shownLine;
    const found = PROMPT.exec(shown);
    if (!found) {
      if (shown.trim()) this.hearText();
      return;
    }
    clearTimeout(this.timer);
    this.prompt = found[1] ? 'password' : 'login';
    this.inPromptLine = true;
    this.listening = undefined;
    if (this.farEnd === 'asked') this.farEnd = 'unknown';
    this.host.changed();
  }

  private hearText(): void {
    const { listening } = this;
    if (listening) listening.wake = false;
    else if (this.prompt)
      this.listening = { until: performance.now() + MAX_BANNER_MS, wake: false, waitMs: 0 };
    const leftMs = (this.listening?.until ?? 0) - performance.now();
    if (this.holds) this.releaseAfter(Math.min(BANNER_PAUSE_MS, leftMs));
  }

  private ask(waitMs: number): void {
    this.line = '';
    this.inPromptLine = false;
    this.host.pressEnter();
    this.releaseAfter(waitMs);
  }

  private releaseAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.release(), Math.max(0, ms));
  }

  private release(): void {
    if (!this.holds) return;
    clearTimeout(this.timer);
    this.prompt = this.listening = undefined;
    this.inPromptLine = false;
    if (this.farEnd === 'asked') this.farEnd = 'player';
    this.host.changed();
  }
}
