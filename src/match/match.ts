/**
 * One player's side of one game on a line, whichever dialect the opponent speaks. A match does no I/O and
 * reads no clock: it takes bytes, commands and the time in milliseconds, and returns what to do, in order.
 */

import type { Color } from '../base/color.js';
import type { Names } from '../base/name.js';
import type { Entropy } from '../base/random.js';
import type { Result } from '../base/result.js';
import type { ClockReading } from '../game-log/clock.js';
import type { Offer, Players, Standing } from '../game-log/entry.js';
import type { GameLog } from '../game-log/game-log.js';
import type { GameRecord } from '../game-log/record.js';
import type { TimeControl } from '../game-log/time-control.js';
import type { Ending, Game, Ruleset, Setup, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import type { Markers } from '../link/codec/frame.js';
import type { LinkHealth } from '../link/link.js';
import type { Pacing, Via } from '../link/pacer.js';
import type { Conversation, Whereabouts } from './conversation.js';

export const PEERS = ['auto', 'modern', 'amiga'] as const;
export type Peer = (typeof PEERS)[number];

/** One side of one game. */
export interface GameSeat {
  readonly id: string;
  readonly color: Color;
}

export interface SavedSeat extends GameSeat {
  readonly path: string;
}

export interface MatchOptions extends Pick<Players, 'player' | 'opponent'> {
  /** The games that Red may choose from, or that a record may name. */
  readonly games: readonly Game<View>[];
  readonly color: Color;
  /** Changes to the other colour if the opponent has this one. */
  readonly anyColor?: boolean | undefined;
  /** Counts only if this side is Red. */
  readonly clock?: TimeControl | undefined;
  /** Handed on from the last game on this connection. */
  readonly conversation?: Conversation | undefined;
  /** Red's choice, or Blue's guess at it. */
  readonly ruleset: Ruleset<View>;
  /** Canonical texts of variants that Red need not send. */
  knownVariants(game: Game<View>): readonly string[];
  readonly maxPlies?: number;
  readonly markers: Markers;
  readonly table: string;
  readonly pacing: Pacing;
  readonly peer: Peer;
  readonly entropy: Entropy;
  /** A game to go on with. Its game, colour, rules, limit, clock and dialect replace those given here. */
  readonly record?: GameRecord;
  /** The player's unfinished games, newest first. Asked for if the opponent has resumed another game than ours. */
  unfinishedGames?(): readonly SavedSeat[];
}

export interface Match {
  readonly state: MatchState;
  /** The game so far, from the moment that this side has set up. */
  readonly log: GameLog | undefined;
  /** When `tick` is next due: at or before now for a new match, Infinity while nothing is pending. */
  readonly deadline: number;
  /** Undefined in a game without clocks. */
  readClocks(now: number): ClockReading | undefined;
  tick(now: number): Effect[];
  receive(bytes: Uint8Array, now: number): Effect[];
  /** See `Link.vet`. */
  vet(said: Uint8Array, now: number): true | Uint8Array | undefined;
  /** A refused command changes nothing. */
  command(command: Command, now: number): Result<Effect[]>;
}

export type Effect =
  /** Lines to append to the game's record. They must be on disk before any later `send`. */
  | { readonly type: 'record'; readonly lines: readonly string[] }
  | { readonly type: 'send'; readonly bytes: Uint8Array }
  | { readonly type: 'notice'; readonly notice: Notice };

export const MAX_CHAT_CHARS = 400;

export type Command =
  /** Red only, until its set-up is done. */
  | { readonly type: 'choose'; readonly ruleset: Ruleset<View> }
  | { readonly type: 'clock'; readonly clock: TimeControl | undefined }
  /** Takes the other colour, with the same army. From then on either colour will do. */
  | { readonly type: 'switch-color' }
  | { readonly type: 'whereabouts'; readonly whereabouts: Whereabouts }
  | { readonly type: 'ready'; readonly setup: Setup }
  | { readonly type: 'move'; readonly move: Move }
  | { readonly type: 'chat'; readonly text: string }
  /** What the opponent is to call this player. An empty name is none. */
  | { readonly type: 'name'; readonly name: string }
  | { readonly type: 'concede' }
  /** Offers a draw, or accepts the one on offer. */
  | { readonly type: 'draw' }
  /** Asks to take back this player's last move and any reply to it, or accepts the opponent's request. */
  | { readonly type: 'takeback' }
  /** Turns down the opponent's offer, and says so in chat. */
  | { readonly type: 'decline' }
  /** The player is about to be shown a hint. That makes the game assisted, and a human opponent is told. */
  | { readonly type: 'hint' }
  | { readonly type: 'reveal' }
  /** Offers a rematch, or accepts the one on offer. */
  | { readonly type: 'rematch' }
  /** The answers to a `Question`. */
  | { readonly type: 'agree' | 'dispute' }
  | { readonly type: 'ping' }
  | { readonly type: 'sanity-check' }
  | { readonly type: 'pace'; readonly pacing: Pacing }
  /** The line is known to be down, so the clocks stop until `retry`. */
  | { readonly type: 'outage' }
  /** The line has come back: try at once, rather than at the next slow probe. */
  | { readonly type: 'retry' };

/** Things that happen once. What lasts, such as a move or the ending, is read from the state. */
export type Notice =
  | { readonly type: 'chat'; readonly text: string }
  /** Chat that the seat has sent in its player's name. */
  | { readonly type: 'said'; readonly text: string }
  /** One or two sentences for the player. A screen takes one with a `topic` away once that is over. */
  | {
      readonly type: 'info' | 'warning';
      readonly text: string;
      readonly topic?: 'clash' | 'calling' | 'linked' | undefined;
    }
  /** Trouble that the link deals with by itself. */
  | { readonly type: 'damaged' | 'resent' };

/** `ready`: this seat has handed in its set-up and waits for the other. */
export type Phase = 'setup' | 'ready' | 'play' | 'over';

/** What the opponent's program may lack. The Amiga's lacks them all. */
export type Feature = 'variants' | 'tournament-rules' | 'draws' | 'takebacks' | 'proof' | 'clocks';

/** The opponent's record says something that ours does not, and only the player can know if it is true. */
export interface Question {
  /** What ours lacks: moves of our own, our concession or our part in a draw. A `mismatch` can only be disputed. */
  readonly about: 'moves' | 'concession' | 'draw' | 'mismatch';
  readonly text: string;
  /** For `moves`: the board that they lead to. */
  readonly view?: View | undefined;
}

export interface MatchState {
  readonly color: Color;
  /** Show them with `nameOf`. */
  readonly names: Names;
  readonly phase: Phase;
  /** Blue's is a guess until Red's arrives. Other terms put Blue back in `setup`. */
  readonly ruleset: Ruleset<View>;
  /** From `ready` on. */
  readonly setup: Setup | undefined;
  /** From `play` on; the same object until the board changes. Shows the ranks of a revealed opponent. */
  readonly view: View | undefined;
  readonly opponentReady: boolean;
  /** Red's choice, as far as it is known. */
  readonly clock?: TimeControl | undefined;
  /** The other side has chosen our colour too. */
  readonly colorClash?: boolean;
  /** Unknown until the opponent has been heard. */
  readonly opponentWhereabouts?: Whereabouts | undefined;
  /** The opponent has yet to acknowledge our whereabouts. */
  readonly announcing?: boolean | undefined;
  /** Whose offer of a rematch stands: ours, if both do. */
  readonly rematchOffer?: Color | undefined;
  /** It is time to start the next game, in this colour. */
  readonly rematchAs?: Color | undefined;
  /** It is time to leave this game for that one, which the opponent has too. */
  readonly sharedGame?: SavedSeat | undefined;
  /** The opponent's program is too old to play, and has been told so as far as the line allows. */
  readonly turnedAway?: boolean;
  /** How many of our latest chat messages have not been delivered. */
  readonly undelivered?: number;
  /** A `move` command would be considered now. */
  readonly mayMove: boolean;
  /** The opponent's offer that waits for an answer, or else our own. */
  readonly offer: Omit<Offer, 'at'> | undefined;
  /** This player has had a hint or a takeback in practice, or has played on from a replay. */
  readonly assisted?: boolean;
  readonly ending: Ending | undefined;
  readonly revealed: Readonly<Record<Color, boolean>>;
  /** Present once the game is over. */
  readonly standing: Standing | undefined;
  /** Play waits for its answer. */
  readonly question?: Question | undefined;
  /** The game is over, and the opponent has acknowledged all that this seat has to say about it. */
  readonly settled: boolean;
  /** A digest of the public state, equal on both seats. */
  readonly position: string;
  readonly link: LinkHealth;
  /** The channel that packets are paced for, which follows an opponent who has chosen IRC. */
  readonly via?: Via | undefined;
  /** What cannot be done against this opponent, each with the reason. */
  readonly lacks: Readonly<Partial<Record<Feature, string>>>;
}

export type DialectState = Pick<
  MatchState,
  'opponentReady' | 'link' | 'via' | 'lacks' | 'question' | 'announcing' | 'sharedGame' | 'turnedAway'
>;

/** Sends the opponent what the local side has done, and gives the local side what the opponent sends. */
export interface Dialect {
  readonly state: DialectState;
  readonly deadline: number;
  /** Set when another dialect is to take over. */
  readonly successor?: Dialect | undefined;
  /** Sends nothing: a `tick` follows each `receive` and each command. */
  receive(bytes: Uint8Array, now: number): void;
  tick(now: number): void;
  /** Absent where the opponent has no way to prove who it is. */
  vet?(said: Uint8Array, now: number): true | Uint8Array | undefined;
  /** Sees each command first. It may refuse any, and carries out those about the line. */
  command(command: Command, now: number): Result;
}
