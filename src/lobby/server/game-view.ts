import { byColor, COLORS, type Color } from '../../base/color.js';
import { openingIn, type StoredGame } from '../db/games.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameStatus } from '../protocol/shapes.js';

export function seatOf({ fixture }: StoredGame, name: string | undefined): Color | undefined {
  return COLORS.find((color) => fixture.players[color].name === name);
}

/**
 * A game as the person of that name may see it, or with no name, anyone. Set-ups leave the server
 * through here and nowhere else: one's own at any time, and both once a game that began is over.
 */
export function disclose(game: StoredGame, name?: string, status?: GameStatus): ReportOf<'game'> {
  const { fixture, billing, setups, steps } = game;
  const seat = seatOf(game, name);
  const squares = openingIn(game)?.squares;
  const own = seat ? { [seat]: setups[seat] } : {};
  return {
    type: 'game',
    fixture,
    billing,
    seat,
    setups: fixture.outcome && squares ? setups : own,
    squares,
    steps,
    status: status ?? { ready: byColor((color) => setups[color] !== undefined), away: [], watchers: [] },
  };
}
