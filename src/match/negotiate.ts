/**
 * Finds out which program is at the other end. Our greeting and the 1994 PING are harmless to both, so
 * both are sent. The Amiga's dialect is chosen only on hearing some other 1994 message, so two
 * copies of our program never fall back to it.
 */

import { OK, type Result } from '../base/result.js';
import { MAX_LINE_CHARS } from '../link/codec/frame.js';
import { Pacer } from '../link/pacer.js';
import { Backoff } from '../link/timeouts.js';
import { AmigaDialect } from './amiga/dialect.js';
import { Framer, provesAmiga } from './amiga/framer.js';
import { LACKS } from './amiga/terms.js';
import type { LocalSide } from './local-side.js';
import type { Command, Dialect, DialectState } from './match.js';
import { ModernDialect } from './modern/dialect.js';
import { refuse } from './wording.js';

export function firstDialect(local: LocalSide): Dialect {
  const peer = local.log?.header.dialect ?? local.options.peer;
  if (peer === 'modern') return new ModernDialect(local);
  return new Negotiation(local, peer === 'auto' ? new ModernDialect(local) : undefined);
}

class Negotiation implements Dialect {
  successor: Dialect | undefined;
  private readonly framer: Framer;
  private readonly pacer: Pacer;
  private backoff: Backoff;
  private pingAt: number;

  /** Without `modern`, only an Amiga is accepted. */
  constructor(
    private readonly local: LocalSide,
    private readonly modern: ModernDialect | undefined,
  ) {
    this.framer = new Framer(local);
    this.pacer = new Pacer(local.options.pacing);
    this.backoff = new Backoff(this.pacer);
    this.pingAt = modern ? Infinity : 0;
    if (local.log) local.blockedBy = 'Wait until the Amiga has answered.';
  }

  get state(): DialectState {
    const link = {
      contact: 'calling',
      roundTripMs: undefined,
      heardAt: undefined,
      ...this.framer.totals,
    } as const;
    return this.modern?.state ?? { opponentReady: false, link, lacks: LACKS };
  }

  get deadline(): number {
    return Math.min(this.modern?.deadline ?? Infinity, this.pingAt, this.framer.deadline);
  }

  receive(bytes: Uint8Array, now: number): void {
    const { local, framer, modern } = this;
    modern?.receive(bytes, now);
    if (modern?.recognized) this.successor = modern;
    else if ([...framer.read(bytes, now)].some(provesAmiga)) this.successor = new AmigaDialect(local, framer);
    else if (framer.heardOwnColor) local.hearOwnColor(local.options.anyColor ? 'yield' : 'fixed');
  }

  tick(now: number): void {
    if (this.modern) this.greet(this.modern, now);
    if (now >= this.pingAt) {
      this.framer.transmit({ type: 'ping' });
      this.backoff.recordSend(now);
      this.pingAt = this.modern ? Infinity : this.backoff.dueAt;
    }
    this.framer.flush(now);
  }

  vet(said: Uint8Array, now: number): true | Uint8Array | undefined {
    return this.modern?.vet(said, now);
  }

  command(command: Command, now: number): Result {
    if (command.type === 'pace') for (const part of [this.framer, this.pacer]) part.pace(command.pacing);
    if (this.modern) return this.modern.command(command, now);
    if (command.type === 'retry') {
      this.backoff = new Backoff(this.pacer);
      this.pingAt = now;
    }
    const needsAmiga = ['ping', 'sanity-check', 'concede', 'draw', 'takeback'].includes(command.type);
    return needsAmiga ? refuse('no-amiga') : OK;
  }

  /** A PING goes halfway between two greetings, where it adds no burst, if the channel has room for it. */
  private greet(modern: ModernDialect, now: number): void {
    const before = modern.state.link.sent;
    modern.tick(now);
    const gapMs = (modern.deadline - now) / 2;
    const room = gapMs >= Math.max(this.pacer.profile.lineMs, this.pacer.timeFor(MAX_LINE_CHARS));
    if (room && modern.state.link.sent > before) this.pingAt = now + gapMs;
  }
}
