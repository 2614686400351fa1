/** How a game stands, in words: the menu bar's heading, the status bar and the ending. */

import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { type Names, nameOf } from '../../base/name.js';
import { capitalized, counted, describeDuration, listed } from '../../base/text.js';
import { makeTimeControl } from '../../game-log/time-control.js';
import type { Ending, View } from '../../games/game.js';
import { moveNumber } from '../../games/move-count.js';
import type { LinkHealth } from '../../link/link.js';
import type { Attendance, Seat, SeatState } from '../../seats/seat.js';
import { hint } from '../input/hints.js';
import type { Span } from '../paint/canvas.js';
import { elided, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Status } from '../widgets/status-bar.js';
import { untilTick } from './clocks.js';
import type { Presenter, Showing } from './presenter.js';

export const BOARD_KEYS = '{^T menu  F1 help|/menu  /help}';

/** What the menus leave for a name in the heading, on 80 columns. */
const HEADING_NAME_CHARS = 16;

/** As much of an ending as the side panel shows. */
export const ENDING_CHARS = 70;

export interface BoardStatus extends Status {
  /** How long until a running clock needs the screen drawn again. */
  readonly tickInMs?: number | undefined;
}

/** Whatever connects the players. */
export interface ConnectionInfo {
  readonly label?: string;
  /** Why nothing can be sent at the moment. */
  readonly trouble?: string | undefined;
}

export function colorBadge(theme: Theme, color: Color): Span {
  return { text: ` ${COLOR_NAMES[color]} `, style: theme.badge[color] };
}

/** Who you are and whose turn it is, for the menu bar. */
export function gameHeading(theme: Theme, state: SeatState, you: Color | undefined): Span[] {
  const { text, urgent } = situationOf(theme, state, you);
  const move = state.phase === 'play' && state.view ? ` move ${moveNumber(state.view.plies)} ` : '';
  return [
    colorBadge(theme, state.color),
    { text: move, style: theme.bar },
    { text: ` ${text} `, style: urgent ? theme.barAlert : theme.bar },
  ];
}

function situationOf(
  theme: Theme,
  state: SeatState,
  you: Color | undefined,
): { text: string; urgent?: boolean } {
  const { color, ending, view, question } = state;
  const name = (side: Color): string => elided(nameOf(state, side), HEADING_NAME_CHARS, theme.glyphs.more);
  if (question) return { text: 'RECORDS DIFFER', urgent: true };
  if (ending?.winner)
    return ending.winner === you
      ? { text: 'YOU WIN', urgent: true }
      : { text: `${name(ending.winner)} wins` };
  if (ending) return { text: capitalized(outcomeWithoutWinner(ending)) };
  if (state.phase === 'setup') return { text: 'SET UP', urgent: true };
  if (state.mayMove && you) return { text: 'YOUR TURN', urgent: true };
  // As wide as "YOUR TURN", so that the rest of the heading need not be sent again.
  if (view && you && theme.frugal) return { text: 'waiting  ' };
  if (view && view.turn !== you) return { text: `${name(view.turn)}'s turn` };
  return { text: `waiting for ${name(opposite(color))}` };
}

/** Shows what it is given of the players, the connection and the link. */
export function gameStatus(
  theme: Theme,
  { label, trouble }: ConnectionInfo,
  { attendance, link, state }: Pick<Seat, 'attendance' | 'link'> & { readonly state?: SeatState },
): BoardStatus {
  if (trouble) return { text: trouble, urgent: true, keys: BOARD_KEYS };
  if (state?.colorClash) {
    const [own, other] = [state.color, opposite(state.color)].map((color) => COLOR_NAMES[color]);
    return {
      text: `You both chose ${own}. ${hint(theme, '{F8|/change}')} makes you ${other}, with your army.`,
      urgent: true,
      keys: BOARD_KEYS,
    };
  }
  const whereabouts = state && describeWhereabouts(state);
  // The link still looks alive for a while after the opponent has said goodbye.
  const liveLink = state?.opponentWhereabouts === 'gone' ? undefined : link;
  const parts = [
    whereabouts,
    attendance && describeAttendance(attendance),
    state?.clock && !state.view && `${makeTimeControl(state.clock)} clock`,
    label,
    liveLink && describeLink(liveLink),
  ];
  return {
    text: parts.flat().filter(Boolean).join(theme.separator),
    urgent: attendance?.claimInMs !== undefined || liveLink?.contact === 'quiet',
    keys: BOARD_KEYS,
    tickInMs: untilTick(attendance),
  };
}

/** Undefined for an opponent who is at the board and playing. */
export function describeWhereabouts(state: SeatState): string | undefined {
  const { opponentWhereabouts, rematchOffer, color, view, opponentReady } = state;
  if (rematchOffer === opposite(color)) return `${nameOf(state, rematchOffer)} asks for a rematch`;
  const board = view ? undefined : opponentReady ? 'is ready' : 'is setting up';
  const places = { board, terminal: 'is in the terminal', gone: 'has gone' };
  const place = opponentWhereabouts && places[opponentWhereabouts];
  return place && `${nameOf(state, opposite(color))} ${place}`;
}

function describeAttendance({ players, watchers, claimInMs }: Attendance): string[] {
  const side = (color: Color): string => {
    const { name, rating, away } = players[color];
    return [name, rating !== undefined && `(${rating})`, away && 'AWAY'].filter(Boolean).join(' ');
  };
  const rated = players.red.rating !== undefined;
  const wait = claimInMs ? ` in ${describeDuration(claimInMs)}` : '';
  return [
    claimInMs === undefined ? '' : `Wait, or /claim the win${wait}`,
    rated ? COLORS.map(side).join(' v ') : '',
    watchers.length > 0 ? `watching: ${listed(watchers)}` : '',
  ];
}

function describeLink({ contact, damaged }: LinkHealth): string {
  const linked = damaged > 0 ? `linked (${counted(damaged, 'error')})` : 'linked';
  return { calling: 'calling', linked, quiet: 'no answer' }[contact];
}

/** Who is looking, and what the players are called. Without `names`, a side goes by its colour. */
export type Onlooker = { readonly you: Color | undefined; readonly names?: Names };

export function whose(color: Color, { you, names = {} }: Onlooker): string {
  return color === you ? 'your' : `${nameOf({ names }, color)}'s`;
}

/** Words a line with the players' names or, if that makes it too wide, with their colours. */
export function namedWithin(
  width: number,
  names: Names,
  word: (name: (color: Color) => string) => string,
): string {
  const named = word((color) => nameOf({ names }, color));
  return widthOf(named) <= width ? named : word((color) => COLOR_NAMES[color]);
}

function outcomeWithoutWinner({ stopped, reason }: Ending): string {
  if (stopped) return 'stopped';
  return reason === 'cheat' ? 'disputed' : 'drawn';
}

export function describeEnding(
  presenter: Presenter<View>,
  { view, you, names }: Showing<View>,
  ending: Ending,
): string {
  const { winner, reason } = ending;
  const detail = ending.detail?.replace(/\.$/, '');
  if (!winner) {
    const verdict = `The game is ${outcomeWithoutWinner(ending)}`;
    return detail ? `${verdict}: ${detail}.` : `${verdict}.`;
  }
  const loser = opposite(winner);
  const subject = loser === you ? 'you' : nameOf({ names }, loser);
  const causes: Partial<Record<Ending['reason'], string>> = {
    'no-moves': `${subject} cannot move`,
    concede: `${subject} conceded`,
    time: `${subject} ran out of time`,
    cheat: `${subject} broke the rules`,
  };
  const cause = causes[reason] ?? presenter.describeLoss(view, whose(loser, { you, names }));
  const verdict = winner === you ? 'You win' : `${nameOf({ names }, winner)} wins`;
  return `${verdict}: ${cause}${detail ? ` (${detail})` : ''}.`;
}

/** How far the result of a game that is over can be trusted. */
export function describeStanding({ state, abilities: { proof } }: Seat): {
  text: string;
  tone: 'good' | 'warning' | 'dim';
} {
  const enemy = opposite(state.color);
  const opponent = nameOf(state, enemy);
  if (state.standing === 'verified')
    return {
      text: `Verified: ${proof ? `${opponent} played fair` : 'every move was checked'}.`,
      tone: 'good',
    };
  if (state.standing === 'disputed')
    return { text: 'Disputed: the two sides do not agree that the game was fair.', tone: 'warning' };
  const doubt = state.revealed[enemy]
    ? `part of your record was taken on ${opponent}'s word.`
    : `${opponent} has not ${proof ? 'revealed' : 'confirmed the game'}.`;
  return { text: `Unproved: ${proof?.unavailable ?? doubt}`, tone: 'dim' };
}
