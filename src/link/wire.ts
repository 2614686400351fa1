import { MANNERS, type Manners, type Pacing, type Via } from './pacing.js';

/** A start bit, eight data bits and a stop bit. */
const BITS_PER_BYTE = 10;

/**
 * Says when the next line may leave. Lines wait here rather than in a buffer down the road, where
 * they would go stale and hold up a move.
 */
export class Wire {
  via!: Via;
  private charMs = 0;
  private last = { at: -Infinity, chars: 0 };
  /** When a server's flood counter will have forgotten all our lines. */
  private forgivenAt = -Infinity;

  constructor(pacing: Pacing) {
    this.pace(pacing);
  }

  get manners(): Manners {
    return MANNERS[this.via];
  }

  get freeAt(): number {
    const { gapMs, lineMs, burstLines } = this.manners;
    const drainedAt = this.last.at + Math.max(gapMs, this.timeFor(this.last.chars));
    return Math.max(drainedAt, this.forgivenAt - (burstLines - 1) * lineMs);
  }

  pace({ via, baud }: Pacing): void {
    this.via = via;
    this.charMs = (1000 * BITS_PER_BYTE * this.manners.bytesPerChar) / baud;
  }

  timeFor(chars: number): number {
    return chars * this.charMs;
  }

  occupy(chars: number, now: number): void {
    this.last = { at: now, chars };
    this.forgivenAt = Math.max(this.forgivenAt, now) + this.manners.lineMs;
  }

  /** A line was answered this soon. A socket or a pty is far faster than its nominal speed. */
  witness(chars: number, elapsedMs: number): void {
    this.charMs = Math.min(this.charMs, elapsedMs / chars);
  }
}
