import { byColor, COLORS, type Color } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import type { Offer } from '../../game-log/entry.js';
import { pliesUndoneBy, withoutTakebacks } from '../../game-log/takeback.js';
import { rulesetOf } from '../../games/catalog.js';
import { openingIn, type StoredGame } from '../db/games.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameStatus } from '../protocol/shapes.js';
import type { Participant } from './client-session.js';

/**
 * A game as that user may see it, or as the public may if there is none. Set-ups leave the server
 * only through this function: a player's own at any time, and both once a game that began is over.
 */
export function gameView(game: StoredGame, user?: Participant, status?: GameStatus): ReportOf<'game'> {
  const { fixture, billing, setups, steps } = game;
  const seat = colorPlayedBy(game, user?.login.id);
  // Any other client would take the step of a takeback for an illegal move.
  const readable = !user || knowsTakebacks(user) || !steps.some(pliesUndoneBy);
  const squares = openingIn(game)?.squares;
  const own = seat ? { [seat]: setups[seat] } : {};
  return {
    type: 'game',
    fixture,
    billing,
    seat,
    setups: fixture.outcome && squares ? setups : own,
    squares,
    steps: readable ? steps : withoutTakebacks(orFail(rulesetOf(billing), `Game ${fixture.id}`), steps),
    status: status ?? { ready: byColor((color) => setups[color] !== undefined), away: [], watchers: [] },
  };
}

export function knowsTakebacks({ features }: Participant): boolean {
  return features.includes('takebacks');
}

export function offerFields(offer: Offer | undefined): Pick<GameStatus, 'offer' | 'takeback'> {
  if (!offer) return {};
  const { by, proposal, plies = 0 } = offer;
  return proposal === 'takeback' ? { takeback: { by, plies } } : { offer: { by, proposal } };
}

export function colorPlayedBy({ accounts }: StoredGame, account: number | undefined): Color | undefined {
  return COLORS.find((color) => accounts[color] === account);
}
