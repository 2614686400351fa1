import { isDeepStrictEqual } from 'node:util';
import { nameOrNone } from '../../base/name.js';
import type { Conversation, Presence } from '../conversation.js';
import type { LocalSide } from '../local-side.js';
import { MAX_CHAT_CHARS } from '../match.js';
import { CAPABILITIES, type MessageOf, type Send } from './message.js';

/** A part fits one line, which is the most that a move ever waits behind. */
const PART_BYTES = 24;
/** UTF-8 takes up to four bytes a character. */
const MAX_CHAT_BYTES = 4 * MAX_CHAT_CHARS;

/** Carries the conversation in one session after another: name and whereabouts on change, and chat in small parts. */
export class ConversationSync {
  /** A change of our whereabouts has been sent, and is not yet acknowledged. */
  announcing = false;
  private readonly conversation: Conversation;
  private sentPresence: Presence | undefined;
  private sentName = '';
  /** How much of the first waiting message has been sent. A new session sends it again from the start. */
  private sentBytes = 0;
  private received = Buffer.alloc(0);

  constructor(private readonly local: LocalSide) {
    this.conversation = local.conversation;
  }

  /** Opens a session, whose first message must be `presence`. */
  reset(send: Send): void {
    this.sentBytes = 0;
    this.received = Buffer.alloc(0);
    this.conversation.startSession();
    this.sendPresence(send);
    this.sentName = '';
    this.sendName(send);
  }

  /** `idle`: all that was sent before has been acknowledged. */
  flush(send: Send, idle: boolean): void {
    const { conversation } = this;
    if (idle) this.countDelivered();
    const listening = conversation.opponent !== undefined && conversation.opponent.whereabouts !== 'gone';
    if (idle || !listening) this.announcing = false;
    if (!listening) return;
    if (!isDeepStrictEqual(conversation.presence, this.sentPresence)) {
      this.announcing = true;
      this.sendPresence(send);
    }
    this.sendName(send);
    if (idle) this.sendChatPart(send);
  }

  receivePresence(presence: MessageOf<'presence'>): void {
    const { local, conversation } = this;
    const left = presence.whereabouts === 'gone' && conversation.opponent?.whereabouts !== 'gone';
    conversation.opponent = presence;
    if (left)
      local.inform(`${local.them} has left${local.phase === 'play' ? ', and can resume the game' : ''}.`);
  }

  receiveName({ text }: MessageOf<'name'>): void {
    this.conversation.opponentName = nameOrNone(text);
  }

  receiveChat(message: MessageOf<'chat-part' | 'chat' | 'numbered-chat'>): void {
    const { conversation } = this;
    this.received = Buffer.concat([this.received, message.bytes]).subarray(0, MAX_CHAT_BYTES);
    if (message.type === 'chat-part') return;
    const serial = message.type === 'numbered-chat' ? message.serial : undefined;
    if (serial === undefined || serial !== conversation.heardSerial)
      this.local.receiveChat(this.received.toString());
    conversation.heardSerial = serial;
    this.received = Buffer.alloc(0);
  }

  private sendPresence(send: Send): void {
    this.sentPresence = this.conversation.presence;
    send({ type: 'presence', capabilities: CAPABILITIES, ...this.sentPresence });
  }

  private sendName(send: Send): void {
    const { name } = this.conversation;
    if (name !== this.sentName) send({ type: 'name', text: name });
    this.sentName = name;
  }

  private countDelivered(): void {
    const [text] = this.conversation.outbox;
    if (text === undefined || this.sentBytes < Buffer.byteLength(text)) return;
    this.conversation.markDelivered();
    this.sentBytes = 0;
  }

  private sendChatPart(send: Send): void {
    const { conversation } = this;
    const [text] = conversation.outbox;
    if (text === undefined) return;
    const message = Buffer.from(text);
    const bytes = message.subarray(this.sentBytes, this.sentBytes + PART_BYTES);
    this.sentBytes += bytes.length;
    if (this.sentBytes < message.length) send({ type: 'chat-part', bytes });
    else send({ type: 'numbered-chat', serial: conversation.serial, bytes });
  }
}
