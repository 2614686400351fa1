import type { Problem } from '../base/result.js';
import type { View } from '../games/game.js';
import type { Command, MatchState } from './match.js';

/** The part of the state that depends on the dialect. */
export type DialectState = Pick<MatchState<View>, 'opponentReady' | 'link' | 'lacks'>;

/** A dialect: it tells the opponent what a seat has done, and tells the seat what it hears. */
export interface Dialect<V extends View> {
  readonly state: DialectState;
  readonly deadline: number;
  /** Sends nothing: a `tick` follows each `receive` and each command. */
  receive(bytes: Uint8Array, now: number): void;
  tick(now: number): void;
  /** Sees each command before the seat does. It may refuse any, and carries out those about the line. */
  obey(command: Command<V>, now: number): Problem | undefined;
}
