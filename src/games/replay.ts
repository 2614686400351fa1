import type { Ending, Game, View } from './game.js';
import type { Grid } from './grid.js';

/** A game from any kind of record, checked against the rules and ready to step through. */
export interface Replay<V extends View> {
  /** Who played, or where the record comes from. */
  readonly title: string;
  readonly game: Game<V>;
  readonly grid: Grid;
  /** The board at the start and after each legal ply, with every rank that the record gives. */
  readonly frames: readonly V[];
  /** How many plies the record holds, legal or not. */
  readonly plies: number;
  /** The first ply, counting from 1, that breaks the rules or whose stated outcome is not ours. */
  readonly illegal: { readonly ply: number; readonly reason: string } | undefined;
  readonly ending: Ending | undefined;
}
