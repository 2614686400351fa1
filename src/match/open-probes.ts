import { OK, type Result } from '../base/result.js';
import type { LocalSide } from './local-side.js';
import { refuse } from './wording.js';

/** Long enough for a round trip through IRC or at 300 baud, with a resend or two. */
const ANSWER_WAIT_MS = 10_000;

export type Probe = 'ping' | 'sanity-check';

const UNANSWERED: Readonly<Record<Probe, string>> = {
  ping: 'No Pong came.',
  'sanity-check': 'The sanity check got no answer.',
};

/** Pings and sanity checks that wait for an answer. The player is warned if none comes. */
export class OpenProbes {
  private readonly askedAt = new Map<Probe, number>();

  constructor(private readonly local: LocalSide) {}

  get deadline(): number {
    return Math.min(...this.askedAt.values()) + ANSWER_WAIT_MS;
  }

  isOpen(probe: Probe): boolean {
    return this.askedAt.has(probe);
  }

  ask(probe: Probe, now: number): Result {
    if (probe === 'sanity-check' && !this.local.log?.referee) return refuse('no-board');
    if (this.isOpen(probe)) return refuse('probe-open');
    this.askedAt.set(probe, now);
    return OK;
  }

  /** Whether it was open. */
  close(probe: Probe): boolean {
    return this.askedAt.delete(probe);
  }

  receivePong(now: number): void {
    const askedAt = this.askedAt.get('ping');
    if (askedAt !== undefined)
      this.local.inform(`Pong from ${this.local.them} after ${Math.round(now - askedAt)} ms.`);
    this.close('ping');
  }

  expire(now: number): void {
    for (const [probe, askedAt] of this.askedAt) {
      if (now < askedAt + ANSWER_WAIT_MS) continue;
      this.close(probe);
      this.local.warn(`${UNANSWERED[probe]} Check the line, and that ${this.local.them} is at the board.`);
    }
  }
}
