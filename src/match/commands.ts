import { type Problem, problem } from '../base/result.js';
import { printable } from '../base/text.js';
import type { Entry } from '../game-log/entry.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { type Command, MAX_CHAT_CHARS } from './match.js';
import type { Seat } from './seat.js';

/** Messages that may wait for a line that is down. */
const MAX_WAITING_CHATS = 50;

/** Carries out the commands that are about the game. The rest are the dialect's. */
export function obey<V extends View>(seat: Seat<V>, command: Command<V>): Problem | undefined {
  switch (command.type) {
    case 'choose':
      return choose(seat, command.ruleset);
    case 'ready':
      return ready(seat, command.setup);
    case 'move':
      return play(seat, command.move);
    case 'chat':
      return chat(seat, printable(command.text).trim());
    case 'concede':
      return outOfPlay(seat) ?? act(seat, { type: 'concede', color: seat.color });
    case 'draw':
      return offerOrAccept(seat);
    case 'reveal':
      return reveal(seat);
    default:
      return undefined;
  }
}

function choose<V extends View>(seat: Seat<V>, ruleset: Ruleset<V>): Problem | undefined {
  if (seat.color !== 'red') return problem('Red chooses the rules.');
  if (seat.setup) return problem('The rules are fixed once you are done setting up.');
  seat.adopt(ruleset);
  return undefined;
}

function ready<V extends View>(seat: Seat<V>, setup: Setup): Problem | undefined {
  if (seat.setup) return problem('You are already done setting up.');
  const trouble = seat.ruleset.checkSetup(seat.color, setup);
  if (trouble !== undefined) return problem(trouble);
  seat.setup = setup;
  return undefined;
}

function play<V extends View>(seat: Seat<V>, move: Move): Problem | undefined {
  const referee = seat.ledger?.referee;
  if (!referee || !seat.mayMove) return outOfPlay(seat) ?? problem(seat.hold ?? `It is ${seat.them}'s turn.`);
  const step = referee.stepFor(move);
  if (!step.ok) return step;
  seat.add({ type: 'step', step: step.value });
  return undefined;
}

function chat<V extends View>(seat: Seat<V>, text: string): Problem | undefined {
  const { length } = [...text];
  if (length === 0) return problem('There is nothing to send.');
  if (length > MAX_CHAT_CHARS)
    return problem(`A message holds ${MAX_CHAT_CHARS} characters, and this has ${length}.`);
  if (seat.chats.length >= MAX_WAITING_CHATS) return problem('Too many messages are waiting for the line.');
  seat.chats.push(text);
  return undefined;
}

function offerOrAccept<V extends View>(seat: Seat<V>): Problem | undefined {
  const { ledger, color } = seat;
  if (!ledger || seat.phase !== 'play') return outOfPlay(seat);
  if (seat.hold !== undefined) return problem(seat.hold);
  if (ledger.offerBy(seat.opponent) !== undefined) return act(seat, { type: 'accept', color });
  if (ledger.offerBy(color) !== undefined) return problem('Your offer of a draw still stands.');
  return act(seat, { type: 'offer', color, at: ledger.steps.length });
}

function reveal<V extends View>(seat: Seat<V>): Problem | undefined {
  if (seat.phase !== 'over') return problem('Pieces can be revealed once the game is over.');
  if (seat.ledger?.has(seat.color, 'reveal')) return problem('You have already revealed your pieces.');
  return act(seat, { type: 'reveal' });
}

function outOfPlay<V extends View>(seat: Seat<V>): Problem | undefined {
  if (seat.phase === 'play') return undefined;
  return problem(seat.phase === 'over' ? 'The game is over.' : 'The game has not begun.');
}

function act<V extends View>(seat: Seat<V>, entry: Entry): Problem | undefined {
  const trouble = seat.add(entry);
  return trouble === undefined ? undefined : problem(trouble);
}
