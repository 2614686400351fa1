import type { Input } from './input/event.js';
import type { Canvas, Span } from './paint/canvas.js';
import type { Size } from './paint/geometry.js';
import type { Theme } from './paint/theme.js';
import type { Menu } from './widgets/menu.js';

/** What fills the window under the menu bar: the start screen, the terminal or a board. */
export interface Scene {
  /** The smallest window in which it can be used. */
  readonly needs: Size;
  /** It has a message line, where menu items can be typed as commands. */
  readonly takesCommands?: boolean;
  menus(): readonly Menu[];
  /** For the right end of the menu bar. */
  heading(theme: Theme): readonly Span[];
  draw(canvas: Canvas, theme: Theme): void;
  handle(input: Input): void;
  inform(text: string): void;
  /** Tells the player why something could not be done. */
  warn(text: string): void;
}

export const STANDARD_WINDOW: Size = { width: 80, height: 24 };
