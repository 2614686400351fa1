/** What the board screens need to know about one game. `ui/presenters.ts` lists the implementations. */
import type { Color } from '../../base/color.js';
import type { Ruleset, Setup, Switches, View } from '../../games/game.js';
import type { Move, Square } from '../../games/grid.js';
import type { Feature } from '../../match/match.js';
import type { SoundName } from '../audio/synthesis.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Button } from '../widgets/buttons.js';
import type { MenuItem } from '../widgets/menu.js';
import type { Activity } from './activity.js';
import type { Focus, Look } from './look.js';
import type { Section } from './panel.js';

/** A board, and who is looking at it. */
export interface Showing<V extends View> {
  readonly view: V;
  /** Undefined for an onlooker. */
  readonly you: Color | undefined;
  /** Someone here is still playing it, so the game may keep things back to test their memory. */
  readonly live: boolean;
}

export interface SquareFacts {
  /** "your Scout (9)", "empty". */
  readonly content: string;
  /** Whose piece it is, if it is of a kind that moves. */
  readonly mover?: Color | undefined;
}

export interface PlyFacts {
  readonly notation: string;
  /** A sentence for the message window, if the ply deserves one. */
  readonly news?: string | undefined;
  readonly sound: SoundName;
}

/** Paragraphs for a Pager. */
export interface HelpPages {
  /** What a player of this game can do besides the usual. */
  readonly keys: readonly string[];
  readonly marks: readonly string[];
  readonly rules: readonly string[];
}

export interface RulesHost {
  readonly switches: Switches;
  change(switches: Switches): void;
  /** Why this cannot be changed now. With no feature: why nothing can. */
  forbids(feature?: Feature): string | undefined;
}

export interface SetupHost<V extends View> {
  ruleset(): Ruleset<V>;
  readonly color: Color;
  /** The button that ends set-up. */
  readonly finish: Button & { run(): void };
  /** Why the set-up can no longer be changed. */
  closed(): string | undefined;
}

/** The board before play. */
export interface SetupStage<V extends View> extends Activity {
  setup: Setup;
  /** A square of the player's own, for the cursor to start on. */
  readonly firstSquare: Square;
  /** It has been rearranged since it was last set, loaded or saved. */
  readonly unsaved: boolean;
  /** For the Setup menu. `inPlay` is the board during the game. */
  menuItems(inPlay: V | undefined): MenuItem[];
}

/** One is made for each screen, so it may keep what belongs to that game on that screen. */
export interface Presenter<V extends View> {
  /** Blue sees the board from the other side. */
  readonly turnsForBlue: boolean;
  stage(host: SetupHost<V>): SetupStage<V>;
  looks(showing: Showing<V>, theme: Theme, focus: Focus<V>): (square: Square) => Look;
  sections(showing: Showing<V>, theme: Theme, room: Size): Section[];
  describeSquare(showing: Showing<V>, square: Square): SquareFacts;
  /** What a legal move would do: "may strike". */
  describeMove(view: V, move: Move): string;
  describePly(showing: Showing<V>, index: number): PlyFacts;
  /** How the loser lost, for an ending that is the game's own: "your Flag is taken". */
  describeLoss(view: V, whose: string): string;
  describeRules(view: V): string;
  /** Things to warn of, such as a coming draw. Each replaces the last on its topic. */
  warnings(view: V): { readonly topic: string; readonly text: string }[];
  /** A right click. Returns why nothing came of it. */
  mark?(showing: Showing<V>, square: Square): string | undefined;
  ruleItems?(host: RulesHost): MenuItem[];
  /** For the View menu. */
  viewItems?(showing: () => Showing<V>, cursor: () => Square): MenuItem[];
  help(view: V, theme: Theme): HelpPages;
}
