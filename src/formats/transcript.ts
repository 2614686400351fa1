import type { ByColor, Color } from '../base/color.js';
import type { Ending, Placement } from '../games/game.js';
import type { Move } from '../games/grid.js';
import type { Variant } from '../games/stratego/variant.js';
import type { Strike } from '../games/stratego/view.js';

/** What another program's record says, in our squares and kinds, before any of it is checked. */
export interface Transcript {
  readonly title: string;
  readonly variant: Variant;
  readonly armies: ByColor<readonly Placement[]>;
  readonly plies: readonly StatedPly[];
  readonly ending: Ending | undefined;
}

export interface StatedPly {
  /** Undefined if it leaves the board. */
  readonly move: Move | undefined;
  /** Where the record does not say whose turn it was, a turn may have been skipped. */
  readonly color?: Color;
  readonly outcome?: StatedOutcome;
}

export type StatedOutcome = 'quiet' | 'flag' | 'refused' | Strike;

/** Gives a shipped variant by its name. */
export type Variants = (name: string) => Variant;
