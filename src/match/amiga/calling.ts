/** For a seat that may meet an Amiga, or without `orModern`, must. */
export function callEither<V extends View>(seat: Seat<V>, orModern: boolean): Dialect<V> {
  // The Amiga's dialect begins by putting the seat on classic Stratego, which the compiler cannot follow.
  const known = seat as unknown as Seat<StrategoView>;
  return new Calling(known, orModern ? new ModernDialect(known) : undefined) as unknown as Dialect<V>;
}

import { type Problem, problem } from '../../base/result.js';
/**
 * Finds out which program is at the other end, and from then on speaks its dialect. The modern greeting
 * and the 1994 PING are harmless to both. Only what no modern copy says to a stranger selects the old
 * dialect, so two modern copies never fall back to it.
 */
import type { View } from '../../games/game.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { MAX_LINE_CHARS } from '../../link/codec/frame.js';
import { Pacer } from '../../link/pacer.js';
import { Backoff } from '../../link/timeouts.js';
import type { Dialect, DialectState } from '../dialect.js';
import type { Command } from '../match.js';
import { ModernDialect } from '../native/dialect.js';
import type { Seat } from '../seat.js';
import { sameColor } from '../wording.js';
import { AmigaDialect } from './dialect.js';
import { Framer, isTelltale } from './framer.js';
import { LACKS } from './terms.js';

class Calling implements Dialect<StrategoView> {
  private chosen: Dialect<StrategoView> | undefined;
  private readonly framer: Framer;
  private readonly pacer: Pacer;
  private backoff: Backoff;
  private pingAt: number;
  private warned = false;

  /** Without `modern`, only an Amiga will do. */
  constructor(
    private readonly seat: Seat<StrategoView>,
    private readonly modern: ModernDialect<StrategoView> | undefined,
  ) {
    this.framer = new Framer(seat);
    this.pacer = new Pacer(seat.options.pacing);
    this.backoff = new Backoff(this.pacer);
    this.pingAt = modern ? Infinity : 0;
    if (seat.ledger) seat.hold = 'Wait until the Amiga has answered.';
  }

  get state(): DialectState {
    const link = {
      contact: 'calling',
      roundTripMs: undefined,
      heardAt: undefined,
      ...this.framer.totals,
    } as const;
    return (this.chosen ?? this.modern)?.state ?? { opponentReady: false, link, lacks: LACKS };
  }

  get deadline(): number {
    return (
      this.chosen?.deadline ?? Math.min(this.modern?.deadline ?? Infinity, this.pingAt, this.framer.deadline)
    );
  }

  receive(bytes: Uint8Array, now: number): void {
    const { seat, framer, modern } = this;
    if (this.chosen) {
      this.chosen.receive(bytes, now);
      return;
    }
    modern?.receive(bytes, now);
    if (modern?.recognized) this.chosen = modern;
    else if ([...framer.read(bytes, now)].some(isTelltale)) this.chosen = new AmigaDialect(seat, framer);
    if (!this.chosen && framer.heardOwnColor && !this.warned) seat.warn(sameColor(seat.color));
    this.warned = framer.heardOwnColor;
  }

  tick(now: number): void {
    if (this.chosen) {
      this.chosen.tick(now);
      return;
    }
    if (this.modern) this.greet(this.modern, now);
    if (now >= this.pingAt) {
      this.framer.transmit({ type: 'ping' });
      this.backoff.recordSend(now);
      this.pingAt = this.modern ? Infinity : this.backoff.dueAt;
    }
    this.framer.flush(now);
  }

  obey(command: Command<StrategoView>, now: number): Problem | undefined {
    if (this.chosen) return this.chosen.obey(command, now);
    if (command.type === 'pace') for (const part of [this.framer, this.pacer]) part.pace(command.pacing);
    if (this.modern) return this.modern.obey(command, now);
    if (command.type === 'retry') {
      this.backoff = new Backoff(this.pacer);
      this.pingAt = now;
    }
    const needsAmiga = ['ping', 'sanity-check', 'concede', 'draw'].includes(command.type);
    return needsAmiga ? problem('The Amiga has not answered yet. Check that it is at its board.') : undefined;
  }

  /** A PING goes halfway between two greetings, where it adds no burst, if the channel has room for it. */
  private greet(modern: ModernDialect<StrategoView>, now: number): void {
    const before = modern.state.link.sent;
    modern.tick(now);
    const gapMs = (modern.deadline - now) / 2;
    const room = gapMs >= Math.max(this.pacer.profile.lineMs, this.pacer.timeFor(MAX_LINE_CHARS));
    if (room && modern.state.link.sent > before) this.pingAt = now + gapMs;
  }
}
