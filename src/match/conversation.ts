/**
 * What two players tell each other besides a game: names, chat, where each is, and offers of a rematch. It belongs to
 * the connection, so one match hands it on to the next. It is state rather than events: each session of the link
 * is told whatever still holds, so an outage, a restart or a new game loses none of it.
 */

import { type Color, opposite } from '../base/color.js';
import type { Entropy } from '../base/random.js';

export type Whereabouts = 'board' | 'terminal' | 'gone';

export const SERIAL_BYTES = 2;

/** What a side says of itself. */
export interface Presence {
  readonly whereabouts: Whereabouts;
  /** Set only while the player is at the board. */
  readonly offersRematch?: true;
}

export class Conversation {
  /** The player's messages that have not been delivered yet, oldest first. */
  readonly outbox: string[] = [];
  /** The number of the first of them. It starts at random, so that a restarted program repeats none. */
  serial: number;
  /** The number of the opponent's last message, which comes again if its acknowledgement was lost. */
  heardSerial: number | undefined;
  /** Undefined until it is given in this session, since somebody else may have called. */
  opponentName: string | undefined;
  whereabouts: Whereabouts = 'board';
  offersRematch = false;
  /** Undefined until the opponent's first message of a session. */
  opponent: Presence | undefined;
  /** The opponent has left our finished game, and is calling for a new one in this colour. */
  callerColor: Color | undefined;

  constructor(
    entropy: Entropy,
    /** Empty for a player who has none. */
    public name = '',
  ) {
    this.serial = Buffer.from(entropy(SERIAL_BYTES)).readUInt16BE();
  }

  get opponentWhereabouts(): Whereabouts | undefined {
    return this.callerColor ? 'board' : this.opponent?.whereabouts;
  }

  /** An offer of a rematch is left out while its player is away, so that no game starts without them. */
  get presence(): Presence {
    const { whereabouts, offersRematch } = this;
    return offersRematch && whereabouts === 'board' ? { whereabouts, offersRematch } : { whereabouts };
  }

  startGame(): void {
    this.whereabouts = 'board';
    this.offersRematch = false;
    this.startSession();
  }

  startSession(): void {
    this.opponent = this.opponentName = this.callerColor = undefined;
  }

  markDelivered(): void {
    this.outbox.shift();
    this.serial = (this.serial + 1) % 256 ** SERIAL_BYTES;
  }

  rematchOffer(color: Color): Color | undefined {
    if (this.offersRematch) return color;
    return this.callerColor || this.opponent?.offersRematch ? opposite(color) : undefined;
  }

  /**
   * Our colour in a rematch that we have offered, once it is time to start. Starting ends the last game, so that
   * waits until the opponent has accepted and the game is `settled`: a reveal may still be to come.
   */
  rematchColor(color: Color, settled: boolean, againstAmiga: boolean): Color | undefined {
    const { opponent, callerColor } = this;
    if (!this.presence.offersRematch) return undefined;
    if (callerColor) return opposite(callerColor);
    // The Amiga takes no offer, and keeps its colour.
    if (againstAmiga) return color;
    const accepted = opponent?.offersRematch && settled;
    return accepted || opponent?.whereabouts === 'gone' ? opposite(color) : undefined;
  }
}
