/**
 * Messages between two seats over any line, each delivered once and in order. No I/O and no clock:
 * bytes and the time go in, events come out.
 *
 * - Only `tick` sends, so a reply that is queued after `receive` carries the acknowledgement.
 * - Nothing but greetings is sent until a modern opponent has been heard.
 * - A session ends only when another begins, and that takes proof of a live opponent.
 */

import type { Color } from '../base/color.js';
import type { Entropy } from '../base/random.js';
import { makeSymbols, parseSymbols } from './codec/base29.js';
import type { Markers } from './codec/frame.js';
import { FRAMING_CHARS, makeFrame } from './codec/frame.js';
import { parseBody1994 } from './codec/frame-1994.js';
import { lineChars, makePacket, type Nonces, type Packet, parsePacket } from './codec/packet.js';
import { Scanner, type Sighting } from './codec/scanner.js';
import { Introductions } from './handshake.js';
import { Noise } from './noise.js';
import type { Pacing } from './pacer.js';
import { Pacer } from './pacer.js';
import { Reception, type Visitor } from './reception.js';
import { Session } from './session.js';
import { MAX_MESSAGE_BYTES } from './streams.js';
import { Timeouts } from './timeouts.js';

export { MAX_MESSAGE_BYTES };

export interface LinkOptions {
  readonly color: Color;
  readonly markers: Markers;
  /** Empty for none. */
  readonly table: string;
  readonly pacing: Pacing;
  readonly entropy: Entropy;
}

export type LinkEvent =
  | { readonly type: 'send'; readonly bytes: Uint8Array }
  /** A new session: both streams start afresh, and whatever was queued before is dropped. */
  | { readonly type: 'connected' }
  | { readonly type: 'message'; readonly payload: Uint8Array }
  | { readonly type: 'damaged' | 'resent' | 'quiet' | 'back' }
  | Visitor;

export interface LinkHealth {
  readonly contact: 'calling' | 'linked' | 'quiet';
  readonly roundTripMs: number | undefined;
  readonly heardAt: number | undefined;
  readonly sent: number;
  readonly resent: number;
  readonly damaged: number;
}

/** Anything shorter between two markers is more likely chatter than a damaged packet. */
const MIN_DAMAGED_CHARS = lineChars(0) - 2;

/** How long to hope for a quiet opponent while nobody else calls. A new session loses what is under way. */
const LOYALTY_MS = 30_000;

export class Link {
  private readonly scanner: Scanner;
  private readonly pacer: Pacer;
  private readonly timeouts: Timeouts;
  private readonly introductions: Introductions;
  private readonly reception: Reception;
  private readonly noise = new Noise();
  private readonly totals = { sent: 0, resent: 0, damaged: 0 };
  private session: Session | undefined;
  /** The opponent has sent a packet in this session, so it is in it too. */
  private confirmed = false;
  /** Since that packet a newcomer has greeted us. */
  private challenged = false;
  private quiet = false;
  private heardAt: number | undefined;
  /** When the opponent last gave any sign of life, be it only a late greeting or hello. */
  private aliveAt = -Infinity;
  private events: LinkEvent[] = [];

  constructor(private readonly options: LinkOptions) {
    const { color, table, markers, pacing, entropy } = options;
    this.scanner = new Scanner(markers);
    this.pacer = new Pacer(pacing);
    this.timeouts = new Timeouts(this.pacer, this.noise);
    this.introductions = new Introductions({ color, table, game: '' }, this.pacer, entropy);
    this.reception = new Reception({ color, table }, this.introductions);
  }

  /** When `tick` is next due: 0 for at once, Infinity while nothing is pending. */
  get deadline(): number {
    const dueAt = Math.min(this.introductions.dueAt(this.callingFrom), this.session?.dueAt ?? Infinity);
    const quietAt = this.session && !this.quiet ? this.session.quietAt : Infinity;
    return Math.min(quietAt, Math.max(0, dueAt, this.pacer.freeAt));
  }

  /** Bytes queued in this session and not yet acknowledged. */
  get backlog(): number {
    return this.session?.backlog ?? 0;
  }

  /** A program that speaks this protocol has been heard at our table, in the other colour. */
  get heardModern(): boolean {
    return this.reception.greeted || this.session !== undefined;
  }

  get health(): LinkHealth {
    const contact = !this.session ? 'calling' : this.quiet ? 'quiet' : 'linked';
    return { contact, roundTripMs: this.timeouts.roundTripMs, heardAt: this.heardAt, ...this.totals };
  }

  /** Queues a message in the present session. Before the first `connected` it is dropped. */
  send(payload: Uint8Array): void {
    if (payload.length === 0 || payload.length > MAX_MESSAGE_BYTES) {
      throw new RangeError(`A message holds 1 to ${MAX_MESSAGE_BYTES} bytes, not ${payload.length}`);
    }
    this.session?.send(payload);
  }

  /** A side that knows `id` may always pair with us. If `exclusive`, nobody else may. */
  setGame(id: string, exclusive: boolean): void {
    this.introductions.setGame(id, exclusive);
  }

  pace(pacing: Pacing): void {
    this.pacer.pace(pacing);
  }

  /** The line has come back: try at the next tick, rather than at the next slow probe. */
  retry(): void {
    this.introductions.hurry();
    this.session?.hurry();
  }

  receive(bytes: Uint8Array, now: number): LinkEvent[] {
    for (const sighting of this.scanner.scan(bytes)) this.read(sighting, now);
    return this.events.splice(0);
  }

  tick(now: number): LinkEvent[] {
    if (this.session && !this.quiet && now >= this.session.quietAt) {
      this.quiet = true;
      this.events.push({ type: 'quiet' });
    }
    while (this.pacer.freeAt <= now) {
      const body = this.introductions.next(this.callingFrom, now) ?? this.nextPacket(now);
      if (body === undefined) break;
      this.pacer.recordSend(body, now);
      this.totals.sent++;
      this.events.push({ type: 'send', bytes: makeFrame(body, this.options.color, this.options.markers) });
    }
    return this.events.splice(0);
  }

  /** From when we look for an opponent: while we have none, or have lost one whom nothing binds us to. */
  private get callingFrom(): number {
    if (!this.session) return -Infinity;
    if (this.confirmed && this.introductions.exclusive) return Infinity;
    const lostAt = Math.max(this.session.quietAt, this.aliveAt + this.timeouts.quietMs);
    return lostAt + (this.confirmed && !this.challenged ? LOYALTY_MS : 0);
  }

  private nextPacket(now: number): string | undefined {
    const next = this.session?.next(now);
    if (!this.session || !next) return undefined;
    if (next.resent) this.count('resent');
    const { color } = this.options;
    return makeSymbols(makePacket(next.packet, color, this.session.nonces), color);
  }

  private count(type: 'resent' | 'damaged'): void {
    this.totals[type]++;
    this.events.push({ type });
  }

  private read({ color, bodies }: Sighting, now: number): void {
    const theirs = color !== this.options.color;
    if (!theirs) this.pacer.hearEcho(bodies, now);
    const understood = bodies.some(
      (body) => (theirs && this.readPacket(body, color, now)) || this.readGreeting(body, color, now),
    );
    const chars = FRAMING_CHARS + Math.max(...bodies.map((body) => body.length));
    if (theirs && !understood && chars >= MIN_DAMAGED_CHARS) this.hearDamage(chars, now);
  }

  private hearDamage(chars: number, now: number): void {
    const { via } = this.pacer;
    if (via === 'direct' && now >= this.callingFrom) this.introductions.prod();
    // Before pairing, and in an IRC channel, a packet that fails is most likely somebody else's.
    if (!this.session || via === 'irc') return;
    this.noise.hear(chars, true);
    if (via === 'direct') this.session.hearDamage(now);
    this.count('damaged');
  }

  private readPacket(body: string, from: Color, now: number): boolean {
    const bytes = parseSymbols(body, from);
    if (!bytes) return false;
    const packet = this.session && parsePacket(bytes, from, this.session.nonces, this.session.counts);
    if (this.session && packet) {
      this.deliver(this.session, packet, now);
      return true;
    }
    for (const nonces of this.introductions.offered) {
      const first = parsePacket(bytes, from, nonces, { received: 0, sent: 0 });
      if (!first) continue;
      this.deliver(this.connect(nonces, now), first, now);
      return true;
    }
    const nonces = now >= this.callingFrom ? this.introductions.accept(bytes) : undefined;
    if (nonces) this.connect(nonces, now).poll();
    else if (this.introductions.isLateHello(bytes)) this.hearLate(now);
    else return false;
    return true;
  }

  private hearLate(now: number): void {
    this.aliveAt = now;
    this.session?.hearOldNews(now);
  }

  private connect(nonces: Nonces, now: number): Session {
    this.session = new Session(nonces, this.noise, this.timeouts);
    this.introductions.reset();
    this.confirmed = this.quiet = false;
    this.heardAt = this.aliveAt = now;
    // An answer to the old session's last messages would go into the new one. They were never acknowledged.
    this.events = [...this.events.filter(({ type }) => type !== 'message'), { type: 'connected' }];
    return this.session;
  }

  private deliver(session: Session, packet: Packet, now: number): void {
    const afterSilence = this.quiet && now >= this.aliveAt + 2 * this.timeouts.quietMs;
    this.heardAt = this.aliveAt = now;
    this.confirmed = true;
    this.challenged = false;
    const messages = session.receive(packet, now);
    if (afterSilence) session.hurry();
    if (this.quiet && session.quietAt > now) {
      this.quiet = false;
      this.events.push({ type: 'back' });
    }
    for (const payload of messages) this.events.push({ type: 'message', payload });
  }

  /** Whether the body is a sound 1994 frame of any kind. */
  private readGreeting(body: string, from: Color, now: number): boolean {
    const message = parseBody1994(body, from);
    if (!message) return false;
    const kept = now < this.callingFrom ? this.session?.nonces : undefined;
    const verdict = this.reception.hear(message, from, kept, now);
    if (verdict?.type === 'late') {
      this.hearLate(now);
    } else if (verdict?.type === 'challenger') {
      this.challenged = true;
      this.session?.poll();
    } else if (verdict) {
      this.events.push(verdict);
    }
    return true;
  }
}
