/**
 * Two streams of messages between one pair of programs.
 *
 * - Every packet acknowledges. One with a payload, or a poll, is owed an acknowledgement in turn.
 * - The sender repeats the oldest missing bytes when its timer runs out. It never waits to be asked.
 * - With nothing owed and nothing missing, nothing is sent.
 */

import { GROUP_BYTES } from './codec/base29.js';
import { DAMAGE_HEARD, lineChars, MAX_PAYLOAD_BYTES, type Nonces, type Packet } from './codec/packet.js';
import { MIN_PAYLOAD_BYTES, type Noise } from './noise.js';
import { type Fragment, ReceiveBuffer, SendBuffer } from './streams.js';
import { LONG_SILENCE_MS, type Timeouts } from './timeouts.js';

const NOTHING = new Uint8Array();
/** One timeout may be a lost line or a slow answer. More point to noise, which shorter packets escape. */
const RESENDS_AT_FULL_SIZE = 1;
/** On a noisy cable a packet is repeated before any answer could come, so more repeats are allowed. */
const COPIES_AT_FULL_SIZE = 6;
/** Reports of damage are limited: another game on the line hears each as damage, and would report it in turn. */
const MAX_REPORTS = 4;
const REPORTS_PER_MESSAGE = 1 / 8;

/** The retransmission timer, which runs for the oldest unanswered packet. */
interface Timer {
  /** When the peer last made progress, or else when the waiting began. */
  readonly since: number;
  startedAt: number;
  chars: number;
  timeouts: number;
}

export class Session {
  private readonly incoming = new ReceiveBuffer();
  private readonly outgoing = new SendBuffer();
  private timer: Timer | undefined;
  private polling = false;
  private reporting = false;
  private reportsLeft = MAX_REPORTS;
  private ackDueAt = Infinity;
  /** The one packet whose round trip is being measured. */
  private rttProbe: { end: number; chars: number; sentAt: number; resent: boolean } | undefined;
  /** Timeouts since the last round trip that needed no resend. */
  private backoff = 0;
  /** Halved when long packets keep failing, because we cannot hear the noise on our outgoing line. */
  private sizeLimit = MAX_PAYLOAD_BYTES;

  constructor(
    readonly nonces: Nonces,
    private readonly noise: Noise,
    private readonly timeouts: Timeouts,
  ) {}

  get counts(): { received: number; sent: number; acked: number } {
    return { received: this.incoming.received, sent: this.outgoing.sent, acked: this.outgoing.acked };
  }

  get backlog(): number {
    return this.outgoing.backlog;
  }

  /** When an answer is so late that the peer counts as quiet. */
  get quietAt(): number {
    return this.timer ? this.timer.since + this.timeouts.quietMs : Infinity;
  }

  /** When `next` will have a packet. */
  get dueAt(): number {
    const ready = this.outgoing.fresh(this.size) || (this.polling && !this.timer);
    return ready ? -Infinity : Math.min(this.ackDueAt, this.resendAt);
  }

  send(message: Uint8Array): void {
    this.outgoing.push(message);
  }

  /** Asks for a sign of life, again and again until one comes. */
  poll(): void {
    this.polling = true;
  }

  /** There is reason to think that the line is back. */
  resendNow(): void {
    this.backoff = 0;
    if (this.timer) this.timer.startedAt = -Infinity;
  }

  /** The peer's old lines are still arriving. Its answer may be queued behind them, so restart the timer. */
  hearStale(now: number): void {
    if (this.timer && this.timer.timeouts > 0 && !this.timeouts.lossIsNoise) this.timer.startedAt = now;
  }

  /** A frame on a direct line was damaged: the peer is there, and the line is noisy. */
  hearDamage(now: number): void {
    if (this.timeouts.sendsCopies && now < this.quietAt) this.backoff = 0;
    this.reporting = this.reportsLeft >= 1;
    if (this.reporting && !this.timer) this.oweAck(now, false);
  }

  /** The messages that this packet completes. */
  receive(packet: Packet, now: number): Uint8Array[] {
    const { offset, payload, last, ack } = packet;
    const repeated = payload.length > 0 && offset + payload.length <= this.incoming.received;
    const messages = this.incoming.accept(packet);
    this.noise.hear(lineChars(payload.length), payload.length === 0 && offset === DAMAGE_HEARD);
    this.reportsLeft = Math.min(MAX_REPORTS, this.reportsLeft + messages.length * REPORTS_PER_MESSAGE);
    const progress = this.outgoing.acknowledge(ack);
    if (progress) this.advance(ack, now);
    else this.hearStale(now);
    if (!this.outgoing.oldest) this.timer = undefined;
    this.polling = false;
    this.timeouts.hearPacket(progress || (payload.length > 0 && !repeated), this.outgoing.inFlight, now);
    // A repeated packet needs no bare acknowledgement if our next copy is about to carry one.
    const answeredAnyway = repeated && this.timer !== undefined && this.timeouts.sendsCopies;
    const asked = (payload.length > 0 || last) && !answeredAnyway;
    const afterShort = messages.length > 0 && payload.length <= MIN_PAYLOAD_BYTES;
    if (asked || (this.reporting && !this.timer)) this.oweAck(now, afterShort);
    return messages;
  }

  /** The packet to send now, if any. */
  next(now: number): { packet: Packet; resent: boolean } | undefined {
    if (this.dueAt > now) return undefined;
    const { fragment, resent } = this.choose(now);
    this.ackDueAt = Infinity;
    return { packet: { ack: this.incoming.received, ...fragment }, resent };
  }

  private get size(): number {
    return Math.min(this.sizeLimit, this.noise.bestPayload);
  }

  private get triesAtFullSize(): number {
    return this.timeouts.sendsCopies ? COPIES_AT_FULL_SIZE : RESENDS_AT_FULL_SIZE;
  }

  private get resendAt(): number {
    if (!this.timer) return Infinity;
    const { since, startedAt, chars, timeouts } = this.timer;
    const silentMs = startedAt - since;
    if (silentMs > LONG_SILENCE_MS) return startedAt + this.timeouts.probeAfterMs(silentMs);
    const tries = this.timeouts.sendsCopies ? Math.min(timeouts, this.backoff) : this.backoff;
    return startedAt + this.timeouts.resendAfterMs(chars, tries, timeouts % 2 === 0);
  }

  private oweAck(now: number, afterShort: boolean): void {
    this.ackDueAt = Math.min(this.ackDueAt, now + this.timeouts.ackDelayMs(afterShort));
  }

  private choose(now: number): { fragment: Fragment; resent: boolean } {
    const fresh = this.outgoing.fresh(this.size);
    if (fresh) return { fragment: this.sendFirst(fresh, now), resent: false };
    const missing = this.timer && this.resendAt <= now ? this.timeOut(this.timer, now) : undefined;
    if (missing) return { fragment: missing, resent: true };
    if (this.polling) this.timer ??= startTimer(now, lineChars(0));
    const offset = this.reporting ? DAMAGE_HEARD : 0;
    if (this.reporting) this.reportsLeft--;
    this.reporting = false;
    return { fragment: { offset, payload: NOTHING, last: this.polling }, resent: false };
  }

  private sendFirst(fragment: Fragment, now: number): Fragment {
    const chars = lineChars(fragment.payload.length);
    if (!this.outgoing.oldest || this.timeouts.sendsCopies) {
      this.timer = { ...startTimer(now, chars), since: this.timer?.since ?? now };
    }
    this.outgoing.markSent(fragment, now);
    this.rttProbe ??= { end: this.outgoing.sent, chars, sentAt: now, resent: false };
    return fragment;
  }

  /** What to send again. Undefined if it is only a poll that waits. */
  private timeOut(timer: Timer, now: number): Fragment | undefined {
    const { sendsCopies } = this.timeouts;
    const failedBytes = this.outgoing.missing(this.size)?.payload.length ?? 0;
    if (timer.timeouts >= this.triesAtFullSize && failedBytes > MIN_PAYLOAD_BYTES) {
      const half = GROUP_BYTES * Math.floor(failedBytes / GROUP_BYTES / 2);
      this.sizeLimit = Math.max(MIN_PAYLOAD_BYTES, half);
    }
    const first = this.outgoing.missing(this.size);
    // No answer to one copy can be back before the next leaves, so every other copy is of the second packet.
    const sendSecond = sendsCopies && first && timer.timeouts % 2 === 1 && now < this.quietAt;
    const fragment = (sendSecond && this.outgoing.missing(this.size, first.payload.length)) || first;
    timer.timeouts++;
    timer.startedAt = now;
    timer.chars = lineChars(fragment?.payload.length ?? 0);
    this.backoff++;
    if (this.rttProbe) this.rttProbe.resent = true;
    return fragment;
  }

  private advance(ack: number, now: number): void {
    const afterOutage = now >= this.quietAt;
    if (afterOutage || this.timeouts.lossIsNoise) this.backoff = 0;
    if (this.timer && this.timer.timeouts < this.triesAtFullSize) {
      this.sizeLimit = Math.min(MAX_PAYLOAD_BYTES, this.sizeLimit + GROUP_BYTES);
    }
    if (this.rttProbe && ack >= this.rttProbe.end) {
      const { chars, sentAt, resent } = this.rttProbe;
      this.timeouts.sample(chars, now - sentAt, resent);
      if (!resent) this.backoff = 0;
      this.rttProbe = undefined;
    }
    const { oldest } = this.outgoing;
    if (!oldest) return;
    this.timer = startTimer(now, lineChars(Math.min(oldest.end - ack, this.size)));
    // In other cases the next packet may well be in a queue, so it gets a full timeout from now.
    if (afterOutage || this.timeouts.sendsCopies) this.timer.startedAt = oldest.sentAt;
  }
}

function startTimer(now: number, chars: number): Timer {
  return { since: now, startedAt: now, chars, timeouts: 0 };
}
