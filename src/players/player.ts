import type { Random } from '../base/random.js';
import type { Problem, Result } from '../base/result.js';
import type { Game, Ruleset, Setup, View } from '../games/game.js';
import type { Grid, Move } from '../games/grid.js';
import type { Analyst } from './analyst.js';
import type { Budget } from './budget.js';

/** Weakest first. Every game has the same seven. */
export const LEVELS = ['giveaway', 'random', 'recruit', 'sergeant', 'captain', 'general', 'marshal'] as const;
export type Level = (typeof LEVELS)[number];

export function parseLevel(name: string): Level | undefined {
  return LEVELS.find((level) => level === name.trim().toLowerCase());
}

/** A computer player. It is given only what its seat may see. */
export interface Player<V extends View> {
  /** `view` is the board before any piece is placed. */
  setUp(view: V): Setup | Promise<Setup>;
  /** One of `view.moves`, which is never empty here. `limitMs` is the most thinking that its clock allows. */
  move(view: V, limitMs?: number): Move | Promise<Move>;
  /** The same, for a player that never looks at the board, so that fastplay need not build a view. */
  chooseBlindly?(moves: readonly Move[]): Move;
}

/** A named player that may own a thread or a process, and so must be closed. */
export interface ManagedPlayer<V extends View> extends Player<V> {
  readonly name: string;
  /** Refuses a variant or a rule that this player cannot play. */
  checkRuleset(ruleset: Ruleset<V>): Result;
  /** Ends its thread or process. An answer that is still awaited is rejected with a Forfeit. */
  close(): void;
}

/** A player in another thread or process. It is asked one thing at a time, and may answer anything, or nothing. */
export interface RemotePlayer<V extends View> {
  setUp(view: V): Promise<unknown>;
  move(view: V, limitMs?: number): Promise<unknown>;
  checkRuleset?(ruleset: Ruleset<V>): Result;
  close(): void;
}

/** A player threw, hung, flooded or broke the rules, and so loses the game. The message is for the user. */
export class Forfeit extends Error {}

/** When a computer player would end a game early. */
export interface Manners<V extends View> {
  /** Whether the viewer stands badly enough, or is stuck enough, to take a draw. */
  acceptsDraw(view: V): boolean;
  /** Whether the game is going nowhere, and the viewer is not the one losing it. */
  offersDraw(view: V): boolean;
  /** Whether the viewer, who is to move, has lost against all but a fluke. */
  resigns(view: V): boolean;
}

/** One game's computer players, and the checks that the game makes on a remote player's answers. */
export interface Engine<V extends View> extends Manners<V> {
  readonly game: Game<V>;
  /** One line for each level, for menus. */
  readonly levels: Readonly<Record<Level, string>>;
  /** A level that runs on the caller's thread, and so answers synchronously. */
  createLevel(level: Level, random: Random, budget: Budget): Player<V>;
  createAnalyst(): Analyst<V>;
  /** Another program, where the game has a protocol for one. */
  runProgram?(command: string): RemotePlayer<V>;
  gridOf(view: V): Grid;
  checkSetup(view: V, setup: Setup): Result;
  /** The rule that is broken by a move which is on the board but not among `view.moves`. */
  explainIllegalMove(view: V, move: Move): Problem;
}
