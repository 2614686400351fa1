import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { capitalized } from '../../base/text.js';
import type { View } from '../../games/game.js';
import type { LinkHealth } from '../../link/link.js';
import type { MatchState } from '../../match/match.js';
import type { LineControls } from '../line-controls.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import type { Status } from '../widgets/status-bar.js';
import { outcomeWithoutWinner } from './wording.js';

export const BOARD_KEYS = '^T menu  F1 help';

/** Players count a move as one turn of each side. */
export function moveNumber(ply: number): number {
  return Math.floor(ply / 2) + 1;
}

export function colorBadge(theme: Theme, color: Color): Span {
  return { text: ` ${COLOR_NAMES[color]} `, style: theme.badge[color] };
}

/** Who you are and whose turn it is, for the menu bar. */
export function matchHeading(theme: Theme, state: MatchState<View>, you: Color | undefined): Span[] {
  const { text, calling } = situationOf(state, you);
  const move = state.phase === 'play' && state.view ? ` move ${moveNumber(state.view.plies)} ` : '';
  return [
    colorBadge(theme, state.color),
    { text: move, style: theme.bar },
    { text: ` ${text} `, style: calling ? theme.barAlert : theme.bar },
  ];
}

function situationOf(state: MatchState<View>, you: Color | undefined): { text: string; calling?: boolean } {
  const { color, ending, view } = state;
  if (ending?.winner)
    return ending.winner === you
      ? { text: 'YOU WIN', calling: true }
      : { text: `${COLOR_NAMES[ending.winner]} wins` };
  if (ending) return { text: capitalized(outcomeWithoutWinner(ending)) };
  if (state.phase === 'setup') return { text: 'SET UP', calling: true };
  if (state.mayMove && you) return { text: 'YOUR TURN', calling: true };
  if (view && view.turn !== you) return { text: `${COLOR_NAMES[view.turn]}'s turn` };
  return { text: `waiting for ${COLOR_NAMES[opposite(color)]}` };
}

/** The health of the line and of the link over it. */
export function linkStatus(theme: Theme, connection: LineControls, link: LinkHealth): Status {
  const { label, trouble } = connection;
  if (trouble) return { text: trouble, urgent: true, keys: BOARD_KEYS };
  const trip = link.roundTripMs === undefined ? '' : `, ${Math.round(link.roundTripMs)} ms`;
  const contact = { calling: 'calling', linked: `linked${trip}`, quiet: 'no answer' }[link.contact];
  const text = [label, contact, `${link.resent} resent`].join(theme.separator);
  return { text, urgent: link.contact === 'quiet', keys: BOARD_KEYS };
}
