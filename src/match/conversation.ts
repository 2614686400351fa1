/**
 * What two players tell each other besides a game: chat, and where each of them is. It belongs to the
 * connection, so one match hands it on to the next. It is state rather than events: each session of the link
 * is told whatever still holds, so an outage, a restart or a new game loses none of it.
 */

import { type Color, opposite } from '../base/color.js';
import type { Entropy } from '../base/random.js';

/** A rematch is an offer for as long as its player says `rematch`. The order is part of the wire protocol. */
export const WHEREABOUTS = ['board', 'terminal', 'rematch', 'gone'] as const;
export type Whereabouts = (typeof WHEREABOUTS)[number];

/** What a program may have that the first release lacks. The order is part of the wire protocol. */
export const CAPABILITIES = ['conversation', 'clocks'] as const;
export type Capability = (typeof CAPABILITIES)[number];

export const SERIAL_BYTES = 2;

/** The opponent, as last heard in this session. */
export interface Presence {
  readonly capabilities: readonly Capability[];
  readonly whereabouts: Whereabouts;
}

export class Conversation {
  /** The player's messages that have not been delivered yet, oldest first. */
  readonly outbox: string[] = [];
  /** The number of the first of them. It starts at random, so that a restarted program repeats none. */
  serial: number;
  /** The number of the opponent's last message, which comes again if its acknowledgement was lost. */
  heardSerial: number | undefined;
  whereabouts: Whereabouts = 'board';
  /** Undefined until the opponent's first message of a session. */
  opponent: Presence | undefined;
  /** The opponent has left our finished game, and is calling for a new one in this colour. */
  callerColor: Color | undefined;

  constructor(entropy: Entropy) {
    this.serial = Buffer.from(entropy(SERIAL_BYTES)).readUInt16BE();
  }

  get opponentWhereabouts(): Whereabouts | undefined {
    return this.callerColor ? 'rematch' : this.opponent?.whereabouts;
  }

  opponentHas(capability: Capability): boolean {
    return this.opponent?.capabilities.includes(capability) ?? false;
  }

  startGame(): void {
    this.whereabouts = 'board';
    this.startSession();
  }

  startSession(): void {
    this.opponent = this.callerColor = undefined;
  }

  markDelivered(): void {
    this.outbox.shift();
    this.serial = (this.serial + 1) % 256 ** SERIAL_BYTES;
  }

  /** Our colour in a rematch that we have offered. Undefined while the opponent has yet to answer. */
  rematchColor(color: Color, linked: boolean): Color | undefined {
    if (this.whereabouts !== 'rematch') return undefined;
    if (this.callerColor) return opposite(this.callerColor);
    // An older program takes no offer, and its own Play Again keeps its colour.
    if (!this.opponentHas('conversation')) return color;
    return linked && this.opponent?.whereabouts === 'board' ? undefined : opposite(color);
  }
}
