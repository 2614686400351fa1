/** The modern dialect: it routes messages between the link and the parts that make and use them. */

import { OK, type Result } from '../../base/result.js';
import { Link, type LinkEvent } from '../../link/link.js';
import type { Pacing } from '../../link/pacer.js';
import { MAX_MESSAGE_BYTES } from '../../link/streams.js';
import type { LocalSide } from '../local-side.js';
import type { Command, Dialect, DialectState, SavedSeat } from '../match.js';
import { refuse } from '../wording.js';
import { Batcher, isBatch, unbatch } from './batcher.js';
import { ContactNotices } from './contact-notices.js';
import { ConversationSync } from './conversation-sync.js';
import { Handshake } from './handshake.js';
import { Meeting } from './meeting.js';
import { type Message, makeMessage, parseMessage, REQUIRED_CAPABILITIES, type Send } from './message.js';
import { Probes } from './probes.js';
import { Sync } from './sync.js';

/** How long a finished game waits for the last acknowledgement, which is itself never acknowledged. */
const FINAL_ACK_WAIT_MS = 10_000;

const PLEASE_UPDATE = 'Your Serial Stratego is too old to play mine. Please update it.';
const NO_TAKEBACKS = "Your opponent's program is too old for takebacks.";

export class ModernDialect implements Dialect {
  private readonly link: Link;
  private readonly batcher: Batcher;
  private readonly handshake: Handshake;
  private readonly sync: Sync;
  private readonly probes: Probes;
  private readonly conversation: ConversationSync;
  private readonly contact: ContactNotices;
  private readonly send: Send = (message) => this.batcher.send(makeMessage(message));
  /** Undefined until there is a session. The opponent's first message shows whether its program can play ours. */
  private opponent: 'unheard' | 'capable' | 'too-old' | undefined;
  /** Whether the link pairs only with a peer that knows this game. Undefined until the game has a record. */
  private exclusive: boolean | undefined;
  /** What the opponent's program could not do when it was last heard. */
  private lacks: DialectState['lacks'] = {};
  private settleAt = Infinity;
  /** While the other side calls for another game. */
  private meeting: Meeting | undefined;
  /** One of our games, which the other side is already playing. */
  private busyGame: SavedSeat | undefined;

  constructor(private readonly local: LocalSide) {
    const { markers, table, pacing, entropy, anyColor } = local.options;
    this.link = new Link({ color: local.color, anyColor, markers, table, pacing, entropy, repair: true });
    this.batcher = new Batcher(this.link, pacing.via);
    this.handshake = new Handshake(local);
    this.sync = new Sync(local, () => this.probes.compareBoards());
    this.probes = new Probes(local, this.sync);
    this.conversation = new ConversationSync(local);
    this.contact = new ContactNotices(local);
    this.bindLink();
  }

  get state(): DialectState {
    const link = this.link.health;
    return {
      opponentReady: this.handshake.opponentReady,
      link,
      via: this.batcher.via,
      lacks: this.lacks,
      question: this.sync.question,
      announcing: this.conversation.announcing,
      sharedGame: this.busyGame ?? this.meeting?.sharedGame,
      turnedAway: this.opponent === 'too-old' && (this.batcher.backlog === 0 || link.contact !== 'linked'),
    };
  }

  get deadline(): number {
    const parts = [this.link, this.batcher, this.probes.open, this.meeting?.link];
    return Math.min(this.settleAt, ...parts.map((part) => part?.deadline ?? Infinity));
  }

  /** A program that speaks this dialect has been heard. */
  get recognized(): boolean {
    return this.link.heardModern;
  }

  receive(bytes: Uint8Array, now: number): void {
    for (const event of this.link.receive(bytes, now)) this.handle(event, now);
    this.meeting?.receive(bytes, now);
  }

  tick(now: number): void {
    this.probes.open.expire(now);
    this.sync.update();
    if (this.meeting) this.meeting.tick(now);
    else if (this.opponent === 'capable') this.flush();
    if (this.opponent) this.batcher.flush(now);
    this.settle(now);
    for (const event of this.link.tick(now)) this.handle(event, now);
  }

  vet(said: Uint8Array, now: number): true | Uint8Array | undefined {
    return this.link.vet(said, now);
  }

  command(command: Command, now: number): Result {
    switch (command.type) {
      case 'ping':
      case 'sanity-check':
        this.link.retry();
        return this.probes.ask(command.type, now);
      case 'takeback':
        return this.lacks.takebacks ? refuse('unsupported', this.lacks.takebacks) : OK;
      case 'agree':
        return this.sync.agree();
      case 'dispute':
        return this.sync.dispute();
      case 'pace':
        this.pace(command.pacing);
        return OK;
      case 'retry':
        this.link.retry();
        this.meeting?.link.retry();
        if (!this.local.settled) this.link.poll();
        return OK;
      default:
        return OK;
    }
  }

  private pace(pacing: Pacing): void {
    this.link.pace(pacing);
    this.meeting?.link.pace(pacing);
    this.batcher.via = pacing.via;
  }

  /** Both sides' lines pass through one server, so a flood limit that one has been told of holds for both. */
  private followFloodLimit(): void {
    const { local } = this;
    if (this.batcher.via !== 'direct') return;
    local.options = { ...local.options, pacing: { ...local.options.pacing, via: 'irc' } };
    this.pace(local.options.pacing);
    local.inform(`${local.them} plays through IRC, so this side keeps to its pace too.`);
  }

  private flush(): void {
    const { batcher, send } = this;
    const idle = batcher.backlog === 0;
    // Without this limit, answers would pile up for an opponent that never acknowledges.
    const room = batcher.backlog < MAX_MESSAGE_BYTES;
    if (room && !this.exclusive) this.handshake.flush(send);
    this.bindLink();
    this.local.playOwed();
    this.sync.flush(send);
    if (room && this.sync.comparable) this.probes.flush(send);
    this.conversation.flush(send, idle);
  }

  /** The opponent's commitment shows that it has a record too, so from then on no other peer is accepted. */
  private bindLink(): void {
    const { log, opponent } = this.local;
    const exclusive = log?.has(opponent, 'commit');
    if (log && exclusive !== this.exclusive) this.link.setGame(log.header.id, exclusive === true);
    this.exclusive = exclusive;
  }

  /** Looks for a game in common with a side that greets for another one, unless our own opponent has been heard. */
  private findSharedGame(): void {
    const { local, link } = this;
    const { log, options, conversation } = local;
    const greeting = link.turnedDown;
    const hasOpponent = this.opponent !== undefined && conversation.opponent !== undefined;
    if (!log || !this.exclusive || hasOpponent || !greeting || greeting.intent === 'new') return;
    const others = (local.settled ? [] : (options.unfinishedGames?.() ?? [])).filter(
      ({ id }) => id !== log.header.id,
    );
    if (greeting.intent === 'resume') this.meeting ??= new Meeting(local, log.header, others);
    else this.busyGame = others.find(({ id }) => greeting.knowsGame(id));
  }

  private settle(now: number): void {
    const waiting = !this.local.settled && this.sync.acknowledged;
    this.settleAt = waiting ? Math.min(this.settleAt, now + FINAL_ACK_WAIT_MS) : Infinity;
    if (!waiting || (this.batcher.backlog > 0 && now < this.settleAt)) return;
    this.local.settle();
    this.settleAt = Infinity;
  }

  private handle(event: LinkEvent, now: number): void {
    switch (event.type) {
      case 'send':
        this.local.send(event.bytes);
        return;
      case 'damaged':
      case 'resent':
        this.local.notify({ type: event.type });
        return;
      case 'other-game':
        this.findSharedGame();
        break;
      case 'message':
        this.meeting = undefined;
        if (isBatch(event.payload)) this.followFloodLimit();
        for (const message of unbatch(event.payload).map(parseMessage)) {
          if (message && this.opponent === 'unheard') this.checkVersion(message);
          if (message && this.opponent === 'capable') this.route(message, now);
        }
        return;
      case 'connected':
        this.opponent = 'unheard';
        this.meeting = undefined;
        for (const part of [this.batcher, this.handshake, this.probes]) part.reset();
        this.conversation.reset(this.send);
        // Until the opponent has committed, whoever calls next can take their place.
        if (!this.exclusive) this.local.noteNames({ opponentName: '' });
        this.sync.reset(this.send);
    }
    this.contact.receive(event);
  }

  /** A program without our capabilities still shows plain `chat`, so it is asked in that to update. */
  private checkVersion(first: Message): void {
    const capabilities = first.type === 'presence' ? first.capabilities : [];
    const capable = REQUIRED_CAPABILITIES.every((name) => capabilities.includes(name));
    this.lacks = capabilities.includes('takebacks') ? {} : { takebacks: NO_TAKEBACKS };
    this.opponent = capable ? 'capable' : 'too-old';
    if (capable) return;
    const { local } = this;
    this.send({ type: 'chat', bytes: Buffer.from(PLEASE_UPDATE) });
    local.warn(
      `${local.them}'s program is too old to play this one. ${local.them} has been asked to update it.`,
    );
  }

  private route(message: Message, now: number): void {
    this.local.conversation.callerColor = undefined;
    switch (message.type) {
      case 'games':
        return;
      case 'presence':
        this.conversation.receivePresence(message);
        return;
      case 'name':
        this.conversation.receiveName(message);
        this.local.noteNames({ opponentName: this.local.conversation.opponentName });
        return;
      case 'terms':
      case 'clock':
      case 'want':
      case 'variant':
      case 'ready':
      case 'unready':
      case 'commit':
        this.handshake.receive(message);
        return;
      case 'holdings':
        this.sync.receiveHoldings(message);
        return;
      case 'chat-part':
      case 'chat':
      case 'numbered-chat':
        this.conversation.receiveChat(message);
        return;
      case 'ping':
      case 'pong':
        this.probes.receivePing(message, now);
        return;
      case 'check':
      case 'checked':
        this.probes.receiveCheck(message);
        return;
      default:
        this.sync.receive(message);
    }
  }
}
