import { type Problem, problem } from '../base/result.js';
import type { View } from '../games/game.js';
import type { Seat } from './seat.js';

/** Long enough for a round trip through IRC or at 300 baud, with a resend or two. */
const ANSWER_WAIT_MS = 10_000;

export type Probe = 'ping' | 'sanity-check';

const UNANSWERED: Readonly<Record<Probe, string>> = {
  ping: 'No Pong came.',
  'sanity-check': 'The sanity check got no answer.',
};

/** What the player has asked the opponent, and is told about if no answer comes. */
export class OpenProbes<V extends View> {
  private readonly askedAt = new Map<Probe, number>();

  constructor(private readonly seat: Seat<V>) {}

  get deadline(): number {
    return Math.min(...this.askedAt.values()) + ANSWER_WAIT_MS;
  }

  isOpen(probe: Probe): boolean {
    return this.askedAt.has(probe);
  }

  ask(probe: Probe, now: number): Problem | undefined {
    if (probe === 'sanity-check' && !this.seat.ledger?.referee) {
      return problem('There is no board to check until the game begins.');
    }
    if (this.isOpen(probe)) return problem('The last one is still waiting for its answer.');
    this.askedAt.set(probe, now);
    return undefined;
  }

  /** Whether it was open. */
  close(probe: Probe): boolean {
    return this.askedAt.delete(probe);
  }

  hearPong(now: number): void {
    const askedAt = this.askedAt.get('ping');
    if (askedAt !== undefined)
      this.seat.inform(`Pong from ${this.seat.them} after ${Math.round(now - askedAt)} ms.`);
    this.close('ping');
  }

  expire(now: number): void {
    for (const [probe, askedAt] of this.askedAt) {
      if (now < askedAt + ANSWER_WAIT_MS) continue;
      this.close(probe);
      this.seat.warn(`${UNANSWERED[probe]} Check the line, and that ${this.seat.them} is at the board.`);
    }
  }
}
