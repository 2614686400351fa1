import type { Problem } from '../../base/result.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Occupancy } from '../differences.js';
import type { Command } from '../match.js';
import { OpenProbes } from '../open-probes.js';
import type { Seat } from '../seat.js';
import { makeChats, parseChat } from './chat.js';
import type { Message } from './message.js';
import { BOARDS_DIFFER, type Play } from './play.js';

/** As many as the Amiga could ever send again. */
const REMEMBERED_CHATS = 30;

/** Chat, ping and sanity check with the Amiga. */
export class SideTalk {
  private readonly probes: OpenProbes<StrategoView>;
  private due: { ping?: boolean; pong?: boolean; check?: boolean; checked?: Occupancy } = {};
  /** What is left of the message that is going out. */
  private parts: string[] = [];
  private chatsHeard: string[] = [];

  constructor(private readonly seat: Seat<StrategoView>) {
    this.probes = new OpenProbes(seat);
  }

  get deadline(): number {
    return this.probes.deadline;
  }

  obey({ type }: Command<StrategoView>, now: number): Problem | undefined {
    if (type !== 'ping' && type !== 'sanity-check') return undefined;
    const refusal = this.probes.ask(type, now);
    if (!refusal) this.due[type === 'ping' ? 'ping' : 'check'] = true;
    return refusal;
  }

  expire(now: number): void {
    this.probes.expire(now);
  }

  hear(message: Message, now: number): void {
    if (message.type === 'ping') this.due.pong = true;
    if (message.type === 'pong') this.probes.hearPong(now);
    if (message.type === 'check') this.due.checked = message.board;
    if (message.type !== 'chat') return;
    this.chatsHeard = [...this.chatsHeard, message.text].slice(-REMEMBERED_CHATS);
    this.seat.hearChat(parseChat(message.text));
  }

  /** Hears a packet that was fetched, and that may have been heard before. */
  recall(message: Message): void {
    const fresh =
      message.type === 'chat' ? !this.chatsHeard.includes(message.text) : message.type === 'check';
    if (fresh) this.hear(message, 0);
  }

  /** The answer to something that the Amiga has asked. */
  answer(play: Play | undefined): Message | undefined {
    const { pong, checked } = this.due;
    if (checked) {
      this.due.checked = undefined;
      return { type: 'checked', digit: 0, countOk: true, boardOk: play?.agrees(checked) ?? true };
    }
    this.due.pong = false;
    return pong ? { type: 'pong' } : undefined;
  }

  /** What our player wants to ask or say. */
  next(play: Play | undefined): Message | undefined {
    const { due, seat } = this;
    if (due.ping) {
      due.ping = false;
      return { type: 'ping' };
    }
    if (due.check) {
      due.check = false;
      // On its turn, its move could cross a check of the board.
      const theirTurn = seat.phase === 'play' && seat.ledger?.referee?.actor === seat.opponent;
      return { type: 'check', digit: 0, board: theirTurn ? undefined : play?.board() };
    }
    if (this.parts.length === 0) this.parts = makeChats(seat.chats.shift() ?? '');
    const text = this.parts.shift();
    return text === undefined ? undefined : { type: 'chat', text };
  }

  /** A sanity check of ours has been answered. */
  checked({ board }: Message & { type: 'check' }, boardOk: boolean, play: Play | undefined): void {
    const asked = this.probes.close('sanity-check');
    if (!boardOk) {
      play?.halt(BOARDS_DIFFER);
    } else if (asked) {
      this.seat.inform(
        board
          ? 'Sanity checked: the boards agree, and no packet is missing.'
          : 'Sanity checked: no packet is missing. The boards can be compared on your turn.',
      );
    }
  }
}
