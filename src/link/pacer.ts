import { FRAMING_CHARS } from './frame.js';
import { MANNERS, type Manners, type Pacing, type Via } from './pacing.js';

/** A start bit, eight data bits and a stop bit. */
const BITS_PER_BYTE = 10;
/** The most that an echo can slow us: curses spends 16 bytes on a character, and two are typing. */
const MAX_BYTES_PER_CHAR = 32;
const REMEMBERED_LINES = 16;

/**
 * Says when the next line may leave. Lines wait here rather than in a buffer down the road, where
 * they would go stale and hold up a move.
 */
export class Wire {
  via: Via = 'direct';
  private byteMs = 0;
  private charMs = 0;
  private echoCharMs = 0;
  private recent: { readonly body: string; readonly at: number; echoed: boolean }[] = [];
  /** When a server's flood counter will have forgotten all our lines. */
  private forgivenAt = -Infinity;

  constructor(pacing: Pacing) {
    this.pace(pacing);
  }

  get manners(): Manners {
    return MANNERS[this.via];
  }

  get freeAt(): number {
    const last = this.recent.at(-1);
    if (!last) return -Infinity;
    const { gapMs, lineMs, burstLines } = this.manners;
    const drainedAt = last.at + Math.max(gapMs, this.timeFor(FRAMING_CHARS + last.body.length));
    return Math.max(drainedAt, this.forgivenAt - (burstLines - 1) * lineMs);
  }

  pace({ via, baud }: Pacing): void {
    this.via = via;
    this.byteMs = (1000 * BITS_PER_BYTE) / baud;
    this.charMs = this.byteMs * this.manners.bytesPerChar;
    this.echoCharMs = 0;
  }

  timeFor(chars: number): number {
    return chars * Math.max(this.charMs, this.echoCharMs);
  }

  occupy(body: string, now: number): void {
    this.recent = [...this.recent.slice(1 - REMEMBERED_LINES), { body, at: now, echoed: false }];
    this.forgivenAt = Math.max(this.forgivenAt, now) + this.manners.lineMs;
  }

  /** A line was answered this soon. A socket or a pty is far faster than its nominal speed. */
  witness(chars: number, elapsedMs: number): void {
    this.charMs = Math.min(this.charMs, elapsedMs / chars);
  }

  /** A line of our colour has come back. If it is ours, its delay shows what a character really costs. */
  hearEcho(bodies: readonly string[], now: number): void {
    const line = this.recent.findLast(({ body }) => bodies.includes(body));
    if (!line || line.echoed) return;
    line.echoed = true;
    const charMs = (now - line.at) / (FRAMING_CHARS + line.body.length);
    this.echoCharMs = Math.min(charMs, MAX_BYTES_PER_CHAR * this.byteMs);
  }
}
