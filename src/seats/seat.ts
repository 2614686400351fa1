import type { View } from '../games/game.js';
import type { Command, MatchState, Notice } from '../match/match.js';

/** A match that is running against a clock, a line and a disk. */
export interface SeatControls<V extends View> {
  readonly state: MatchState<V>;
  /** Returns why the command was refused. */
  command(command: Command<V>): string | undefined;
  listen(listener: SeatListener): () => void;
}

export interface SeatListener {
  notice?(notice: Notice): void;
  /** The state may have changed. */
  change?(): void;
}
