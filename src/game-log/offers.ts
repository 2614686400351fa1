import { type ByColor, type Color, opposite } from '../base/color.js';
import type { Step } from '../games/game.js';
import type { Offer } from './entry.js';

export interface HeldOffer extends Offer {
  /** The other side has declined it, or either side has offered something else since. */
  declined: boolean;
}

/**
 * The offers of one game. Each side has at most one that stands. A declined offer is remembered until it lapses,
 * because an acceptance may have crossed with the news, or come from a record that has lost the decline.
 */
export class Offers {
  /** Each side's latest offer of each kind, oldest first. */
  private held: HeldOffer[] = [];

  constructor(
    private readonly log: { readonly steps: readonly Step[]; readonly steppedAt: ByColor<number> },
  ) {}

  /** How many plies both sides have offered to take back. The side to move then owes that step. */
  get agreedTakeback(): number | undefined {
    return this.unlapsed('red').find(({ plies }) => plies && this.allowsTakeback('blue', plies))?.plies;
  }

  /** That side's offer, if it stands. */
  by(color: Color): HeldOffer | undefined {
    return this.unlapsed(color).find(({ declined }) => !declined);
  }

  /** The offer that this side has to answer, or else its own that waits for an answer. */
  open(color: Color): Offer | undefined {
    return this.agreedTakeback ? undefined : (this.by(opposite(color)) ?? this.by(color));
  }

  /** The latest offer of the same thing by the same side, whether or not it stands. */
  like(offer: Offer): HeldOffer | undefined {
    return this.held.find((each) => each.by === offer.by && offersSame(each, offer));
  }

  /** That side's offer to end the game, while it can be accepted. */
  toEnd(color: Color): Offer | undefined {
    return this.unlapsed(color).findLast(({ proposal }) => proposal !== 'takeback');
  }

  allowsTakeback(color: Color, plies: number): boolean {
    return this.unlapsed(color).some((offer) => offer.plies === plies);
  }

  add(offer: Offer): void {
    const replaced = this.like(offer);
    this.held = this.held.filter((each) => each !== replaced);
    if (!this.hasLapsed(offer)) for (const each of this.held) each.declined ||= !offersSame(each, offer);
    this.held.push({ ...offer, declined: false });
  }

  private unlapsed(color: Color): HeldOffer[] {
    return this.held.filter((offer) => offer.by === color && !this.hasLapsed(offer));
  }

  /** The other side's next step ends an offer. A takeback is about one position, so the maker's own ends it too. */
  private hasLapsed({ by, proposal, at }: Offer): boolean {
    const { steps, steppedAt } = this.log;
    return at < (proposal === 'takeback' ? steps.length : steppedAt[opposite(by)]);
  }
}

function offersSame(one: Offer, other: Offer): boolean {
  return one.proposal === other.proposal && one.plies === other.plies;
}
