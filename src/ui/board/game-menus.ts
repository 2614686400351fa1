/** The menu items and buttons of a game. Each is offered only if the seat has the ability. */
import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { Seat } from '../../seats/seat.js';
import type { Context } from '../context.js';
import { clockItem, termsItems } from '../menus/terms.js';
import { elided } from '../paint/glyphs.js';
import { group, type MenuItem } from '../widgets/menu.js';
import { declineItem, offerItem, SECOND_KEY, type Send } from './offers.js';

export function gameItems(context: Context, seat: Seat, send: Send, realLine: boolean): MenuItem[] {
  const { abilities } = seat;
  const { phase, color, view, ruleset, revealed, question } = seat.state;
  const notPlaying = whyNotPlaying(seat);
  const notOver = phase === 'over' ? undefined : 'Pieces can be revealed once the game is over.';
  const items = [
    question && question.about !== 'mismatch'
      ? { label: 'Agree', command: 'agree', run: () => send({ type: 'agree' }) }
      : undefined,
    question && {
      label: 'Dispute',
      command: 'dispute',
      confirm: 'Dispute the game? That ends it, and it is marked as disputed on both sides.',
      run: () => send({ type: 'dispute' }),
    },
    seat.state.colorClash
      ? {
          label: `Change to ${COLOR_NAMES[opposite(color)]}`,
          command: 'change',
          key: SECOND_KEY,
          run: () => send({ type: 'switch-color' }),
        }
      : undefined,
    abilities.draws && {
      ...offerItem(seat, 'draw', send),
      unavailable: abilities.draws.unavailable ?? notPlaying,
      unlisted: !view,
    },
    declineItem(seat, send),
    {
      label: 'Concede',
      command: 'concede',
      confirm: 'Concede the game?',
      unavailable: notPlaying,
      unlisted: !view,
      run: () => send({ type: 'concede' }),
    },
    abilities.reveal && {
      label: 'Reveal Pieces',
      command: 'reveal',
      unavailable: revealed[color] ? 'Your pieces are revealed.' : notOver,
      unlisted: !view || !realLine,
      run: () => send({ type: 'reveal' }),
    },
    abilities['sanity-check'] && {
      label: 'Sanity Check',
      command: 'sanity',
      unlisted: !view || !realLine,
      run: () => send({ type: 'sanity-check' }),
    },
  ].filter((item) => item !== undefined);
  if (!abilities.rules) return items;
  const choose = (chosen: typeof ruleset): void => send({ type: 'choose', ruleset: chosen });
  const clock = clockItem(context.tui, seat.state.clock, (chosen) => send({ type: 'clock', clock: chosen }));
  const terms = [
    ...termsItems(context, ruleset, choose, abilities),
    { ...clock, unavailable: abilities.clocks?.unavailable },
  ];
  return [...items, ...group(terms.map((item) => ({ ...item, unlisted: view !== undefined })))];
}

/** Asks the opponent for a takeback. The practice line has an item of its own, which needs nobody's consent. */
export function takebackItem(seat: Seat, send: Send): MenuItem | undefined {
  const { abilities, state } = seat;
  return (
    abilities.takebacks && {
      key: 'f9',
      ...offerItem(seat, 'takeback', send),
      unavailable: abilities.takebacks.unavailable ?? whyNotPlaying(seat),
      unlisted: !state.view,
    }
  );
}

function whyNotPlaying({ state: { phase, view } }: Seat): string | undefined {
  if (phase === 'over') return 'The game is over.';
  return view ? undefined : 'The game has not begun.';
}

/** The ways to end a game without playing it out or conceding. */
export function stoppingItems(seat: Seat, send: Send): MenuItem[] {
  const { abilities, state } = seat;
  const over = state.ending && 'The game is over.';
  const callOff = state.view
    ? {}
    : { label: 'Call It Off', confirm: 'Call the game off? It will not count.' };
  return [
    abilities.stop && { ...offerItem(seat, 'stop', send), ...callOff, unavailable: over },
    abilities.claim && {
      label: 'Take the Win',
      command: 'claim',
      unavailable: over ?? abilities.claim.unavailable,
      run: () => send({ type: 'claim' }),
    },
  ].filter((item) => item !== undefined);
}

/** As many as the 1994 program kept. */
const BUFFERED_MESSAGES = 13;
const LABEL_WIDTH = 44;

/** The last messages sent, newest first, for sending again. While it is off, no more are added. */
export class MessageBuffer {
  private messages: string[] = [];
  private recording = true;

  remember(text: string): void {
    if (this.recording && !this.messages.includes(text)) {
      this.messages = [text, ...this.messages].slice(0, BUFFERED_MESSAGES);
    }
  }

  menuItems(send: (text: string) => void): MenuItem[] {
    const toggle = {
      label: `Message Buffer is ${this.recording ? 'On' : 'Off'}`,
      command: 'buffer',
      run: () => {
        this.recording = !this.recording;
      },
    };
    const messages = this.messages.map((text, index) => ({
      label: elided(text, LABEL_WIDTH, '...'),
      command: String(index + 1),
      run: () => send(text),
    }));
    return [toggle, ...group(messages)];
  }
}
