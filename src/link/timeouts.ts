/** When to send again: the retransmission timeout (RTO), learnt from round-trip times (RTT), and back-off. */
import { clamp } from '../base/numbers.js';
import { MAX_LINE_CHARS } from './codec/frame.js';
import { lineChars } from './codec/packet.js';
import type { Noise } from './noise.js';
import type { Pacer } from './pacer.js';

/** Back-off stops here, so that play goes on soon after an outage. */
const MAX_BACKOFF_MS = 5000;
/** After this much silence somebody else may be on the line, so we send only once in `MAX_RTO_MS`. */
export const LONG_SILENCE_MS = 180_000;
const MAX_RTO_MS = 30_000;
/** In a shared channel the gaps go on doubling, up to this. A peer that arrives greets us, so it does not wait. */
const MAX_SHARED_GAP_MS = 600_000;
/** Gentle, because on a noisy line the first dozen greetings may all be lost. */
const HANDSHAKE_BACKOFF = 1.25;

/** The gains of RFC 6298. */
const ALPHA = 1 / 8;
const BETA = 1 / 4;
const K = 4;
const INITIAL_RTT_MS = 150;
const RTT_WINDOW = 16;

const MIN_QUIET_MS = 5000;
const RTOS_UNTIL_QUIET = 5;
/** So many slow round trips in a row are a queue, not bad luck. */
const QUEUE_SAMPLES = 3;
const NOISY_QUEUE_SAMPLES = 10;
/** With so many resent packets in the window, the line is lossy and a long minimum RTO only wastes time. */
const LOSSY_SAMPLES = 2;
/** On a noisy line a few failures in a row mean nothing, so back-off starts only after so many. */
const NOISY_TRIES = 4;
const COPY_TRIES = 20;
/** Lets a prompt answer arrive just before the next copy would take the line. */
const COPY_SLACK_MS = 10;
/** So many packets in a row, over so long, with nothing new in them: our copies are piling up in a queue. */
const CONGESTION_PACKETS = 12;
const CONGESTION_MS = 1500;
/** For how many round trips congestion stops the copies. Never for good, since the queue may go away. */
const CONGESTION_PAUSE = { first: 100, later: 400 };
const MOVE_CHARS = lineChars(3);

interface Sample {
  /** From the first sending to the answer. If the packet was resent, the true time may be less. */
  readonly rttMs: number;
  /** The same, less the time that our own line took to leave. */
  readonly waitMs: number;
  readonly resent: boolean;
}

export class Timeouts {
  private samples: Sample[] = [];
  private estimate: { srtt: number; rttvar: number } | undefined;
  private duplicates = 0;
  private duplicatesSince = 0;
  private congestions = 0;
  private pauseLeft = 0;

  constructor(
    private readonly pacer: Pacer,
    private readonly noise: Noise,
  ) {}

  /** A timeout is put down to noise rather than to congestion, so backing off would not help. */
  get lossIsNoise(): boolean {
    return this.noise.present && this.pauseLeft === 0;
  }

  /** Whether to repeat packets before any timeout. On a cable a copy costs nothing, and noise often needs it. */
  get sendsCopies(): boolean {
    return this.lossIsNoise && this.pacer.via === 'direct';
  }

  get roundTripMs(): number | undefined {
    const latest = this.samples.slice(-QUEUE_SAMPLES).map(({ rttMs }) => rttMs);
    return latest.length > 0 ? Math.round(Math.min(...latest)) : undefined;
  }

  /** How long without an answer before the player is told. */
  get quietMs(): number {
    return Math.min(MAX_RTO_MS, Math.max(MIN_QUIET_MS, RTOS_UNTIL_QUIET * this.rtoMs()));
  }

  /** Watches for congestion. One loss makes each packet in flight draw answers with nothing new, so those are allowed for. */
  hearPacket(isNew: boolean, inFlight: number, now: number): void {
    if (isNew) this.duplicates = 0;
    else if (this.duplicates++ === 0) this.duplicatesSince = now;
    const congested =
      this.duplicates >= CONGESTION_PACKETS + 2 * inFlight && now - this.duplicatesSince >= CONGESTION_MS;
    if (congested && this.sendsCopies)
      this.pauseLeft = CONGESTION_PAUSE[this.congestions++ ? 'later' : 'first'];
  }

  sample(chars: number, rttMs: number, resent: boolean): void {
    if (this.pauseLeft > 0) this.pauseLeft--;
    this.pacer.hearAnswer(chars, rttMs);
    const waitMs = Math.max(0, rttMs - this.pacer.timeFor(chars));
    this.samples = [...this.samples.slice(1 - RTT_WINDOW), { rttMs, waitMs, resent }];
    // Karn's rule: the answer to a resent packet may be to either sending.
    if (resent) return;
    const { srtt, rttvar } = this.estimate ?? { srtt: waitMs, rttvar: waitMs / 2 };
    this.estimate = {
      srtt: srtt + ALPHA * (waitMs - srtt),
      rttvar: rttvar + BETA * (Math.abs(waitMs - srtt) - rttvar),
    };
  }

  /** How long an acknowledgement waits for a reply to carry it. A move often follows a short message. */
  ackDelayMs(afterShort: boolean): number {
    return this.pacer.profile.ackDelayMs + (afterShort ? this.pacer.timeFor(MOVE_CHARS) : 0);
  }

  /** From the start of a line to its repeat, after so many timeouts. */
  resendAfterMs(chars: number, tries: number, copyNext: boolean): number {
    const lineMs = this.pacer.timeFor(chars);
    if (!this.sendsCopies)
      return lineMs + backedOff(this.rtoMs(), tries - (this.lossIsNoise ? NOISY_TRIES : 0));
    // Lines go in pairs. The copy has left before a prompt answer is in, so it delays nothing.
    if (copyNext && tries < COPY_TRIES) return lineMs;
    return backedOff(this.copyIntervalMs(), tries - COPY_TRIES);
  }

  /** From one probe to the next, once the peer has been silent for longer than `LONG_SILENCE_MS`. */
  probeAfterMs(silentMs: number): number {
    return this.pacer.profile.shared ? Math.min(silentMs, MAX_SHARED_GAP_MS) : MAX_RTO_MS;
  }

  private rtoMs(): number {
    const { srtt, rttvar } = this.estimate ?? { srtt: INITIAL_RTT_MS, rttvar: 0 };
    const lossy = this.samples.filter(({ resent }) => resent).length >= LOSSY_SAMPLES;
    // The answer may come in a full line, behind another that had just begun.
    const cleanMs = this.pacer.profile.minRtoMs + this.pacer.timeFor(2 * MAX_LINE_CHARS);
    const marginMs = lossy ? 2 * this.ackDelayMs(true) : cleanMs;
    return Math.max(srtt + Math.max(K * rttvar, marginMs), this.queueDelayMs());
  }

  /** Behind a queue every packet is late and is resent, so Karn's rule would never let us learn the longer delay. */
  private queueDelayMs(): number {
    const count = this.noise.present ? NOISY_QUEUE_SAMPLES : QUEUE_SAMPLES;
    return this.pacer.via === 'direct' && this.samples.length >= count ? this.minWaitMs(count) : 0;
  }

  /** The time of a prompt answer. A resent packet's round trip is an upper bound, so it can only lower this. */
  private copyIntervalMs(): number {
    const guessMs = Math.max(INITIAL_RTT_MS, this.estimate?.srtt ?? 0);
    const leastMs = Math.min(guessMs, this.minWaitMs(RTT_WINDOW));
    return Math.max(leastMs, this.pacer.timeFor(MOVE_CHARS)) + COPY_SLACK_MS;
  }

  private minWaitMs(count: number): number {
    return Math.min(...this.samples.slice(-count).map(({ waitMs }) => waitMs));
  }
}

function backedOff(baseMs: number, doublings: number): number {
  return Math.min(MAX_RTO_MS, Math.max(baseMs, Math.min(baseMs * 2 ** doublings, MAX_BACKOFF_MS)));
}

/** When to repeat a greeting or a hello, with no round trip to go by: at once, then ever more slowly. */
export class Backoff {
  dueAt = -Infinity;
  private count = 0;
  private firstAt: number | undefined;

  constructor(private readonly pacer: Pacer) {}

  recordSend(now: number): void {
    this.firstAt ??= now;
    const baseMs = this.pacer.profile.minRtoMs + this.pacer.timeFor(MAX_LINE_CHARS);
    const gapMs = Math.min(baseMs * HANDSHAKE_BACKOFF ** this.count++, Math.max(MAX_BACKOFF_MS, 3 * baseMs));
    const waitedMs = now - this.firstAt;
    if (this.pacer.profile.shared) this.dueAt = now + clamp(waitedMs, gapMs, MAX_SHARED_GAP_MS);
    else this.dueAt = now + (waitedMs > LONG_SILENCE_MS ? MAX_RTO_MS : gapMs);
  }
}
