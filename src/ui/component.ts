import type { Square } from '../games/grid.js';
import type { Input } from './input/event.js';
import type { Canvas, Span } from './paint/canvas.js';
import type { Rect, Size } from './paint/geometry.js';
import type { Theme } from './paint/theme.js';
import type { Reader, TextView } from './text/view.js';
import type { Menu } from './widgets/menu.js';

/**
 * Anything that takes input and draws. `Tui` keeps them in a stack: the bottom one fills the screen, and
 * menus and dialogs open over it. Of the optional members, all but `asText` are read from the bottom one only.
 */
export interface Component {
  draw(canvas: Canvas, theme: Theme): void;
  /** `close` takes this component off the stack. */
  handle(input: Input, close: () => void): void;
  /** In place of `draw` and `handle`, on a teletype. It is asked once by each terminal. */
  asText?(reader: Reader): TextView;
  /** The smallest screen on which it can be used. `STANDARD_SIZE` if left out. */
  readonly minSize?: Size;
  /** It has a message line, where menu items can be typed as commands. */
  readonly takesCommands?: boolean;
  /** It passes keys down a line, so none is taken from it but Ctrl-T and its menus' own. */
  readonly forwardsKeys?: boolean;
  menus?(): readonly Menu[];
  /** For the right end of the menu bar. */
  heading?(theme: Theme): readonly Span[];
  /** Where a square of its board is drawn. */
  areaOf?(square: Square): Rect | undefined;
  inform?(text: string): void;
  /** Tells the player why something could not be done. */
  warn?(text: string): void;
}

export const STANDARD_SIZE: Size = { width: 80, height: 24 };
