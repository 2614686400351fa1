import type { Color } from '../base/color.js';
import type { Placement, Setup, Step, Terms } from '../games/game.js';
import type { Square } from '../games/grid.js';
import type { TimeControl } from './time-control.js';

export const DIALECTS = ['modern', 'amiga'] as const;
export type DialectName = (typeof DIALECTS)[number];

export const ID_BYTES = 4;
export const SALT_BYTES = 16;

/** The name in `Players` for the person at this keyboard. */
export const YOU = 'you';
/** The name for any other person, and for both of two who share a keyboard. */
export const HUMAN = 'human';
/** The name for any opponent in a lobby. */
export const LOBBY = 'lobby';

/** Who plays: `YOU`, `HUMAN`, `LOBBY` or a computer player. A resumed game may have other players. */
export interface Players {
  readonly player?: string | undefined;
  readonly opponent?: string | undefined;
  /** What the two call themselves. Anybody can choose any name, so it never says what kind of player they are. */
  readonly playerName?: string | undefined;
  readonly opponentName?: string | undefined;
}

/** What a seat knows before it commits to a game. */
export interface Header extends Players {
  readonly game: string;
  /** Drawn by Red, in hexadecimal like every other byte string here. It tells one game from another. */
  readonly id: string;
  readonly color: Color;
  readonly dialect: DialectName;
  readonly terms: Terms;
  /** The game is drawn at this many plies. Each seat has its own. */
  readonly maxPlies: number | undefined;
  readonly clock?: TimeControl | undefined;
  readonly salt: string;
  readonly setup: Setup;
}

/** What a player may offer: a draw, a takeback, or to stop with no result, which only the lobby has. */
export type Proposal = 'draw' | 'stop' | 'takeback';

export interface Offer {
  readonly by: Color;
  readonly proposal: Proposal;
  /** The number of steps that its maker held. */
  readonly at: number;
  /** How many plies a takeback undoes. */
  readonly plies?: number | undefined;
}

/** What a player does in a game, besides moving. */
export type Decision =
  /** A takeback is accepted by offering the same. */
  | ({ readonly type: 'offer' } & Offer)
  /** Turns down the other side's offer that has this `at`. */
  | { readonly type: 'decline'; readonly color: Color; readonly at: number }
  | { readonly type: 'concede' | 'accept'; readonly color: Color }
  /** That side's time has run out. It is a concession with another reason. */
  | { readonly type: 'timeout'; readonly color: Color };

/** One thing that happened in a game. Steps have an order; all else is a fact that holds once stated. */
export type Entry =
  /** The opponent's commitment to its set-up. A seat's own follows from its header. */
  | { readonly type: 'commit'; readonly digest: string }
  /** The squares that the opponent's pieces start on. */
  | { readonly type: 'squares'; readonly squares: readonly Square[] }
  | { readonly type: 'step'; readonly step: Step }
  | Decision
  /** What that side had left on its clock when it last stopped, by its own word. */
  | { readonly type: 'time'; readonly color: Color; readonly msLeft: number }
  /** `color` holds that the other seat sent something impossible. */
  | { readonly type: 'accuse'; readonly color: Color; readonly detail: string }
  /** This seat's player denies what the opponent's record says. Unlike an accusation, it claims no win. */
  | { readonly type: 'dispute'; readonly detail: string }
  /** The record had lost moves of this seat's own, or the opponent's commitment. What follows is on the opponent's word. */
  | { readonly type: 'recovered' }
  /** This seat has shown its set-up. */
  | { readonly type: 'reveal' }
  /** The opponent's set-up, which matches its commitment and the whole game. */
  | { readonly type: 'proof'; readonly salt: string; readonly pieces: readonly Placement[] }
  /** A set-up that fits the whole game and what the opponent showed, from a program that commits to nothing. */
  | { readonly type: 'shown'; readonly pieces: readonly Placement[] };

export const ENTRY_TYPES: readonly Entry['type'][] = [
  'commit',
  'squares',
  'step',
  'offer',
  'decline',
  'concede',
  'accept',
  'time',
  'timeout',
  'accuse',
  'dispute',
  'recovered',
  'reveal',
  'proof',
  'shown',
];

/** How far a result can be trusted. See docs/records.md. */
export type Standing = 'verified' | 'unproved' | 'disputed';

/** `held` has the types of a game's entries. */
export function standingOf(dialect: DialectName, held: { has(type: Entry['type']): boolean }): Standing {
  if (held.has('accuse') || held.has('dispute')) return 'disputed';
  // In the modern dialect, an army is `shown` only by a referee that held both.
  const proved = held.has('proof') || (held.has('shown') && dialect === 'modern');
  return proved && !held.has('recovered') ? 'verified' : 'unproved';
}
