import type { Ruleset, Setup, View } from '../games/game.js';
import type { Move } from '../games/grid.js';

/** A computer player. It is given only what its seat may see. */
export interface Player<V extends View> {
  /** `view` is the board before any piece is placed. */
  setUp(view: V): Setup | Promise<Setup>;
  /** One of `view.moves`, which is never empty here. */
  move(view: V): Move | Promise<Move>;
  /** The same, for a player that never looks at the board. It spares fastplay the making of a view. */
  chooseBlindly?(moves: readonly Move[]): Move;
}

/** A player with a thread or a process of its own, or one that answers at once. */
export interface HiredPlayer<V extends View> extends Player<V> {
  readonly name: string;
  /** Why it cannot play under these terms, and what to do; undefined if it can. */
  objectionTo(ruleset: Ruleset<V>): string | undefined;
  /** Ends its thread or process. An answer that is still awaited is rejected with a Forfeit. */
  close(): void;
}

/** A player threw, hung, flooded or broke the rules, and so loses the game. The message is for the user. */
export class Forfeit extends Error {}
