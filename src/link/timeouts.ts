import { MAX_LINE_CHARS } from './codec/frame.js';
import { lineChars } from './codec/packet.js';
import type { Noise } from './noise.js';
import type { Pacer } from './pacer.js';

/** Gentle, because on a noisy line the first dozen greetings may all be lost. */
const GROWTH = 1.25;

/** When to repeat a greeting or a hello: at once, then ever more slowly. */
export class Backoff {
  dueAt = -Infinity;
  private count = 0;
  private firstAt: number | undefined;

  constructor(private readonly pacer: Pacer) {}

  recordSend(now: number): void {
    this.firstAt ??= now;
    const baseMs = this.pacer.profile.rtoMarginMs + this.pacer.timeFor(MAX_LINE_CHARS);
    const gapMs = Math.min(baseMs * GROWTH ** this.count++, Math.max(MAX_BACKOFF_MS, 3 * baseMs));
    this.dueAt = now + (now - this.firstAt > LONG_SILENCE_MS ? RARE_PROBE_MS : gapMs);
  }
}

/** How long to wait for an answer, learnt from how long answers have taken. */

/** Back-off stops here, so that play goes on soon after an outage. */
export const MAX_BACKOFF_MS = 5000;
/** After this much silence somebody else may be listening, so we only probe now and then. */
export const LONG_SILENCE_MS = 180_000;
export const RARE_PROBE_MS = 30_000;

const FIRST_GUESS_MS = 150;
const MIN_QUIET_MS = 5000;
const TIMEOUTS_UNTIL_QUIET = 5;
const REMEMBERED_TRIPS = 16;
/** So many slow trips in a row are a queue, not bad luck. */
const QUEUE_TRIPS = 3;
const NOISY_QUEUE_TRIPS = 10;
/** So many of the remembered trips needed a resend: patience no longer pays. */
const LOSSY_TRIPS = 2;
/** On a noisy line a few failures in a row mean nothing, so back-off starts late. */
const NOISY_TRIES = 4;
const EAGER_TRIES = 20;
/** Lets a prompt answer arrive just before the repeat would take the wire. */
const EAGER_SLACK_MS = 10;
/** So many packets in a row, over so long, with nothing new in them: copies are piling up in a queue. */
const GLUT_PACKETS = 12;
const GLUT_MS = 1500;
/** For how many trips the first glut stops the copies. Each further glut stops them for longer. */
const SOBER_TRIPS = 100;
const MOVE_CHARS = lineChars(3);

interface Trip {
  /** From the first sending to the answer. If the packet was resent, the true time may be less. */
  readonly totalMs: number;
  /** The same, less the time that our own line took to leave. */
  readonly waitMs: number;
  readonly resent: boolean;
}

export class Timeouts {
  private trips: Trip[] = [];
  private smooth: { meanMs: number; deviationMs: number } | undefined;
  private stalePackets = 0;
  private staleSince = 0;
  private gluts = 0;
  private soberTrips = 0;

  constructor(
    private readonly pacer: Pacer,
    private readonly noise: Noise,
  ) {}

  /** A timeout is put down to noise rather than to delay, so backing off would not help. */
  get blamesNoise(): boolean {
    return this.noise.present && this.soberTrips === 0;
  }

  /** On a cable of our own a needless copy costs nothing, and with noise it is often needed. */
  get eager(): boolean {
    return this.blamesNoise && this.pacer.via === 'direct';
  }

  get roundTripMs(): number | undefined {
    const totals = this.trips.slice(-QUEUE_TRIPS).map(({ totalMs }) => totalMs);
    return totals.length > 0 ? Math.round(Math.min(...totals)) : undefined;
  }

  /** How long without an answer before the player is told. */
  get quietMs(): number {
    return Math.min(RARE_PROBE_MS, Math.max(MIN_QUIET_MS, TIMEOUTS_UNTIL_QUIET * this.usualMs()));
  }

  /** A sound packet has arrived. After a gap, our packets in flight rightly earn some with no news. */
  hear(news: boolean, inFlight: number, now: number): void {
    if (news) this.stalePackets = 0;
    else if (this.stalePackets++ === 0) this.staleSince = now;
    const glut = this.stalePackets >= GLUT_PACKETS + 2 * inFlight && now - this.staleSince >= GLUT_MS;
    if (glut && this.eager) this.soberTrips = SOBER_TRIPS * 4 ** this.gluts++;
  }

  record(chars: number, totalMs: number, resent: boolean): void {
    if (this.soberTrips > 0) this.soberTrips--;
    this.pacer.witness(chars, totalMs);
    const waitMs = Math.max(0, totalMs - this.pacer.timeFor(chars));
    this.trips = [...this.trips.slice(1 - REMEMBERED_TRIPS), { totalMs, waitMs, resent }];
    if (resent) return;
    // Jacobson's estimator, with Karn's rule and the gains of RFC 6298.
    const { meanMs, deviationMs } = this.smooth ?? { meanMs: waitMs, deviationMs: waitMs / 2 };
    this.smooth = {
      meanMs: meanMs + (waitMs - meanMs) / 8,
      deviationMs: deviationMs + (Math.abs(waitMs - meanMs) - deviationMs) / 4,
    };
  }

  /** How long an acknowledgement waits for a reply to ride on. A defence is followed by a move. */
  ackDelayMs(afterMessage: boolean): number {
    return this.pacer.profile.ackDelayMs + (afterMessage ? this.pacer.timeFor(MOVE_CHARS) : 0);
  }

  /** From the start of a line to its repeat, after so many timeouts. */
  after(chars: number, tries: number, copyNext: boolean): number {
    const lineMs = this.pacer.timeFor(chars);
    if (!this.eager) return lineMs + backedOff(this.usualMs(), tries - (this.blamesNoise ? NOISY_TRIES : 0));
    // Lines go in pairs. The copy is off the wire before a prompt answer is in, so it delays nothing.
    if (copyNext && tries < EAGER_TRIES) return lineMs;
    return backedOff(this.promptMs(), tries - EAGER_TRIES);
  }

  private usualMs(): number {
    const { rtoMarginMs } = this.pacer.profile;
    const { meanMs, deviationMs } = this.smooth ?? { meanMs: FIRST_GUESS_MS, deviationMs: 0 };
    const lossy = this.trips.filter(({ resent }) => resent).length >= LOSSY_TRIPS;
    // The answer may ride on a full line, behind another that had just begun.
    const slackMs = lossy ? 2 * this.ackDelayMs(true) : rtoMarginMs + this.pacer.timeFor(2 * MAX_LINE_CHARS);
    return Math.max(meanMs + Math.max(4 * deviationMs, slackMs), this.queueMs());
  }

  /** A queue that nobody told us of makes every packet late, so that Karn's rule allows no sample. */
  private queueMs(): number {
    const count = this.noise.present ? NOISY_QUEUE_TRIPS : QUEUE_TRIPS;
    return this.pacer.via === 'direct' && this.trips.length >= count ? this.leastWaitMs(count) : 0;
  }

  /** A trip that needed copies says how long a prompt answer takes at most, so it can only lower the guess. */
  private promptMs(): number {
    const guessMs = Math.max(FIRST_GUESS_MS, this.smooth?.meanMs ?? 0);
    const leastMs = Math.min(guessMs, this.leastWaitMs(REMEMBERED_TRIPS));
    return Math.max(leastMs, this.pacer.timeFor(MOVE_CHARS)) + EAGER_SLACK_MS;
  }

  private leastWaitMs(count: number): number {
    return Math.min(...this.trips.slice(-count).map(({ waitMs }) => waitMs));
  }
}

function backedOff(baseMs: number, doublings: number): number {
  return Math.min(RARE_PROBE_MS, Math.max(baseMs, Math.min(baseMs * 2 ** doublings, MAX_BACKOFF_MS)));
}
