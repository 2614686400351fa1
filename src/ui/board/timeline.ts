/** Stepping through the moves of a game, as a replay does and as a player does who looks back. */
import { COLOR_NAMES } from '../../base/color.js';
import { malformed, ok } from '../../base/result.js';
import type { View } from '../../games/game.js';
import { movesIn } from '../../games/move-count.js';
import type { Tui } from '../tui.js';
import { promptFor } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';
import type { Showing } from './presenter.js';

export const LEAP_MOVES = 10;

/** How many plies each key steps. */
export const KEY_STEPS: Readonly<Record<string, number>> = {
  ...{ right: 1, down: 1, left: -1, up: -1, backspace: -1 },
  ...{ pagedown: 2 * LEAP_MOVES, pageup: -2 * LEAP_MOVES, end: Infinity, home: -Infinity },
};

export interface Timeline {
  /** The latest board, whose history has every ply. */
  readonly latest: Showing<View>;
  /** How many plies led to the board that is shown. */
  readonly ply: number;
  /** Goes as near to that ply as there is a board. */
  goTo(ply: number): void;
}

/** "after Blue's move 2 of 40". */
export function describePoint({ latest: { view }, ply }: Timeline): string {
  const played = view.history[ply - 1];
  const moves = movesIn(view.plies);
  if (!played) return moves > 0 ? `before move 1 of ${moves}` : 'before any move';
  return `after ${COLOR_NAMES[played.color]}'s move ${movesIn(ply)} of ${moves}`;
}

export function stepItems(tui: Tui, timeline: Timeline): MenuItem[] {
  const step = (label: string, plies: number): MenuItem => ({
    label,
    command: label.toLowerCase(),
    run: () => timeline.goTo(timeline.ply + plies),
  });
  const parse = (text: string) =>
    /^\d+$/.test(text.trim()) ? ok(Number(text)) : malformed('Type a whole number.');
  const goToMove = (move: number): void => timeline.goTo(2 * move - 1);
  const askForMove = (typed: string): void => {
    const move = parse(typed);
    const hint = `From 1 to ${movesIn(timeline.latest.view.plies)}.`;
    if (move.ok) goToMove(move.value);
    else tui.open(promptFor({ title: 'Go to a Move', hint, initial: typed }, parse, goToMove));
  };
  const goToPly = (typed: string): void => {
    const ply = parse(typed);
    if (ply.ok) timeline.goTo(ply.value);
    else tui.warn(ply.reason);
  };
  return [
    ...[step('Next', 1), step('Back', -1), step('First', -Infinity), step('Last', Infinity)],
    { label: 'Go to a Move...', command: 'goto', run: askForMove },
    // A click on the list of moves or on the review's chart runs this one.
    { label: 'Go to a Ply', command: 'ply', unlisted: true, run: goToPly },
  ];
}
