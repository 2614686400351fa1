/** What a game with no screen says: a log on stderr, and its result on stdout. */

import { Failure } from '../base/failure.js';
import { printable } from '../base/text.js';
import type { View } from '../games/game.js';
import type { MatchState } from '../match/match.js';
import type { SeatControls } from '../seats/seat.js';
import type { ComputerHost } from './computer.js';

export function log(text: string): void {
  console.error(printable(text));
}

export function logNotices(seat: SeatControls<View>, opponent: string): void {
  seat.listen({
    notice: (notice) =>
      'text' in notice && log(notice.type === 'chat' ? `${opponent}: ${notice.text}` : notice.text),
  });
}

/** Nobody is watching, so computer players need not pause. Only a game that cannot end is given up. */
export function unattended(giveUp: (failure: Failure) => void): ComputerHost {
  return { pauseMs: 0, onFailure: (reason, stuck) => (stuck ? giveUp(new Failure(reason)) : log(reason)) };
}

/** One line of JSON. `kept` says where the game can be found again. */
export function printResult(state: MatchState<View>, kept: Readonly<Record<string, unknown>>): void {
  const { color, ending, view, verified, position, link } = state;
  const { sent, resent, damaged } = link;
  const outcome = { winner: ending?.winner, reason: ending?.reason, plies: view?.plies ?? 0 };
  console.log(
    JSON.stringify({ color, ...outcome, verified, position, ...kept, link: { sent, resent, damaged } }),
  );
}
