/** The modern dialect: it routes messages between the link and the parts that make and use them. */
import type { Problem } from '../../base/result.js';
import type { View } from '../../games/game.js';
import { Link, type LinkEvent } from '../../link/link.js';
import { MAX_MESSAGE_BYTES } from '../../link/streams.js';
import type { Dialect, DialectState } from '../dialect.js';
import type { Command } from '../match.js';
import type { Seat } from '../seat.js';
import { Chat } from './chat.js';
import { ContactNews } from './contact-news.js';
import { Handshake } from './handshake.js';
import { type Message, makeMessage, parseMessage, type Send } from './message.js';
import { Probes } from './probes.js';
import { Sync } from './sync.js';

/** How long a finished game waits for the last acknowledgement, which nothing acknowledges in turn. */
const FAREWELL_MS = 10_000;

export class ModernDialect<V extends View> implements Dialect<V> {
  private readonly link: Link;
  private readonly handshake: Handshake<V>;
  private readonly sync: Sync<V>;
  private readonly probes: Probes<V>;
  private readonly chat: Chat<V>;
  private readonly contact: ContactNews<V>;
  private readonly send: Send = (message) => this.link.send(makeMessage(message));
  private connected = false;
  /** Whether the link admits only a side that knows this game; undefined until the game has a record. */
  private exclusive: boolean | undefined;
  private settleAt = Infinity;

  constructor(private readonly seat: Seat<V>) {
    const { markers, table, pacing, entropy } = seat.options;
    this.link = new Link({ color: seat.color, markers, table, pacing, entropy });
    this.handshake = new Handshake(seat);
    this.sync = new Sync(seat, () => this.probes.compareBoards());
    this.probes = new Probes(seat, this.sync);
    this.chat = new Chat(seat);
    this.contact = new ContactNews(seat);
    this.bindLink();
  }

  get state(): DialectState {
    return { opponentReady: this.handshake.opponentReady, link: this.link.health, lacks: {} };
  }

  get deadline(): number {
    return Math.min(this.link.deadline, this.probes.deadline, this.settleAt);
  }

  /** A program that speaks this dialect has been heard. */
  get recognized(): boolean {
    return this.link.heardModern;
  }

  receive(bytes: Uint8Array, now: number): void {
    for (const event of this.link.receive(bytes, now)) this.handle(event, now);
  }

  tick(now: number): void {
    this.probes.expire(now);
    if (this.connected) this.speak();
    this.settle(now);
    for (const event of this.link.tick(now)) this.handle(event, now);
  }

  obey(command: Command<V>, now: number): Problem | undefined {
    switch (command.type) {
      case 'ping':
      case 'sanity-check':
        this.link.retry();
        return this.probes.ask(command.type, now);
      case 'pace':
        this.link.pace(command.pacing);
        return undefined;
      case 'retry':
        this.link.retry();
        return undefined;
      default:
        return undefined;
    }
  }

  private speak(): void {
    const { link, send } = this;
    const idle = link.backlog === 0;
    // An opponent who asks and never acknowledges must not make answers pile up.
    const room = link.backlog < MAX_MESSAGE_BYTES;
    if (room && !this.exclusive) this.handshake.speak(send);
    this.bindLink();
    this.seat.playOwed();
    this.sync.speak(send);
    if (room && this.sync.met) this.probes.speak(send);
    if (idle) this.chat.speak(send);
  }

  /** The opponent's commitment shows that it has a record too, so from then on nobody else will do. */
  private bindLink(): void {
    const { ledger, opponent } = this.seat;
    const exclusive = ledger?.has(opponent, 'commit');
    if (ledger && exclusive !== this.exclusive) this.link.setGame(ledger.header.id, exclusive === true);
    this.exclusive = exclusive;
  }

  private settle(now: number): void {
    const waiting = !this.seat.settled && this.sync.acknowledged;
    this.settleAt = waiting ? Math.min(this.settleAt, now + FAREWELL_MS) : Infinity;
    if (!waiting || (this.link.backlog > 0 && now < this.settleAt)) return;
    this.seat.settle();
    this.settleAt = Infinity;
  }

  private handle(event: LinkEvent, now: number): void {
    switch (event.type) {
      case 'send':
        this.seat.send(event.bytes);
        return;
      case 'damaged':
      case 'resent':
        this.seat.notify({ type: event.type });
        return;
      case 'message': {
        const message = parseMessage(event.payload);
        if (message) this.hear(message, now);
        return;
      }
      case 'connected':
        this.connected = true;
        for (const part of [this.handshake, this.probes, this.chat]) part.reset();
        this.sync.reset(this.send);
    }
    this.contact.hear(event);
  }

  private hear(message: Message, now: number): void {
    switch (message.type) {
      case 'terms':
      case 'want':
      case 'variant':
      case 'ready':
      case 'unready':
      case 'commit':
        this.handshake.hear(message);
        return;
      case 'holdings':
        this.sync.hearHoldings(message);
        return;
      case 'chat-part':
      case 'chat':
        this.chat.hear(message);
        return;
      case 'ping':
      case 'pong':
        this.probes.hearPing(message, now);
        return;
      case 'check':
      case 'checked':
        this.probes.hearCheck(message);
        return;
      default:
        this.sync.hear(message);
    }
  }
}
