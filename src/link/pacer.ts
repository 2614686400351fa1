import { msPerByte } from '../base/baud.js';
import { FRAMING_CHARS } from './codec/frame.js';

/** What lies between the players. */
export const VIAS = ['direct', 'write', 'talk', 'irc'] as const;
export type Via = (typeof VIAS)[number];

export interface Pacing {
  readonly via: Via;
  /** The line's nominal speed. The link measures the real one. */
  readonly baud: number;
}

/** The costs and limits of one kind of channel. */
interface ChannelProfile {
  /** Bytes that the line carries for each character typed. */
  readonly bytesPerChar: number;
  /** The least time between two lines. */
  readonly gapMs: number;
  /** The flood limit: `burstLines` at once, then one line in `lineMs`. */
  readonly lineMs: number;
  readonly burstLines: number;
  /** How long an acknowledgement waits for a reply to carry it. */
  readonly ackDelayMs: number;
  /** The least margin over the smoothed round trip before a resend, on a line that has been losing nothing. */
  readonly minRtoMs: number;
  /** Other people read every line, and other games may be among them. */
  readonly shared: boolean;
}

const UNLIMITED = { gapMs: 0, lineMs: 0, burstLines: 1, shared: false };

export const PROFILES: Readonly<Record<Via, ChannelProfile>> = {
  direct: { ...UNLIMITED, bytesPerChar: 1, ackDelayMs: 20, minRtoMs: 400 },
  // Our own echo shares the way back with the peer's lines.
  write: { ...UNLIMITED, bytesPerChar: 2, ackDelayMs: 100, minRtoMs: 800 },
  // Curses adds cursor movements, and four times as many again if both sides type at once.
  talk: { ...UNLIMITED, bytesPerChar: 4, ackDelayMs: 250, minRtoMs: 1500 },
  // Servers allow a line in 2 s after a burst of five, and irssi a line in 2.5 s. It takes lines
  // with no gap between them for a paste. An acknowledgement costs a line too, so it waits for the peer's next.
  irc: {
    gapMs: 400,
    lineMs: 2500,
    burstLines: 4,
    bytesPerChar: 3,
    ackDelayMs: 3000,
    minRtoMs: 7000,
    shared: true,
  },
};

/** The most that an echo can slow us: curses spends 16 bytes on a character, and two are typing. */
const MAX_BYTES_PER_CHAR = 32;
const REMEMBERED_LINES = 16;
/** The line may change, so a measured speed is dropped after this many lines with no echo, or slow answers. */
const FORGET_AFTER = 8;

/** Says when the next line may leave. In a driver's or server's buffer it would go stale and delay a move. */
export class Pacer {
  via: Via = 'direct';
  private nominalCharMs = 0;
  /** What a character costs going by the fastest answer, and by the last echo. */
  private answerCharMs = Infinity;
  private echoCharMs = 0;
  private slowAnswers = 0;
  private linesSinceEcho = 0;
  private recent: { readonly body: string; readonly at: number; echoed: boolean }[] = [];
  /** When a server's flood counter will be back at zero. */
  private floodClearAt = -Infinity;

  constructor(pacing: Pacing) {
    this.pace(pacing);
  }

  get profile(): ChannelProfile {
    return PROFILES[this.via];
  }

  get freeAt(): number {
    const last = this.recent.at(-1);
    if (!last) return -Infinity;
    const { gapMs, lineMs, burstLines } = this.profile;
    const drainedAt = last.at + Math.max(gapMs, this.timeFor(FRAMING_CHARS + last.body.length));
    return Math.max(drainedAt, this.floodClearAt - (burstLines - 1) * lineMs);
  }

  pace({ via, baud }: Pacing): void {
    this.via = via;
    this.nominalCharMs = msPerByte(baud) * this.profile.bytesPerChar;
    this.answerCharMs = Infinity;
    this.echoCharMs = 0;
  }

  timeFor(chars: number): number {
    return chars * Math.max(Math.min(this.nominalCharMs, this.answerCharMs), this.echoCharMs);
  }

  recordSend(body: string, now: number): void {
    if (++this.linesSinceEcho > FORGET_AFTER) this.echoCharMs = 0;
    this.recent = [...this.recent.slice(1 - REMEMBERED_LINES), { body, at: now, echoed: false }];
    this.floodClearAt = Math.max(this.floodClearAt, now) + this.profile.lineMs;
  }

  /** A line was answered this soon. A socket or a pty is far faster than its nominal speed. */
  hearAnswer(chars: number, elapsedMs: number): void {
    const charMs = elapsedMs / chars;
    this.slowAnswers = charMs < this.nominalCharMs ? 0 : this.slowAnswers + 1;
    this.answerCharMs = this.slowAnswers < FORGET_AFTER ? Math.min(this.answerCharMs, charMs) : Infinity;
  }

  /** A line of our colour has come back. If it is ours, its delay shows what a character really costs. */
  hearEcho(bodies: readonly string[], now: number): void {
    this.linesSinceEcho = 0;
    const line = this.recent.findLast(({ body }) => bodies.includes(body));
    if (!line || line.echoed) return;
    line.echoed = true;
    const charMs = (now - line.at) / (FRAMING_CHARS + line.body.length);
    this.echoCharMs = Math.min(charMs, (MAX_BYTES_PER_CHAR / this.profile.bytesPerChar) * this.nominalCharMs);
  }
}
