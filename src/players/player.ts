import type { Setup, View } from '../games/game.js';
import type { Move } from '../games/grid.js';

/** A computer player. It is given only what its seat may see. */
export interface Player<V extends View> {
  /** `view` is the board before any piece is placed. */
  setUp(view: V): Setup | Promise<Setup>;
  /** One of `view.moves`, which is never empty here. */
  move(view: V): Move | Promise<Move>;
}
