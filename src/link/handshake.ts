/**
 * Greetings and hellos: all that is sent outside a session. docs/protocol.md has the exchange.
 *
 * - A greeting proves nothing, because it may be old. It is answered with a hello, which offers a session.
 * - A hello that covers our nonce, or a packet under an offer's nonces, proves a live peer.
 * - A nonce serves one session, so nothing that is replayed can start another.
 */
import { type Color, opposite } from '../base/color.js';
import type { Entropy } from '../base/random.js';
import { makeBase29 } from './codec/base29.js';
import { type Greeting, type GreetingIntent, type Identity, makeGreeting } from './codec/greeting.js';
import { makeHello, type Nonces, parseHello } from './codec/packet.js';
import type { Pacer } from './pacer.js';
import type { LinkState } from './states.js';
import { Backoff } from './timeouts.js';

const MAX_OFFERS = 4;
const HELLOS_PER_GREETING = 4;
const MAX_FAST_RETRANSMITS = 8;
/** How many nonces are kept: our own, to know a late echo, and those of peers that we turned down. */
const REMEMBERED_NONCES = 16;
/** How many of our own a late hello is tried against. Few, because each try adds to the chance of a false match. */
const LATE_NONCES = 4;
const REPLY_GAP_MS = 10_000;

/** Somebody at our table with whom we will not pair. */
export type Mismatch =
  | { readonly type: 'same-color' | 'color-taken' }
  | { readonly type: 'other-game'; readonly resuming: boolean; readonly sameColor?: true };

/** `late`: our peer sent it before we paired. `new-peer`: perhaps our peer restarted, which only a poll can tell. */
type Verdict = Mismatch | { readonly type: 'late' } | { readonly type: 'new-peer' } | undefined;

interface Offer {
  readonly nonces: Nonces;
  readonly hello: string;
  readonly backoff: Backoff;
  hellosLeft: number;
}

export class Handshake {
  /** Somebody of the other colour has greeted at our table. */
  greeted = false;
  /** The greeting behind the latest `other-game` verdict. */
  turnedDown: Greeting | undefined;
  private greeting: { nonce: number; body: string } | undefined;
  private busyGreeting: string | undefined;
  private owesBusy = false;
  private ownNonces: number[] = [];
  private offers: Offer[] = [];
  private backoff: Backoff;
  private fastRetransmits = 0;
  private readonly replies = new ReplyLimiter();
  /** Separate from `replies`, so that a peer in our colour that greeted during a session is still reported after it. */
  private readonly colorClashes = new ReplyLimiter();

  constructor(
    private who: Identity,
    private readonly state: LinkState,
    private readonly pacer: Pacer,
    private readonly entropy: Entropy,
  ) {
    this.backoff = new Backoff(pacer);
  }

  /** The sessions that we have offered, and that the peer may have begun. */
  get offered(): Nonces[] {
    return this.offers.map(({ nonces }) => nonces);
  }

  /** The most CRC checks that pairing spends on one body: one for each offer, and two for each nonce of ours. */
  get checksPerBody(): number {
    return this.offers.length + 2 * (this.lateNonces.length + (this.greeting ? 1 : 0));
  }

  setGame(game: string, exclusive: boolean): void {
    if (!this.state.fire(exclusive ? 'bind' : 'unbind') && game === this.who.game) return;
    this.who = { ...this.who, game };
    this.reset();
  }

  /** Forgets the nonce, and all that was offered under it. */
  reset(): void {
    this.greeting = this.busyGreeting = undefined;
    this.offers = [];
    this.fastRetransmits = 0;
    this.resetBackoff();
  }

  resetBackoff(): void {
    this.backoff = new Backoff(this.pacer);
  }

  /** The damaged frame may have been our answer, so we repeat at once. Limited, since it may not have been. */
  hearDamage(): void {
    if (this.fastRetransmits++ >= MAX_FAST_RETRANSMITS) return;
    (this.unanswered.at(-1)?.backoff ?? this.backoff).dueAt = -Infinity;
  }

  /** `held` is our session, unless we are greeting to find another. */
  hearGreeting(greeting: Greeting, from: Color, held: Nonces | undefined, now: number): Verdict {
    if (!greeting.isAtTable(this.who.table)) return undefined;
    if (from === this.who.color) return this.hearOwnColor(greeting, !held, now);
    this.greeted = true;
    return greeting.nonce === held?.[from] ? { type: 'late' } : this.hearOtherColor(greeting, !held, now);
  }

  /** `peer`: it knows our game. `newcomer`: it could pair with us, since we are bound to nobody yet. */
  standingOf(greeting: Greeting, from: Color): 'peer' | 'newcomer' | undefined {
    const { table, game, color } = this.who;
    if (!greeting.isAtTable(table) || this.ownNonces.includes(greeting.nonce)) return undefined;
    if (game !== '' && from !== color && greeting.knowsGame(game)) return 'peer';
    return greeting.intent === 'new' && !this.bound ? 'newcomer' : undefined;
  }

  /** The session that these bytes begin, if they are a hello that answers our present greeting. */
  accept(bytes: Buffer): Nonces | undefined {
    if (!this.greeting) return undefined;
    const { nonce } = this.greeting;
    const theirs = this.parseHello(bytes, nonce, this.bound ? [this.who.game] : [this.who.game, '']);
    return theirs === undefined ? undefined : this.pair(nonce, theirs);
  }

  /** Whether these bytes are a hello that has come too late, rather than damage. */
  isLateHello(bytes: Buffer): boolean {
    return this.lateNonces.some((nonce) => this.parseHello(bytes, nonce, [this.who.game, '']) !== undefined);
  }

  /** When `next` will have a body. While we have a hello to repeat, a greeting would add nothing. */
  dueAt(greetingStartsAt: number): number {
    if (this.owesBusy) return -Infinity;
    const hellos = this.unanswered.map(({ backoff }) => backoff.dueAt);
    return hellos.length > 0 ? Math.min(...hellos) : Math.max(greetingStartsAt, this.backoff.dueAt);
  }

  /** The body to send now, if any. */
  next(greetingStartsAt: number, now: number): string | undefined {
    if (this.dueAt(greetingStartsAt) > now) return undefined;
    if (this.owesBusy) {
      this.owesBusy = false;
      this.busyGreeting ??= this.newGreeting('busy').body;
      return this.busyGreeting;
    }
    const offer = this.unanswered.find(({ backoff }) => backoff.dueAt <= now);
    (offer?.backoff ?? this.backoff).recordSend(now);
    if (!offer) return this.presentGreeting().body;
    offer.hellosLeft--;
    return offer.hello;
  }

  private get bound(): boolean {
    return this.state.current.game === 'bound';
  }

  private get lateNonces(): number[] {
    return this.ownNonces.slice(-LATE_NONCES);
  }

  private get unanswered(): Offer[] {
    return this.offers.filter(({ hellosLeft }) => hellosLeft > 0);
  }

  private hearOwnColor(greeting: Greeting, calling: boolean, now: number): Verdict {
    const { nonce, intent, takesAnyColor } = greeting;
    if (this.ownNonces.includes(nonce)) return undefined;
    const inOtherGame = this.bound && intent !== 'new' && !greeting.knowsGame(this.who.game);
    if (inOtherGame && (calling || intent === 'resume')) return this.turnDown(greeting, calling, now);
    if (intent === 'busy') return undefined;
    if (!calling) {
      const reply = this.replies.take(nonce, now);
      if (!this.bound) return reply && { type: 'new-peer' };
      const isNews = reply === 'first' && intent === 'new';
      return isNews ? { type: 'other-game', resuming: false, sameColor: true } : undefined;
    }
    // Of two sides that can change, the one with the lower nonce does.
    const canChange = this.who.anyColor && this.who.game === '';
    if (canChange && (!takesAnyColor() || this.presentGreeting().nonce < nonce))
      return { type: 'color-taken' };
    if (this.colorClashes.take(nonce, now) !== 'first') return undefined;
    this.resetBackoff();
    return takesAnyColor() ? undefined : { type: 'same-color' };
  }

  private hearOtherColor(greeting: Greeting, calling: boolean, now: number): Verdict {
    const { nonce, intent } = greeting;
    const sameGame = this.who.game !== '' && greeting.knowsGame(this.who.game);
    const bothOpen = intent === 'new' && !this.bound;
    if (intent === 'busy' && (sameGame || !calling)) return undefined;
    if (sameGame || (bothOpen && calling)) {
      this.offer(nonce, sameGame ? this.who.game : '');
      return undefined;
    }
    if (bothOpen) return this.replies.take(nonce, now) && { type: 'new-peer' };
    return this.turnDown(greeting, calling, now);
  }

  private turnDown(greeting: Greeting, calling: boolean, now: number): Verdict {
    const { nonce, intent } = greeting;
    const reply = this.replies.take(nonce, now);
    if (reply && !calling) this.owesBusy = true;
    if (reply !== 'first') return undefined;
    if (calling && intent !== 'busy') this.resetBackoff();
    this.turnedDown = greeting;
    return { type: 'other-game', resuming: intent !== 'new' };
  }

  private offer(theirs: number, game: string): void {
    const { color, table } = this.who;
    const { nonce } = this.presentGreeting();
    const hello = makeBase29(makeHello(nonce, color, { nonce: theirs, table, game }), color);
    const earlier = this.offers.find((offer) => offer.hello === hello);
    const backoff = earlier?.backoff ?? new Backoff(this.pacer);
    backoff.dueAt = -Infinity;
    this.offers = [
      ...this.offers.filter((offer) => offer !== earlier).slice(1 - MAX_OFFERS),
      { nonces: this.pair(nonce, theirs), hello, backoff, hellosLeft: HELLOS_PER_GREETING },
    ];
  }

  private parseHello(bytes: Buffer, nonce: number, games: readonly string[]): number | undefined {
    const { color, table } = this.who;
    return games
      .map((game) => parseHello(bytes, opposite(color), { nonce, table, game }))
      .find((theirs) => theirs !== undefined);
  }

  private pair(ours: number, theirs: number): Nonces {
    return this.who.color === 'red' ? { red: ours, blue: theirs } : { red: theirs, blue: ours };
  }

  private presentGreeting(): { nonce: number; body: string } {
    this.greeting ??= this.newGreeting(this.bound ? 'resume' : 'new');
    return this.greeting;
  }

  private newGreeting(intent: GreetingIntent): { nonce: number; body: string } {
    const greeting = makeGreeting(this.who, intent, this.entropy);
    this.ownNonces = [...this.ownNonces.slice(1 - REMEMBERED_NONCES), greeting.nonce];
    return greeting;
  }
}

/** A peer that we turn down greets for as long as it waits. Its replies grow rare, but never stop, as any may be lost. */
class ReplyLimiter {
  private known: { readonly nonce: number; replies: number; repliedAt: number }[] = [];

  /** Undefined if this greeting must go unanswered. */
  take(nonce: number, now: number): 'first' | 'repeat' | undefined {
    const peer = this.known.find((each) => each.nonce === nonce);
    if (!peer) {
      this.known = [...this.known.slice(1 - REMEMBERED_NONCES), { nonce, replies: 1, repliedAt: now }];
      return 'first';
    }
    if (now < peer.repliedAt + REPLY_GAP_MS * 2 ** (peer.replies - 1)) return undefined;
    peer.replies++;
    peer.repliedAt = now;
    return 'repeat';
  }
}
