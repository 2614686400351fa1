import type { ByColor, Color } from '../base/color.js';
import type { Result } from '../base/result.js';
import type { GameLog } from '../game-log/game-log.js';
import type { LinkHealth } from '../link/link.js';
import type { Command, Feature, MatchState, Notice } from '../match/match.js';

/** A player's place in one game: on a line, in a lobby, or at a shared keyboard. */
export interface Seat {
  readonly state: SeatState;
  readonly abilities: Abilities;
  /** The game so far, for looking back. It holds no army that this seat may not know. */
  readonly log: GameLog | undefined;
  /** The colour that a screen calls "you", if any. */
  readonly you: Color | undefined;
  /** Present if packets to the opponent travel over a link. */
  readonly link?: LinkHealth;
  /** Present if more is known of the players than their colours. */
  readonly attendance?: Attendance;
  command(command: SeatCommand): Result;
  listen(listener: SeatListener): () => void;
}

export type SeatState = Omit<MatchState, 'link' | 'lacks'>;

export type SeatCommand =
  | Command
  /** Offers to stop with no result, or agrees to. */
  | { readonly type: 'stop' }
  /** Takes the win from an opponent who has been away too long. */
  | { readonly type: 'claim' };

type Ability = Feature | 'rules' | 'reveal' | 'ping' | 'sanity-check' | 'stop' | 'claim';

/** Screens leave out what is not listed, and grey out what is listed with a reason. */
export type Abilities = Readonly<Partial<Record<Ability, { readonly unavailable?: string | undefined }>>>;

/** Who is at a game, and their clocks. */
export interface Attendance {
  readonly players: ByColor<{
    readonly name: string;
    readonly rating?: number;
    readonly msLeft?: number | undefined;
    readonly away?: boolean;
  }>;
  readonly watchers: readonly string[];
  /** While the opponent is away: how long until the win can be claimed. */
  readonly claimInMs?: number | undefined;
  /** Those of the times above that are counting down, which no listener is told of. */
  readonly countdowns: readonly number[];
}

export interface SeatListener {
  notice?(notice: Notice): void;
  /** The state may have changed. */
  change?(): void;
}
