/** What the board screens need to know about one game. `ui/presenters.ts` lists the implementations. */
import type { Color } from '../../base/color.js';
import type { Names } from '../../base/name.js';
import type { Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import type { Ruleset, Setup, Switches, View } from '../../games/game.js';
import { type Grid, type Move, makeSquare, type Square } from '../../games/grid.js';
import type { Abilities } from '../../seats/seat.js';
import type { SoundName } from '../audio/synthesis.js';
import type { Intent } from '../input/pointer.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Button } from '../widgets/buttons.js';
import type { MenuItem } from '../widgets/menu.js';
import type { Section } from './panel.js';

/** Each screen makes its own presenter, so a presenter can hold state such as the player's guesses. */
export interface Presenter<V extends View> {
  /** Blue sees the board from the other side. */
  readonly turnsForBlue: boolean;
  /** What the game calls a ply that takes pieces: "Strike". */
  readonly captureName: string;
  isCapture(ply: V['history'][number]): boolean;
  stage(options: SetupOptions<V>): SetupStage<V>;
  looks(showing: Showing<V>, theme: Theme, focus: Focus<V>): (square: Square) => Look;
  sections(showing: Showing<V>, theme: Theme, room: Size): Section[];
  describeSquare(showing: Showing<V>, square: Square): SquareFacts;
  /** What a legal move would do: "Strike Blue's Miner (8) on e7." */
  describeMove(showing: Showing<V>, move: Move): string;
  describePly(showing: Showing<V>, index: number): PlyFacts;
  /** How the loser lost, for an ending that is the game's own: "your Flag is taken". */
  describeLoss(view: V, whose: string): string;
  describeRules(view: V): string;
  /** Things to warn of now, such as a coming draw. */
  warnings(showing: Showing<V>): Warning[];
  /** Handles a right click on a square. */
  mark?(showing: Showing<V>, square: Square): Result;
  /** `abilities` say which rules cannot be changed now. */
  ruleItems?(switches: Switches, abilities: Abilities, change: (switches: Switches) => void): MenuItem[];
  /** For the View menu. */
  viewItems?(showing: () => Showing<V>, cursor: () => Square): MenuItem[];
  help(view: V, theme: Theme): HelpPages;
}

/** It stays in the message window for as long as `warnings` returns it. */
export interface Warning {
  readonly topic: string;
  readonly text: string;
}

export type BoardIntent = Exclude<Intent, { type: 'button' }>;

/** What the message line says while nothing is typed. */
export interface Cue {
  readonly text: string;
  /** Enter, or a click, would do something here. */
  readonly live: boolean;
}

/** What is being done on a board: setting up, playing or replaying. */
export interface Activity {
  readonly grid: Grid;
  /** Seen from Blue's side. */
  readonly turned: boolean;
  /** Where the cursor starts, if not in the nearest corner. */
  readonly firstSquare?: Square | undefined;
  /** `grabbed` is the square being dragged from. */
  looks(theme: Theme, grabbed: Square | undefined, cursor: Square): (square: Square) => Look;
  sections(theme: Theme, room: Size): Section[];
  /** Says what to do next, and names what is under the cursor. A frugal theme gives none, so that steps cost less. */
  cue(cursor: Square | undefined): Cue;
  /** Left out where the board is only looked at. */
  handleIntent?(intent: BoardIntent): Result;
  /** Drops any piece that the player has picked. */
  letGo?(): void;
  /** Returns false for a key that means nothing here. */
  handleKey?(key: string, cursor: Square): boolean;
}

/** What a square shows, in terms that any board game can use. */
export interface Look {
  readonly barrier?: 'water' | 'wall' | undefined;
  readonly tile?: Tile | undefined;
  /** On a square with no tile: a target, or the like. */
  readonly note?: { readonly text: string } | undefined;
  /** The last move, on the square that it began from. */
  readonly departure?: Focus<View>['marked'];
  /** A piece that has just fallen here. */
  readonly fallen?: Pick<Tile, 'color' | 'symbol'> | undefined;
  /** `open` squares are those on which a piece may be placed. */
  readonly emphasis?: 'selected' | 'target' | 'recent' | 'open' | undefined;
}

export interface Tile {
  readonly color: Color;
  /** The opponent's piece, which differs in shape as well as in colour. */
  readonly hostile: boolean;
  /** An opponent's piece that has moved. It is drawn in round brackets, without the hatching. */
  readonly moved?: boolean;
  /** For the pieces that never move, which stand out from the rest. */
  readonly role?: 'goal' | 'obstacle' | undefined;
  /** Empty for a piece that is hidden. */
  readonly symbol: string;
  /** One-character marks on either side of the symbol. In a small square, `after` is dropped first. */
  readonly before: string;
  readonly after: string;
  /** Seen edge on, in the middle of being turned over. */
  readonly edgeOn?: boolean;
  /** Shown where the squares are large enough. */
  readonly caption: string;
}

/** The squares to highlight. */
export interface Focus<V extends View> {
  /** The last move, or the opponent's last. */
  readonly marked?: V['history'][number] | undefined;
  readonly selected?: Square | undefined;
  readonly targets?: ReadonlySet<Square>;
  /** The target that is under the cursor. */
  readonly aimedAt?: Square | undefined;
}

export function emphasisOf({ marked, selected, targets }: Focus<View>, square: Square): Look['emphasis'] {
  if (square === selected) return 'selected';
  if (targets?.has(square)) return 'target';
  return square === marked?.from || square === marked?.to ? 'recent' : undefined;
}

/** A board, and who is looking at it. */
export interface Showing<V extends View> {
  readonly view: V;
  /** Undefined for a spectator. */
  readonly you: Color | undefined;
  readonly names: Names;
  /** Someone at this keyboard is still playing it, so memory aids apply only if they are turned on. */
  readonly live: boolean;
}

export interface SquareFacts {
  /** "your Scout (9)", "nothing". */
  readonly content: string;
  /** Whose piece it is, if it is of a kind that moves. */
  readonly mover?: Color | undefined;
}

/** "Your Scout (9) on e4." */
export function describePlace(
  presenter: Presenter<View>,
  showing: Showing<View>,
  grid: Grid,
  square: Square | undefined,
): string {
  if (square === undefined) return '';
  return `${capitalized(presenter.describeSquare(showing, square).content)} on ${makeSquare(grid, square)}.`;
}

export interface PlyFacts {
  readonly notation: string;
  /** A sentence for the message window, if the ply deserves one. */
  readonly news?: string | undefined;
  /** The news in one row of the narrowest panel. */
  readonly brief?: string | undefined;
  readonly sound: SoundName;
}

/** Paragraphs for a Pager. */
export interface HelpPages {
  /** What a player of this game can do besides the usual. */
  readonly keys: readonly string[];
  readonly marks: readonly string[];
  readonly rules: readonly string[];
}

export interface SetupOptions<V extends View> {
  ruleset(): Ruleset<V>;
  readonly color: Color;
  /** A set-up to open with, in place of the one that was used last. */
  readonly initial?: Setup | undefined;
  /** The button that ends set-up. */
  readonly finish: Button & { run(): void };
  /** Refused once the set-up has been handed in. */
  editable(): Result;
}

/** The board before play. */
export interface SetupStage<V extends View> extends Activity {
  setup: Setup;
  /** The player has arranged it by hand, and has not saved it. */
  readonly unsaved: boolean;
  /** Gives the set-up to `send`. It may first ask the player to confirm a set-up that would lose at once. */
  handIn(send: (setup: Setup) => void): void;
  /** For the Setup menu. `inPlay` is the board during the game. */
  menuItems(inPlay: V | undefined): MenuItem[];
}
