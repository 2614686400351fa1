import type { Offer } from '../../game-log/entry.js';
import type { HeldOffer } from '../../game-log/offers.js';
import type { SeatLog } from '../../game-log/seat-log.js';
import type { LocalSide } from '../local-side.js';
import type { MessageOf, Send } from './message.js';

/** Carries offers and declines in one session. Each side repeats its standing offer in the next. */
export class OfferSync {
  private sent: Offer | undefined;
  /** The opponent's offer, until we have sent `decline`. */
  private unanswered: HeldOffer | undefined;

  constructor(private readonly local: LocalSide) {}

  receive(log: SeatLog, message: MessageOf<'offer' | 'takeback' | 'decline'>): void {
    const { local } = this;
    const { opponent: by } = local;
    const { at } = message;
    if (message.type === 'decline') {
      if (!log.ending) local.add({ type: 'decline', color: by, at });
      return;
    }
    const offer: Offer =
      message.type === 'takeback'
        ? { by, proposal: 'takeback', at, plies: message.plies }
        : { by, proposal: 'draw', at };
    const isNew = !log.ending && at > (log.offers.like(offer)?.at ?? -1);
    if (isNew && local.addRemote({ type: 'offer', ...offer }).ok && log.offers.by(by)?.at !== at) {
      const deed = offer.plies ? 'asked for a takeback' : 'offered a draw';
      local.inform(`${local.them} ${deed} just as you moved, so the offer has lapsed.`);
    }
    this.unanswered = log.offers.like(offer);
  }

  flush(log: SeatLog, send: Send): void {
    const offer = log.offers.by(log.color);
    if (offer && offer !== this.sent) {
      const { at, plies } = offer;
      send(plies ? { type: 'takeback', at, plies } : { type: 'offer', at });
    }
    this.sent = offer;
    if (!this.unanswered?.declined) return;
    send({ type: 'decline', at: this.unanswered.at });
    this.unanswered = undefined;
  }
}
