/**
 * Greetings and hellos: all that is said outside a session.
 *
 * - A greeting proves nothing, for it may be old. It earns a hello, and makes an offer.
 * - A hello that covers our nonce, or a packet under an offer's nonces, proves a live opponent.
 * - A nonce serves one pairing, so nothing that is replayed can start a session.
 */

import { opposite } from '../base/color.js';
import type { Entropy } from '../base/random.js';
import { makeSymbols } from './codec/base29.js';
import { drawGreeting, type Greeting, type GreetingIntent, type Identity } from './codec/greeting.js';
import { makeHello, type Nonces, parseHello } from './codec/packet.js';
import type { Pacer } from './pacer.js';
import { Backoff } from './timeouts.js';

const MAX_OFFERS = 4;
const HELLOS_PER_GREETING = 4;
const MAX_PRODS = 8;
/** Our old greetings can still echo back after the nonce has changed. */
const REMEMBERED_NONCES = 16;

interface Offer {
  readonly nonces: Nonces;
  readonly hello: string;
  readonly backoff: Backoff;
  hellosLeft: number;
}

export class Introductions {
  private onlyOurGame = false;
  private drawn: { nonce: number; body: string } | undefined;
  private busy: string | undefined;
  private ownNonces: number[] = [];
  private offers: Offer[] = [];
  private backoff: Backoff;
  private owesBusy = false;
  private prods = 0;

  constructor(
    private who: Identity,
    private readonly pacer: Pacer,
    private readonly entropy: Entropy,
  ) {
    this.backoff = new Backoff(pacer);
  }

  get exclusive(): boolean {
    return this.onlyOurGame;
  }

  /** The sessions that we have offered, and that the greeter may have begun. */
  get offered(): Nonces[] {
    return this.offers.map(({ nonces }) => nonces);
  }

  setGame(game: string, exclusive: boolean): void {
    if (game === this.who.game && exclusive === this.onlyOurGame) return;
    this.who = { ...this.who, game };
    this.onlyOurGame = exclusive;
    this.reset();
  }

  /** Forgets the nonce, and all that was offered under it. */
  reset(): void {
    this.drawn = this.busy = undefined;
    this.offers = [];
    this.prods = 0;
    this.hurry();
  }

  hurry(): void {
    this.backoff = new Backoff(this.pacer);
  }

  /** Something damaged came, perhaps for us: repeat ourselves now. Rationed, as it may not be for us. */
  prod(): void {
    if (this.prods++ < MAX_PRODS) (this.unanswered().at(-1)?.backoff ?? this.backoff).dueAt = -Infinity;
  }

  isOurs(nonce: number): boolean {
    return this.ownNonces.includes(nonce);
  }

  sharesGame(greeting: Greeting): boolean {
    return this.who.game !== '' && greeting.knowsGame(this.who.game);
  }

  /** Answers a greeting with hellos. */
  offer(greeting: Greeting): void {
    const { color, table } = this.who;
    const game = this.sharesGame(greeting) ? this.who.game : '';
    const { nonce } = this.greeting();
    const hello = makeSymbols(makeHello(nonce, color, { nonce: greeting.nonce, table, game }), color);
    const earlier = this.offers.find((offer) => offer.hello === hello);
    const backoff = earlier?.backoff ?? new Backoff(this.pacer);
    backoff.dueAt = -Infinity;
    this.offers = [
      ...this.offers.filter((offer) => offer !== earlier).slice(1 - MAX_OFFERS),
      { nonces: this.pair(nonce, greeting.nonce), hello, backoff, hellosLeft: HELLOS_PER_GREETING },
    ];
  }

  /** Lets a greeter know that this seat is in another game. */
  decline(): void {
    this.owesBusy = true;
  }

  /** The session that these bytes begin, if they are a hello that answers our present greeting. */
  accept(bytes: Buffer): Nonces | undefined {
    const nonce = this.drawn?.nonce;
    if (nonce === undefined) return undefined;
    const theirs = this.helloFrom(bytes, nonce, this.onlyOurGame ? [this.who.game] : [this.who.game, '']);
    return theirs === undefined ? undefined : this.pair(nonce, theirs);
  }

  /** Whether these bytes are a hello that has come too late, rather than damage. */
  isLateHello(bytes: Buffer): boolean {
    return this.ownNonces.some((nonce) => this.helloFrom(bytes, nonce, [this.who.game, '']) !== undefined);
  }

  /** Greetings begin at `callingFrom`. While we have a hello to repeat, they would add nothing. */
  dueAt(callingFrom: number): number {
    if (this.owesBusy) return -Infinity;
    const hellos = this.unanswered().map(({ backoff }) => backoff.dueAt);
    return hellos.length > 0 ? Math.min(...hellos) : Math.max(callingFrom, this.backoff.dueAt);
  }

  /** The body to put on a free wire now, if any. */
  next(callingFrom: number, now: number): string | undefined {
    if (this.dueAt(callingFrom) > now) return undefined;
    if (this.owesBusy) {
      this.owesBusy = false;
      this.busy ??= this.draw('busy').body;
      return this.busy;
    }
    const offer = this.unanswered().find(({ backoff }) => backoff.dueAt <= now);
    (offer?.backoff ?? this.backoff).recordSend(now);
    if (!offer) return this.greeting().body;
    offer.hellosLeft--;
    return offer.hello;
  }

  private unanswered(): Offer[] {
    return this.offers.filter(({ hellosLeft }) => hellosLeft > 0);
  }

  private helloFrom(bytes: Buffer, nonce: number, games: readonly string[]): number | undefined {
    const { color, table } = this.who;
    return games
      .map((game) => parseHello(bytes, opposite(color), { nonce, table, game }))
      .find((theirs) => theirs !== undefined);
  }

  private pair(ours: number, theirs: number): Nonces {
    return this.who.color === 'red' ? { red: ours, blue: theirs } : { red: theirs, blue: ours };
  }

  private greeting(): { nonce: number; body: string } {
    this.drawn ??= this.draw(this.onlyOurGame ? 'resume' : 'new');
    return this.drawn;
  }

  private draw(intent: GreetingIntent): { nonce: number; body: string } {
    const drawn = drawGreeting(this.who, intent, this.entropy);
    this.ownNonces = [...this.ownNonces.slice(1 - REMEMBERED_NONCES), drawn.nonce];
    return drawn;
  }
}
