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
import { type Fragment, Inbox, Outbox } from './streams.js';
import { LONG_SILENCE_MS, RARE_PROBE_MS, type Timeouts } from './timeouts.js';

const NOTHING = new Uint8Array();
/** One timeout may be a lost line or a slow answer. More point to noise, which shorter packets escape. */
const RESENDS_AT_FULL_SIZE = 1;
/** Copies come far sooner than resends, and most are needless. */
const COPIES_AT_FULL_SIZE = 6;
/** Reports of damage are rationed: to another game in the channel each is damage to report in turn. */
const MAX_REPORTS = 4;
const REPORTS_PER_MESSAGE = 1 / 8;

/** The oldest packet that waits for an answer. */
interface Wait {
  /** When the opponent last made progress, or else when the waiting began. */
  readonly since: number;
  timerFrom: number;
  chars: number;
  timeouts: number;
}

export class Session {
  private readonly inbox = new Inbox();
  private readonly outbox = new Outbox();
  private wait: Wait | undefined;
  private polling = false;
  private reporting = false;
  private reportsLeft = MAX_REPORTS;
  private ackDueAt = Infinity;
  /** The one packet whose round trip is being measured. */
  private timed: { end: number; chars: number; sentAt: number; resent: boolean } | undefined;
  /** Timeouts since a round trip was last measured beyond doubt. */
  private backoff = 0;
  /** Halved when long packets keep failing, for we do not hear the noise that strikes them. */
  private sizeLimit = MAX_PAYLOAD_BYTES;

  constructor(
    readonly nonces: Nonces,
    private readonly noise: Noise,
    private readonly timeouts: Timeouts,
  ) {}

  get counts(): { received: number; sent: number } {
    return { received: this.inbox.received, sent: this.outbox.sent };
  }

  get backlog(): number {
    return this.outbox.backlog;
  }

  /** When the opponent will have left us waiting too long. */
  get quietAt(): number {
    return this.wait ? this.wait.since + this.timeouts.quietMs : Infinity;
  }

  /** When `next` will have a packet. */
  get dueAt(): number {
    const ready = this.outbox.fresh(this.size) || (this.polling && !this.wait);
    return ready ? -Infinity : Math.min(this.ackDueAt, this.resendAt);
  }

  send(message: Uint8Array): void {
    this.outbox.push(message);
  }

  /** Asks for a sign of life, again and again until one comes. */
  poll(): void {
    this.polling = true;
  }

  /** There is reason to think that the line is back. */
  hurry(): void {
    this.backoff = 0;
    if (this.wait) this.wait.timerFrom = -Infinity;
  }

  /** The opponent is heard, yet has not answered. Its answer may be further back in the same queue. */
  hearOldNews(now: number): void {
    if (this.wait && this.wait.timeouts > 0 && !this.timeouts.blamesNoise) this.wait.timerFrom = now;
  }

  /** A frame on a direct line was damaged: the opponent is there, and the line is noisy. */
  hearDamage(now: number): void {
    if (this.timeouts.eager && now < this.quietAt) this.backoff = 0;
    this.reporting = this.reportsLeft >= 1;
    if (this.reporting && !this.wait) this.oweAck(now, false);
  }

  /** The messages that this packet completes. */
  receive(packet: Packet, now: number): Uint8Array[] {
    const { offset, payload, last, ack } = packet;
    const repeated = payload.length > 0 && offset + payload.length <= this.inbox.received;
    const messages = this.inbox.accept(packet);
    this.noise.hear(lineChars(payload.length), payload.length === 0 && offset === DAMAGE_HEARD);
    this.reportsLeft = Math.min(MAX_REPORTS, this.reportsLeft + messages.length * REPORTS_PER_MESSAGE);
    const progress = this.outbox.acknowledge(ack);
    if (progress) this.advance(ack, now);
    else this.hearOldNews(now);
    if (!this.outbox.oldest) this.wait = undefined;
    this.polling = false;
    this.timeouts.hear(progress || (payload.length > 0 && !repeated), this.outbox.inFlight, now);
    // Our own next copy will answer a copy, and a bare acknowledgement would only be in its way.
    const answeredAnyway = repeated && this.wait !== undefined && this.timeouts.eager;
    const asked = (payload.length > 0 || last) && !answeredAnyway;
    if (asked || (this.reporting && !this.wait)) this.oweAck(now, messages.length > 0);
    return messages;
  }

  /** The packet to put on a free wire now, if any. */
  next(now: number): { packet: Packet; resent: boolean } | undefined {
    if (this.dueAt > now) return undefined;
    const { fragment, resent } = this.choose(now);
    this.ackDueAt = Infinity;
    return { packet: { ...fragment, ack: this.inbox.received }, resent };
  }

  private get size(): number {
    return Math.min(this.sizeLimit, this.noise.bestPayload);
  }

  private get triesAtFullSize(): number {
    return this.timeouts.eager ? COPIES_AT_FULL_SIZE : RESENDS_AT_FULL_SIZE;
  }

  private get resendAt(): number {
    if (!this.wait) return Infinity;
    const { since, timerFrom, chars, timeouts } = this.wait;
    if (timerFrom - since > LONG_SILENCE_MS) return timerFrom + RARE_PROBE_MS;
    const tries = this.timeouts.eager ? Math.min(timeouts, this.backoff) : this.backoff;
    return timerFrom + this.timeouts.after(chars, tries, timeouts % 2 === 0);
  }

  private oweAck(now: number, afterMessage: boolean): void {
    this.ackDueAt = Math.min(this.ackDueAt, now + this.timeouts.ackDelayMs(afterMessage));
  }

  private choose(now: number): { fragment: Fragment; resent: boolean } {
    const fresh = this.outbox.fresh(this.size);
    if (fresh) return { fragment: this.launch(fresh, now), resent: false };
    const missing = this.wait && this.resendAt <= now ? this.timeOut(this.wait, now) : undefined;
    if (missing) return { fragment: missing, resent: true };
    if (this.polling) this.wait ??= waitFrom(now, lineChars(0));
    const offset = this.reporting ? DAMAGE_HEARD : 0;
    if (this.reporting) this.reportsLeft--;
    this.reporting = false;
    return { fragment: { offset, payload: NOTHING, last: this.polling }, resent: false };
  }

  private launch(fragment: Fragment, now: number): Fragment {
    const chars = lineChars(fragment.payload.length);
    if (!this.outbox.oldest || this.timeouts.eager) {
      this.wait = { ...waitFrom(now, chars), since: this.wait?.since ?? now };
    }
    this.outbox.launch(fragment, now);
    this.timed ??= { end: this.outbox.sent, chars, sentAt: now, resent: false };
    return fragment;
  }

  /** What to send again. Undefined if it is only a poll that waits. */
  private timeOut(wait: Wait, now: number): Fragment | undefined {
    const { eager } = this.timeouts;
    const failedBytes = this.outbox.missing(this.size)?.payload.length ?? 0;
    if (wait.timeouts >= this.triesAtFullSize && failedBytes > MIN_PAYLOAD_BYTES) {
      const half = GROUP_BYTES * Math.floor(failedBytes / GROUP_BYTES / 2);
      this.sizeLimit = Math.max(MIN_PAYLOAD_BYTES, half);
    }
    const first = this.outbox.missing(this.size);
    // No answer to one copy can be back before the next leaves, so the next packet takes a turn.
    const secondsTurn = eager && first && wait.timeouts % 2 === 1 && now < this.quietAt;
    const fragment = (secondsTurn && this.outbox.missing(this.size, first.payload.length)) || first;
    wait.timeouts++;
    wait.timerFrom = now;
    wait.chars = lineChars(fragment?.payload.length ?? 0);
    this.backoff++;
    if (this.timed) this.timed.resent = true;
    return fragment;
  }

  private advance(ack: number, now: number): void {
    const afterOutage = now >= this.quietAt;
    if (afterOutage || this.timeouts.blamesNoise) this.backoff = 0;
    if (this.wait && this.wait.timeouts < this.triesAtFullSize) {
      this.sizeLimit = Math.min(MAX_PAYLOAD_BYTES, this.sizeLimit + GROUP_BYTES);
    }
    if (this.timed && ack >= this.timed.end) {
      const { chars, sentAt, resent } = this.timed;
      this.timeouts.record(chars, now - sentAt, resent);
      if (!resent) this.backoff = 0;
      this.timed = undefined;
    }
    const { oldest } = this.outbox;
    if (!oldest) return;
    this.wait = waitFrom(now, lineChars(Math.min(oldest.end - ack, this.size)));
    // Elsewhere the next packet may well be in a queue, and gets a full timeout from now.
    if (afterOutage || this.timeouts.eager) this.wait.timerFrom = oldest.sentAt;
  }
}

function waitFrom(now: number, chars: number): Wait {
  return { since: now, timerFrom: now, chars, timeouts: 0 };
}
