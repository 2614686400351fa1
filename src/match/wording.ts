/** What a match says to its player in every dialect. */

import { type ByColor, COLOR_NAMES, COLORS, type Color, opposite } from '../base/color.js';
import { refusals } from '../base/result.js';
import { listed, printable } from '../base/text.js';
import { type Grid, makeSquare, type Square } from '../games/grid.js';
import { MAX_CHAT_CHARS } from './match.js';

/** More names than this would bury the advice that follows them. */
const MAX_NAMED_SQUARES = 8;

export const refuse = refusals({
  'red-chooses': 'Red chooses the rules.',
  'rules-fixed': 'The rules are fixed once you are done setting up.',
  'color-fixed': 'The colours are fixed once the game has begun.',
  'early-rematch': 'A rematch can be offered once the game is over.',
  'already-ready': 'You are already done setting up.',
  'bad-setup': (fault: string) => fault,
  'not-begun': 'The game has not begun.',
  'game-over': 'The game is over.',
  blocked: (why: string) => why,
  'not-your-turn': (actor: string) => `It is ${actor}'s turn.`,
  'empty-chat': 'There is nothing to send.',
  'long-chat': (length: number) => `A message holds ${MAX_CHAT_CHARS} characters, and this has ${length}.`,
  'chat-queue-full': 'Too many messages are waiting for the line.',
  'early-reveal': 'Pieces can be revealed once the game is over.',
  'already-revealed': 'You have already revealed your pieces.',
  'no-question': 'Nothing is in question.',
  'no-agreement': 'The two records cannot be joined. Concede, or dispute the game.',
  'no-board': 'There is no board to check until the game begins.',
  'probe-open': 'The last one is still waiting for its answer.',
  'no-amiga': 'The Amiga has not answered yet. Check that it is at its board.',
  unsupported: (why: string) => why,
});

/** What a seat says in chat for a player who declines an offer. */
export const DECLINING = {
  draw: 'No draw, thank you. Let us play on.',
  stop: 'No, thank you. Let us play on.',
  takeback: 'No takeback, sorry. Let us play on.',
} as const;

export const HINT_TAKEN = 'I took a hint from the computer.';

export const SHARED_GAME = 'You had picked different games. This is the one that you share.';

/** The opponent's words, made safe and short enough to show. */
export function bounded(text: string): string {
  return [...printable(text).trim()].slice(0, MAX_CHAT_CHARS).join('');
}

export function sameColor(color: Color): string {
  const other = COLOR_NAMES[opposite(color)];
  return `The other side chose ${COLOR_NAMES[color]} too. One of you must change to ${other}.`;
}

/** Which squares each side holds. */
export type Occupancy = ByColor<readonly Square[]>;

/** The squares on which two boards differ, as in "e4, e5 and 3 more"; undefined if there are none. */
export function differences(grid: Grid, ours: Occupancy, theirs: Occupancy): string | undefined {
  const names: string[] = [];
  for (let square = 0; square < grid.width * grid.height; square++) {
    const differs = COLORS.some((color) => ours[color].includes(square) !== theirs[color].includes(square));
    if (differs) names.push(makeSquare(grid, square));
  }
  if (names.length === 0) return undefined;
  const more = names.splice(MAX_NAMED_SQUARES).length;
  return listed(more > 0 ? [...names, `${more} more`] : names);
}
