import { attempt } from '../base/failure.js';
import type { Square } from '../games/grid.js';
import { type Component, STANDARD_SIZE } from './component.js';
import type { Input } from './input/event.js';
import type { Rect, Size } from './paint/geometry.js';
import { PLAIN_THEME, type Theme } from './paint/theme.js';
import { Question } from './widgets/dialogs.js';
import { Dropdown, itemsOf, type Menu, type MenuItem } from './widgets/menu.js';

/** However fast the line or the mouse, the screen is painted no more often than this. */
const FRAME_MS = 12;

/** How the components meet a terminal: as a full screen, or as a teletype. */
export interface Front {
  readonly size: Size;
  readonly theme: Theme;
  /** Without one, hints name keys only. */
  readonly hasMouse: boolean;
  /** What it prints stays, and it takes typed lines only. */
  readonly isTeletype: boolean;
  route(input: Input): void;
  /** Brings the terminal up to date. */
  paint(): void;
  /** Makes the next paint send everything, not only what changed. */
  invalidate(): void;
  bell(): void;
}

const NO_FRONT: Front = {
  size: STANDARD_SIZE,
  theme: PLAIN_THEME,
  hasMouse: false,
  isTeletype: false,
  route: () => {},
  paint: () => {},
  invalidate: () => {},
  bell: () => {},
};

/** The text user interface: a stack of components with their menus, and the front that shows them. */
export class Tui {
  /** A fault in one guest's screens must not stop the program that serves the others. */
  onBug = (error: unknown): void => {
    throw error;
  };
  private front = NO_FRONT;
  private stack: Component[] = [];
  private timer: NodeJS.Timeout | undefined;
  private paintedAt = 0;
  /** Components find their clickable areas as they draw, so a new layout is painted before the next input. */
  private layoutChanged = false;

  /** Moves to another terminal, or to none. The screens stay as they are, as a guest's must between calls. */
  attach(front = NO_FRONT): void {
    this.front = front;
    this.refresh();
  }

  get theme(): Theme {
    return this.front.theme;
  }

  get hasMouse(): boolean {
    return this.front.hasMouse;
  }

  get isTeletype(): boolean {
    return this.front.isTeletype;
  }

  /** The screen, and then each menu or dialog that is open over it. */
  get components(): readonly Component[] {
    return this.stack;
  }

  get size(): Size {
    return this.front.size;
  }

  get menus(): readonly Menu[] {
    return this.stack[0]?.menus?.() ?? [];
  }

  areaOf(square: Square): Rect | undefined {
    return this.stack[0]?.areaOf?.(square);
  }

  isShowing(component: Component): boolean {
    return this.stack[0] === component;
  }

  /** Fills the screen with this component, and closes any menu or dialog. */
  show(component: Component | undefined): void {
    this.stack = component ? [component] : [];
    this.relayout();
  }

  /** Opens a menu or a dialog over what is showing. It takes all input until it closes. */
  open(component: Component): void {
    if (this.stack.length > 0) this.stack.push(component);
    this.relayout();
  }

  openMenu(index: number): void {
    const pick = (item: MenuItem): void => {
      if (item.confirm && !item.unavailable) this.open(new Question(item.confirm, () => item.run('')));
      else this.runItem(item);
    };
    const listed = (): Menu[] =>
      this.menus.map(({ title, items }) => ({ title, items: items.filter((item) => !item.unlisted) }));
    this.open(new Dropdown(listed, this.stack[0]?.takesCommands ?? false, index, pick));
  }

  inform(text: string): void {
    this.stack[0]?.inform?.(text);
    this.redraw();
  }

  warn(text: string): void {
    this.stack[0]?.warn?.(text);
    this.redraw();
  }

  bell(): void {
    this.front.bell();
  }

  redraw(): void {
    const wait = this.paintedAt + FRAME_MS - performance.now();
    this.timer ??= setTimeout(() => this.paint(), Math.max(0, wait));
  }

  /** A redraw that must happen before the next input is handled, because things have moved. */
  relayout(): void {
    this.layoutChanged = true;
    this.redraw();
  }

  /** Sends the whole screen again, after another program has written on it. */
  refresh(): void {
    this.front.invalidate();
    this.relayout();
  }

  /** Runs the menu item with this command, as if it had been typed. Returns false if there is none. */
  run(command: string, argument = ''): boolean {
    const item = itemsOf(this.menus).find((candidate) => candidate.command === command);
    if (item) this.runItem(item, argument);
    return item !== undefined;
  }

  handle(input: Input): void {
    if (this.layoutChanged) this.paint();
    this.guard(() => {
      const outcome = attempt(() => this.front.route(input));
      if (!outcome.ok) this.warn(outcome.reason);
    });
    this.redraw();
  }

  close(component: Component): void {
    this.stack = this.stack.filter((other) => other !== component);
  }

  runItem(item: MenuItem, argument = ''): void {
    if (item.unavailable) this.warn(item.unavailable);
    else item.run(argument);
  }

  private paint(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.layoutChanged = false;
    this.guard(() => this.front.paint());
    this.paintedAt = performance.now();
  }

  /** Hands a fault in the work to `onBug`. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.onBug(error);
    }
  }
}
