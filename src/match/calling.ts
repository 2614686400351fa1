/**
 * Finds out which program is at the other end, and from then on speaks its dialect. The modern greeting
 * and the 1994 PING are harmless to both. Only what no modern copy says to a stranger selects the old
 * dialect, so two modern copies never fall back to it.
 */
import { type Problem, problem } from '../base/result.js';
import type { StrategoView } from '../games/stratego/view.js';
import { Beat } from '../link/beat.js';
import { MAX_LINE_CHARS } from '../link/frame.js';
import { Wire } from '../link/wire.js';
import { isTelltale, Port } from './amiga/port.js';
import { AmigaProtocol } from './amiga/protocol.js';
import { LACKS } from './amiga/terms.js';
import type { Command } from './match.js';
import { sameColor } from './modern/contact.js';
import type { ModernProtocol } from './modern/protocol.js';
import type { Protocol, Standing } from './protocol.js';
import type { Seat } from './seat.js';

export class Calling implements Protocol<StrategoView> {
  private chosen: Protocol<StrategoView> | undefined;
  private readonly port: Port;
  private readonly wire: Wire;
  private beat: Beat;
  private pingAt: number;
  private warned = false;

  /** Without `modern`, only an Amiga will do. */
  constructor(
    private readonly seat: Seat<StrategoView>,
    private readonly modern: ModernProtocol<StrategoView> | undefined,
  ) {
    this.port = new Port(seat);
    this.wire = new Wire(seat.options.pacing);
    this.beat = new Beat(this.wire);
    this.pingAt = modern ? Infinity : 0;
    if (seat.ledger) seat.hold = 'Wait until the Amiga has answered.';
  }

  get standing(): Standing {
    const link = {
      contact: 'calling',
      roundTripMs: undefined,
      heardAt: undefined,
      ...this.port.totals,
    } as const;
    return (this.chosen ?? this.modern)?.standing ?? { opponentReady: false, link, lacks: LACKS };
  }

  get deadline(): number {
    return (
      this.chosen?.deadline ?? Math.min(this.modern?.deadline ?? Infinity, this.pingAt, this.port.deadline)
    );
  }

  receive(bytes: Uint8Array, now: number): void {
    const { seat, port, modern } = this;
    if (this.chosen) {
      this.chosen.receive(bytes, now);
      return;
    }
    modern?.receive(bytes, now);
    if (modern?.recognized) this.chosen = modern;
    else if ([...port.read(bytes, now)].some(isTelltale)) this.chosen = new AmigaProtocol(seat, port);
    if (!this.chosen && port.heardOwnColor && !this.warned) seat.warn(sameColor(seat));
    this.warned = port.heardOwnColor;
  }

  tick(now: number): void {
    if (this.chosen) {
      this.chosen.tick(now);
      return;
    }
    if (this.modern) this.greet(this.modern, now);
    if (now >= this.pingAt) {
      this.port.transmit({ type: 'ping' });
      this.beat.strike(now);
      this.pingAt = this.modern ? Infinity : this.beat.dueAt;
    }
    this.port.flush(now);
  }

  obey(command: Command<StrategoView>, now: number): Problem | undefined {
    if (this.chosen) return this.chosen.obey(command, now);
    if (command.type === 'pace') for (const part of [this.port, this.wire]) part.pace(command.pacing);
    if (this.modern) return this.modern.obey(command, now);
    if (command.type === 'retry') {
      this.beat = new Beat(this.wire);
      this.pingAt = now;
    }
    const needsAmiga = ['ping', 'sanity-check', 'concede', 'draw'].includes(command.type);
    return needsAmiga ? problem('The Amiga has not answered yet. Check that it is at its board.') : undefined;
  }

  /** A PING goes halfway between two greetings, where it adds no burst, if the channel has room for it. */
  private greet(modern: ModernProtocol<StrategoView>, now: number): void {
    const before = modern.standing.link.sent;
    modern.tick(now);
    const gapMs = (modern.deadline - now) / 2;
    const room = gapMs >= Math.max(this.wire.manners.lineMs, this.wire.timeFor(MAX_LINE_CHARS));
    if (room && modern.standing.link.sent > before) this.pingAt = now + gapMs;
  }
}
