/**
 * The interfaces that a board game implements. The match, the records and the computer players
 * use only these, and never ask which game they have.
 */

import { type ByColor, byColor, type Color } from '../base/color.js';
import { orFail } from '../base/failure.js';
import { OK, type Result, refusals } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Grid, Move, Square } from './grid.js';
import type { Heading } from './variant-text.js';

export type Switches = Readonly<Record<string, boolean>>;

/** What Red chooses before play, as plain data that can be sent and stored. */
export interface Terms {
  /** The text of a variant file. */
  readonly variant: string;
  readonly switches: Switches;
}

export interface Game<V extends View, R extends Ruleset<V> = Ruleset<V>> {
  /** As `--game`, records and the wire have it. */
  readonly name: string;
  readonly title: string;
  /** One line for menus. */
  readonly description: string;
  /** Where its files are, within the folders of variants and of plug-ins. */
  readonly folder: string;
  readonly usualVariant: string;
  /** Each player hides a set-up from the other, so two cannot share a screen. */
  readonly hasSecrets: boolean;
  /** The names of its rule switches. Their order is part of the wire protocol: only append. */
  readonly switches: readonly string[];
  /** Named sets of switches. The first is the default. */
  readonly presets: Readonly<Record<string, Switches>>;
  /** By variant: the switches that it calls for. Picking it in a menu sets them, and shows the notice. */
  readonly variantRules?: Readonly<Record<string, { readonly switches: Switches; readonly notice: string }>>;
  /** Checks terms from any source, the opponent included. A switch that is left out is off. */
  parseTerms(terms: Terms): Result<R>;
  /** What is on a square, for a display that knows no particular game, such as the web page. */
  describeSquare(view: V, square: Square): SquareContent;
  /** Each look that a piece can have, for a key to the board. */
  listPieces(view: V): PieceLook[];
  /** What a ply did besides moving a piece: "Marshal takes Captain". */
  describePly(view: V, ply: number): string | undefined;
  /** Counts the move sequences from a position in the game's own notation, to check the rules against others'. */
  perft?(position: string, depth: number): Result<number>;
}

const refuse = refusals({
  'unknown-rule': (name: string) => `This version does not know the rule ${quoted(name)}.`,
});

export function checkSwitches(game: Game<View>, switches: Switches): Result {
  const unknown = Object.keys(switches).find((name) => switches[name] && !game.switches.includes(name));
  return unknown === undefined ? OK : refuse('unknown-rule', unknown);
}

/** The same variant under other rules. Switches of other games are ignored. */
export function withSwitches<V extends View>(
  { game, terms, name }: Ruleset<V>,
  changes: Switches,
): Ruleset<V> {
  const switches = game.switches.map((rule) => [rule, changes[rule] ?? terms.switches[rule]]);
  return orFail(game.parseTerms({ ...terms, switches: Object.fromEntries(switches) }), name);
}

export interface Placement {
  readonly square: Square;
  /** An index into the variant's kinds of piece. */
  readonly kind: number;
}

/** A player's hidden starting position. Pieces that the variant fixes are not part of it. */
export interface Setup {
  readonly pieces: readonly Placement[];
  /** Present for a board saved in mid-game. `pieces` and `enemy` then hold all that is on the board. */
  readonly saved?: { readonly enemy: readonly Square[]; readonly turn: Color };
}

/** The same army, seen from the other side of the board. Undefined if it cannot serve the other colour. */
export function forOtherColor({ grid, setupFormat }: Ruleset<View>, setup: Setup): Setup | undefined {
  if (setup.saved || setupFormat?.servesBothColors === false) return undefined;
  const last = grid.width * grid.height - 1;
  return { pieces: setup.pieces.map(({ square, kind }) => ({ square: last - square, kind })) };
}

/** The public part of both set-ups. */
export interface Opening {
  readonly squares: ByColor<readonly Square[]>;
  /** Present when play goes on from a saved board. */
  readonly savedTurn?: Color;
}

/** The pieces of the sides whose ranks a referee knows. */
export type KnownPieces = Partial<ByColor<readonly Placement[]>>;

export function openingOf(armies: ByColor<readonly Placement[]>): Opening {
  return { squares: byColor((color) => armies[color].map(({ square }) => square)) };
}

export interface SetupFormat {
  /** The two armies and their homes are alike, so one file works for either colour. */
  readonly servesBothColors: boolean;
  parse(color: Color, text: string): Result<Setup>;
  /** The file's extension may select another format. */
  make(color: Color, setup: Setup, fileName: string): Result<string>;
}

/** A variant of a game, under one setting of its switches. */
export interface Ruleset<V extends View> extends Heading {
  readonly game: Game<V>;
  /** Absent where there is nothing to set up. */
  readonly setupFormat?: SetupFormat;
  /** In canonical form: terms that mean the same are equal, whatever their comments and spacing. */
  readonly terms: Terms;
  readonly grid: Grid;
  /** Undefined for a valid set-up. Otherwise the reason, which names what is missing or extra. */
  checkSetup(color: Color, setup: Setup): string | undefined;
  /** The board before play, with a set-up that may be incomplete. */
  preview(color: Color, setup: Setup): V;
  /** A seat's referee knows that seat's pieces. An audit's knows both sides', and so detects any false step. */
  start(opening: Opening, known: KnownPieces): Result<Referee<V>>;
  /** Whether a step begins a ply. A defence or a claim does not. */
  isMove(step: Step): boolean;
  makeStep(step: Step): string;
  parseStep(text: string): Step | undefined;
}

/**
 * One public action: a move, or a fact that only one seat knows, such as a defender's rank or that
 * it has no move. It is below STEP_LIMIT, so that it fits the shortest packet. The highest two are takebacks.
 */
export type Step = number;
export const STEP_LIMIT = 2 ** 23;
/** Steps in this range travel as one byte, so a game should number its most frequent ones here. */
export const FIRST_SHORT_STEP = 17 * 2 ** 16;
export const SHORT_STEPS = 64;

/** Follows a game step by step, and checks each step as far as what it knows allows. */
export interface Referee<V extends View> {
  /** Whose step comes next. */
  readonly actor: Color;
  /** Moves made, by both sides together. */
  readonly plies: number;
  /** How many of the latest plies could be taken back, because they gave away no secret. */
  readonly reversiblePlies: number;
  /** Set once the rules have ended the game. */
  readonly ending: Ending | undefined;
  /** The step that the actor must make without a choice, if any. Needs the actor's pieces known. */
  owed(): Step | undefined;
  /** The actor's legal moves, when it owes no step. Needs the actor's pieces known. */
  moves(): readonly Move[];
  /** The step for a move by the actor, or why the rules refuse it. Needs the actor's pieces known. */
  stepFor(move: Move): Result<Step>;
  /** Plays the actor's step and returns undefined. For an illegal step, changes nothing and returns the reason. */
  apply(step: Step): string | undefined;
  /** Undoes the last ply, which must be reversible, and any pass that followed it. */
  takeBack(): void;
  /** Passes the turn. No rule of ours allows it, but other programs' records have turns lost on time. */
  skipTurn?(): void;
  /** What that colour may see, or with `open`, all that this referee knows. */
  view(color: Color, open?: boolean): V;
  /** The squares that each side holds now, in ascending order. */
  squares(): ByColor<readonly Square[]>;
  /** The public state as text, equal on both seats. */
  summary(): string;
}

/** For `Referee.apply` and `Ruleset.checkSetup`, which the package publishes as returning a sentence. */
export function reasonOf(result: Result): string | undefined {
  return result.ok ? undefined : result.reason;
}

export interface View {
  readonly color: Color;
  readonly turn: Color;
  readonly plies: number;
  /** The viewer's legal moves: empty unless it is the viewer's turn to choose one. */
  readonly moves: readonly Move[];
  /** All views share one array, to avoid copying it. Only the first `plies` entries belong to this view. */
  readonly history: readonly (Move & { readonly color: Color })[];
}

export interface SquareContent {
  readonly ground?: 'water' | 'rock';
  readonly piece?: PieceLook;
}

export interface PieceLook {
  readonly color: Color;
  readonly name: string;
  /** A piece with no symbol is seen from the back. */
  readonly symbol?: string;
  /** `flipped` is a disc that the last move turned over. */
  readonly shape?: 'moved' | 'disc' | 'flipped';
}

export const REASONS = ['flag', 'no-moves', 'concede', 'draw', 'time', 'cheat', 'pieces'] as const;
export type Reason = (typeof REASONS)[number];

export interface Ending {
  /** Null for a draw. */
  readonly winner: Color | null;
  readonly reason: Reason;
  /** A clause for people, where the reason is not enough: "both agreed". */
  readonly detail?: string;
  /** It was broken off with no result, and counts as no draw. */
  readonly stopped?: boolean;
}
