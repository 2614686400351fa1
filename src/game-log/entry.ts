import type { Color } from '../base/color.js';
import type { Placement, Setup, Step, Terms } from '../games/game.js';
import type { Square } from '../games/grid.js';

export const DIALECTS = ['modern', 'amiga'] as const;
export type DialectName = (typeof DIALECTS)[number];

export const ID_BYTES = 4;
export const SALT_BYTES = 16;

/** What a seat knows before it commits to a game. None of it changes afterwards. */
export interface Header {
  readonly game: string;
  /** Drawn by Red, in hexadecimal like every other byte string here. It tells one game from another. */
  readonly id: string;
  readonly color: Color;
  readonly dialect: DialectName;
  readonly terms: Terms;
  /** The game is drawn at this many plies. Each seat has its own. */
  readonly maxPlies: number | undefined;
  /** At the far end of the practice line: the player who has the seat, and is called back to resume. */
  readonly player?: string | undefined;
  readonly salt: string;
  readonly setup: Setup;
}

/** One thing that happened in a game. Steps have an order; all else is a fact that holds once stated. */
export type Entry =
  /** The opponent's commitment to its set-up. A seat's own follows from its header. */
  | { readonly type: 'commit'; readonly digest: string }
  /** The squares that the opponent's pieces start on. */
  | { readonly type: 'squares'; readonly squares: readonly Square[] }
  | { readonly type: 'step'; readonly step: Step }
  /** `at` is the number of steps that the offering seat held. */
  | { readonly type: 'offer'; readonly color: Color; readonly at: number }
  | { readonly type: 'concede' | 'accept'; readonly color: Color }
  /** `color` holds that the other seat sent something impossible. */
  | { readonly type: 'accuse'; readonly color: Color; readonly detail: string }
  /** This seat has shown its set-up. */
  | { readonly type: 'reveal' }
  /** The opponent's set-up, which matches its commitment and the whole game. */
  | { readonly type: 'proof'; readonly salt: string; readonly pieces: readonly Placement[] }
  /** A set-up that fits the whole game and what the opponent showed, from a program that commits to nothing. */
  | { readonly type: 'shown'; readonly pieces: readonly Placement[] };
