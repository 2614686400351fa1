import type { Grid, Square } from '../../games/grid.js';
import type { Intent } from '../input/pointer.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Look } from './look.js';
import type { Section } from './panel.js';

export type BoardIntent = Exclude<Intent, { type: 'button' }>;

export interface Cue {
  readonly text: string;
  /** Enter, or a click, would do something here. */
  readonly live: boolean;
}

/** What is being done on a board: setting up, playing or replaying. All that knows a game is behind this. */
export interface Activity {
  readonly grid: Grid;
  /** Seen from Blue's side. */
  readonly turned: boolean;
  /** `grabbed` is the square being dragged from. */
  looks(theme: Theme, grabbed: Square | undefined): (square: Square) => Look;
  sections(theme: Theme, room: Size): Section[];
  /** Names what is under the cursor, and says what to do next. */
  cue(cursor: Square): Cue;
  /** Returns why nothing came of it, if the player should be told. */
  intend(intent: BoardIntent): string | undefined;
  /** Returns false for a key that means nothing here. */
  press(key: string, cursor: Square): boolean;
}
