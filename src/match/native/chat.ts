import type { LocalSide } from '../local-side.js';
import { MAX_CHAT_CHARS } from '../match.js';
import type { MessageOf, Send } from './message.js';

/** A part fits one line, which is the most that a move ever waits behind. */
const PART_BYTES = 24;
/** UTF-8 takes up to four bytes a character. */
const MAX_CHAT_BYTES = 4 * MAX_CHAT_CHARS;

/** Chat in both directions, one small part at a time. */
export class Chat {
  /** How much of the first waiting message has been sent. A new session sends it again from the start. */
  private sentBytes = 0;
  private received = Buffer.alloc(0);

  constructor(private readonly local: LocalSide) {}

  reset(): void {
    this.sentBytes = 0;
    this.received = Buffer.alloc(0);
  }

  /** Sends the next part. Call it only when all that was sent before has been acknowledged. */
  flush(send: Send): void {
    const { chats } = this.local;
    if (chats[0] !== undefined && this.sentBytes === Buffer.byteLength(chats[0])) {
      chats.shift();
      this.sentBytes = 0;
    }
    if (chats[0] === undefined) return;
    const message = Buffer.from(chats[0]);
    const bytes = message.subarray(this.sentBytes, this.sentBytes + PART_BYTES);
    this.sentBytes += bytes.length;
    send({ type: this.sentBytes === message.length ? 'chat' : 'chat-part', bytes });
  }

  receive({ type, bytes }: MessageOf<'chat-part' | 'chat'>): void {
    this.received = Buffer.concat([this.received, bytes]).subarray(0, MAX_CHAT_BYTES);
    if (type === 'chat-part') return;
    this.local.receiveChat(this.received.toString());
    this.received = Buffer.alloc(0);
  }
}
