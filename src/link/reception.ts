/** Decides what a greeting means to us: an opponent, a challenger, or somebody to tell the player about. */

import type { Color } from '../base/color.js';
import { opposite } from '../base/color.js';
import { type Greeting, type Identity, parseGreeting } from './codec/greeting.js';
import type { Nonces } from './codec/packet.js';
import type { Introductions } from './handshake.js';
import { Strangers } from './strangers.js';

export type Visitor =
  | { readonly type: 'same-color' }
  /** Somebody at our table with whom we will not pair. */
  | { readonly type: 'other-game'; readonly resuming: boolean }
  | { readonly type: 'other-version'; readonly version: number };

type Verdict =
  | Visitor
  /** Perhaps our own opponent, started afresh. Only a poll of the session can tell. */
  | { readonly type: 'challenger' }
  /** Our opponent's, from before we paired. */
  | { readonly type: 'late' }
  | undefined;

export class Reception {
  /** Somebody of the other colour has greeted at our table. */
  greeted = false;
  private readonly strangers = new Strangers();
  /** Kept apart, so that a challenger in our colour is still news once we call. */
  private readonly rivals = new Strangers();
  private readonly otherVersions = new Set<number>();

  constructor(
    private readonly who: Omit<Identity, 'game'>,
    private readonly introductions: Introductions,
  ) {}

  /** Takes any 1994 message. `kept` is our session, unless we are calling for another. */
  hear(message: Uint8Array, from: Color, kept: Nonces | undefined, now: number): Verdict {
    const greeting = parseGreeting(message);
    if (greeting?.type === 'other-version') {
      if (this.otherVersions.has(greeting.version)) return undefined;
      this.otherVersions.add(greeting.version);
      return greeting;
    }
    if (!greeting?.isAtTable(this.who.table)) return undefined;
    if (from === this.who.color) return this.meetOwnColor(greeting, !kept, now);
    this.greeted = true;
    const late = greeting.nonce === kept?.[opposite(this.who.color)];
    return late ? { type: 'late' } : this.meetOtherColor(greeting, !kept, now);
  }

  private meetOwnColor({ nonce, intent }: Greeting, calling: boolean, now: number): Verdict {
    if (intent === 'busy' || this.introductions.isOurs(nonce)) return undefined;
    if (!calling) {
      const heeded = !this.introductions.exclusive && this.strangers.meet(nonce, now) !== 'ignore';
      return heeded ? { type: 'challenger' } : undefined;
    }
    if (this.rivals.meet(nonce, now) !== 'first') return undefined;
    this.introductions.hurry();
    return { type: 'same-color' };
  }

  private meetOtherColor(greeting: Greeting, calling: boolean, now: number): Verdict {
    const { introductions } = this;
    const { nonce, intent } = greeting;
    const sameGame = introductions.sharesGame(greeting);
    const bothFree = intent === 'new' && !introductions.exclusive;
    if (intent === 'busy' && (sameGame || !calling)) return undefined;
    if (sameGame || (bothFree && calling)) {
      introductions.offer(greeting);
      return undefined;
    }
    const meeting = this.strangers.meet(nonce, now);
    if (meeting === 'ignore') return undefined;
    if (bothFree) return { type: 'challenger' };
    if (!calling) introductions.decline();
    else if (meeting === 'first' && intent !== 'busy') introductions.hurry();
    return meeting === 'first' ? { type: 'other-game', resuming: intent !== 'new' } : undefined;
  }
}
