import type { Random } from '../base/random.js';
import type { Game, Ruleset, Setup, View } from '../games/game.js';
import type { Grid, Move } from '../games/grid.js';
import type { Budget } from './budget.js';
import type { Level } from './level.js';
import type { Player } from './player.js';

/** A player that is written by someone else, and is not trusted to answer sensibly or at all. */
export interface Outsider<V extends View> {
  setUp(view: V): Promise<unknown>;
  move(view: V): Promise<unknown>;
  objectionTo?(ruleset: Ruleset<V>): string | undefined;
  close(): void;
}

/** An outsider's first answer may take this many times as long, since it has to start as well. */
export const STARTING_FACTOR = 2;

/** All that the code for hiring players and for fastplay needs to know about one game. */
export interface Roster<V extends View> {
  readonly game: Game<V>;
  /** One line for each level, for menus. */
  readonly levels: Readonly<Record<Level, string>>;
  createPlayer(level: Level, random: Random, budget: Budget): Player<V>;
  /** Another program, where the game has a protocol for one. */
  runProgram?(command: string, patienceMs: number): Outsider<V>;
  gridOf(view: V): Grid;
  /** Why this is no set-up for the viewer; undefined if it is one. */
  checkSetup(view: V, setup: Setup): string | undefined;
  /** Why a move between two squares of the board is not among `view.moves`. */
  explainRefusal(view: V, move: Move): string;
}
