import type { View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import type { Budget } from './budget.js';

/**
 * Judges the positions of one side of one game, from that side's view alone. A chance is the viewer's
 * chance of winning, with a draw counted as half. It is quickest when shown the views in order.
 */
export interface Analyst<V extends View> {
  /** Either side may be to move. The game is not over. */
  chanceOf(view: V, budget: Budget): number;
  /** Every move of `view.moves`, best first. */
  rateMoves(view: V, budget: Budget): RatedMove[];
}

export interface RatedMove {
  readonly move: Move;
  /** What the mover can expect from it, before the outcome of a strike is known. */
  readonly chance: number;
  /** The enemy's best answer, where it gains by one. */
  readonly reply?: Move | undefined;
  readonly odds?: StrikeChances | undefined;
}

/** The outcomes of a strike, as the striker could judge them. They add up to 1. */
export interface StrikeChances {
  readonly win: number;
  readonly tie: number;
  readonly loss: number;
}
