/** Offers of a draw, a stop or a takeback: how each is worded, and the menu items that make and answer them. */
import { opposite } from '../../base/color.js';
import { nameOf } from '../../base/name.js';
import type { Proposal } from '../../game-log/entry.js';
import type { Seat, SeatCommand, SeatState } from '../../seats/seat.js';
import type { MenuItem } from '../widgets/menu.js';

export type Send = (command: SeatCommand) => void;

/** The keys for the panel's two buttons: Accept and Decline, or at the end, Replay and Play Again. */
export const FIRST_KEY = 'f7';
export const SECOND_KEY = 'f8';

const WORDS = {
  draw: { title: 'Draw?', make: 'Offer a Draw', noun: 'the Draw', offers: 'a draw' },
  stop: { title: 'Stop?', make: 'Offer to Stop', noun: 'the Stop', offers: 'to stop, with no result' },
  takeback: { title: 'Takeback?', make: 'Ask to Take Back', noun: 'the Takeback' },
} as const;

/** The opponent's offer, as a question to the player. Its proposal is also the command that accepts it. */
export interface Asked {
  readonly proposal: Proposal;
  readonly title: string;
  readonly text: string;
}

export function askedOf(state: SeatState): Asked | undefined {
  const { offer, color, ending } = state;
  if (offer?.by !== opposite(color) || ending) return undefined;
  const { proposal, plies, by } = offer;
  const moves = plies === 1 ? 'a move' : 'a move and your reply';
  const deed = proposal === 'takeback' ? `asks to take back ${moves}` : `offers ${WORDS[proposal].offers}`;
  return { proposal, title: WORDS[proposal].title, text: `${nameOf(state, by)} ${deed}.` };
}

/** The player's own offer, while it waits for an answer. */
export function describeOwnOffer(state: SeatState): string | undefined {
  const { offer, color, ending } = state;
  if (offer?.by !== color || ending) return undefined;
  const opponent = nameOf(state, opposite(color));
  if (offer.proposal === 'takeback') return `You ask ${opponent} to let you take your move back.`;
  return `You offer ${WORDS[offer.proposal].offers}. It stands until ${opponent} declines or moves.`;
}

/** News of a takeback, if the number of plies has gone down. */
export function describeTakeback(pliesBefore: number, plies: number): string | undefined {
  if (plies >= pliesBefore) return undefined;
  return `The move ${pliesBefore - plies > 1 ? 'and the reply are' : 'is'} taken back.`;
}

/** Makes the offer, or accepts it if the opponent has made it. */
export function offerItem({ state }: Seat, proposal: Proposal, send: Send): MenuItem {
  const { make, noun } = WORDS[proposal];
  const accepts = askedOf(state)?.proposal === proposal;
  return {
    label: accepts ? `Accept ${noun}` : make,
    command: proposal,
    ...(accepts && { key: FIRST_KEY }),
    run: () => send({ type: proposal }),
  };
}

export function declineItem({ state }: Seat, send: Send): MenuItem | undefined {
  const asked = askedOf(state);
  return (
    asked && {
      label: `Decline ${WORDS[asked.proposal].noun}`,
      command: 'decline',
      key: SECOND_KEY,
      run: () => send({ type: 'decline' }),
    }
  );
}
