import type { View } from '../../games/game.js';
import { MAX_CHAT_CHARS } from '../match.js';
import type { Seat } from '../seat.js';
import type { MessageOf, Send } from './message.js';

/** A part fits one line, which is the most that a move ever waits behind. */
const PART_BYTES = 24;
/** UTF-8 takes up to four bytes a character. */
const MAX_CHAT_BYTES = 4 * MAX_CHAT_CHARS;

/** Chat in both directions, one small part at a time. */
export class Chat<V extends View> {
  /** Of the seat's first waiting message, which stays until all is acknowledged: a new session starts it again. */
  private sentBytes = 0;
  private heard = Buffer.alloc(0);

  constructor(private readonly seat: Seat<V>) {}

  reset(): void {
    this.sentBytes = 0;
    this.heard = Buffer.alloc(0);
  }

  /** Sends the next part. Call it only when all that was sent before has been acknowledged. */
  speak(send: Send): void {
    const { chats } = this.seat;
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

  hear({ type, bytes }: MessageOf<'chat-part' | 'chat'>): void {
    this.heard = Buffer.concat([this.heard, bytes]).subarray(0, MAX_CHAT_BYTES);
    if (type === 'chat-part') return;
    this.seat.hearChat(this.heard.toString());
    this.heard = Buffer.alloc(0);
  }
}
