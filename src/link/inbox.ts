import type { Packet } from './packet.js';

export const MAX_MESSAGE_BYTES = 16 * 1024;

/** Puts the opponent's bytes back in order, once each, and cuts them into messages. */
export class Inbox {
  private count = 0;
  /** Bytes beyond a gap, by offset. A packet's short offset cannot reach far, which bounds this. */
  private readonly early = new Map<number, { byte: number; last: boolean }>();
  private message: number[] = [];

  /** How many bytes have arrived without a gap. */
  get received(): number {
    return this.count;
  }

  /** The messages that this packet completes. One that is over the limit is dropped. */
  accept({ offset, payload, last }: Packet): Uint8Array[] {
    for (const [index, byte] of payload.entries()) {
      if (offset + index < this.count) continue;
      this.early.set(offset + index, { byte, last: last && index === payload.length - 1 });
    }
    const messages: Uint8Array[] = [];
    for (let next = this.early.get(this.count); next; next = this.early.get(this.count)) {
      this.early.delete(this.count++);
      if (this.message.length <= MAX_MESSAGE_BYTES) this.message.push(next.byte);
      if (!next.last) continue;
      if (this.message.length <= MAX_MESSAGE_BYTES) messages.push(Uint8Array.from(this.message));
      this.message = [];
    }
    return messages;
  }
}
