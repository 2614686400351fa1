import type { Packet } from './codec/packet.js';

export const MAX_MESSAGE_BYTES = 16 * 1024;

/** Puts the peer's bytes back in order, once each, and cuts them into messages. */
export class ReceiveBuffer {
  /** How many bytes have arrived without a gap. */
  received = 0;
  /** Bytes beyond a gap, by offset. A packet's 8-bit offset cannot reach far, which bounds the size. */
  private readonly early = new Map<number, { byte: number; last: boolean }>();
  private message: number[] = [];

  /** The messages that this packet completes. One that is over the limit is dropped. */
  accept({ offset, payload, last }: Packet): Uint8Array[] {
    for (const [index, byte] of payload.entries()) {
      if (offset + index < this.received) continue;
      this.early.set(offset + index, { byte, last: last && index === payload.length - 1 });
    }
    const messages: Uint8Array[] = [];
    for (let next = this.early.get(this.received); next; next = this.early.get(this.received)) {
      this.early.delete(this.received++);
      if (this.message.length <= MAX_MESSAGE_BYTES) this.message.push(next.byte);
      if (!next.last) continue;
      if (this.message.length <= MAX_MESSAGE_BYTES) messages.push(Uint8Array.from(this.message));
      this.message = [];
    }
    return messages;
  }
}

const WINDOW_PACKETS = 10;
/** Four full packets, and less than the 128 that a packet's 7-bit acknowledgement can tell apart. */
const WINDOW_BYTES = 108;

export type Fragment = Omit<Packet, 'ack'>;

/** A packet that has been sent and not acknowledged. */
interface Flight {
  readonly end: number;
  readonly sentAt: number;
}

/** Our messages, from queued to acknowledged. They are cut only as they leave, to the size wanted then. */
export class SendBuffer {
  /** How many bytes the peer has acknowledged. */
  acked = 0;
  private readonly messages: { readonly offset: number; readonly bytes: Uint8Array }[] = [];
  private flights: Flight[] = [];
  private queued = 0;

  /** How many bytes have been sent at least once. */
  get sent(): number {
    return this.flights.at(-1)?.end ?? this.acked;
  }

  get backlog(): number {
    return this.queued - this.acked;
  }

  get inFlight(): number {
    return this.flights.length;
  }

  get oldest(): Flight | undefined {
    return this.flights[0];
  }

  push(bytes: Uint8Array): void {
    this.messages.push({ offset: this.queued, bytes: Uint8Array.from(bytes) });
    this.queued += bytes.length;
  }

  /** The next bytes that have never been sent, if the window has room for them. */
  fresh(size: number): Fragment | undefined {
    const fragment = this.cut(this.sent, size);
    if (!fragment || this.inFlight >= WINDOW_PACKETS) return undefined;
    return fragment.offset + fragment.payload.length - this.acked <= WINDOW_BYTES ? fragment : undefined;
  }

  markSent(fragment: Fragment, now: number): void {
    this.flights.push({ end: fragment.offset + fragment.payload.length, sentAt: now });
  }

  /** Bytes that were sent and not acknowledged: the first of them, or those after `skip`. */
  missing(size: number, skip = 0): Fragment | undefined {
    const offset = this.acked + skip;
    return offset < this.sent ? this.cut(offset, Math.min(size, this.sent - offset)) : undefined;
  }

  /** Returns whether this acknowledged anything new. */
  acknowledge(count: number): boolean {
    if (count <= this.acked) return false;
    this.acked = count;
    this.flights = this.flights.filter(({ end }) => end > count);
    const unfinished = this.messages.findIndex(({ offset, bytes }) => offset + bytes.length > count);
    this.messages.splice(0, unfinished < 0 ? this.messages.length : unfinished);
    return true;
  }

  private cut(offset: number, size: number): Fragment | undefined {
    const message = this.messages.find((each) => each.offset + each.bytes.length > offset);
    if (!message) return undefined;
    const start = offset - message.offset;
    const payload = message.bytes.subarray(start, start + size);
    return { offset, payload, last: start + size >= message.bytes.length };
  }
}
