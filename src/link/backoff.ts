import { MAX_LINE_CHARS } from './frame.js';
import type { Wire } from './pacer.js';
import { LONG_SILENCE_MS, MAX_BACKOFF_MS, RARE_PROBE_MS } from './timeouts.js';

/** Gentle, because on a noisy line the first dozen greetings may all be lost. */
const GROWTH = 1.25;

/** When to repeat a greeting or a hello: at once, then ever more slowly. */
export class Beat {
  dueAt = -Infinity;
  private count = 0;
  private firstAt: number | undefined;

  constructor(private readonly wire: Wire) {}

  strike(now: number): void {
    this.firstAt ??= now;
    const baseMs = this.wire.manners.patienceMs + this.wire.timeFor(MAX_LINE_CHARS);
    const gapMs = Math.min(baseMs * GROWTH ** this.count++, Math.max(MAX_BACKOFF_MS, 3 * baseMs));
    this.dueAt = now + (now - this.firstAt > LONG_SILENCE_MS ? RARE_PROBE_MS : gapMs);
  }
}
