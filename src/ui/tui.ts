import { attempt } from '../base/failure.js';
import { type Component, STANDARD_SIZE } from './component.js';
import { type Input, isPress, keyOf } from './input/event.js';
import { Canvas } from './paint/canvas.js';
import { rowIn, type Size } from './paint/geometry.js';
import { padCenter, wrapped } from './paint/glyphs.js';
import { PLAIN_THEME, type Theme } from './paint/theme.js';
import { Question } from './widgets/dialogs.js';
import { Dropdown, drawMenuBar, itemsOf, type Menu, type MenuItem, menuAt } from './widgets/menu.js';

/** However fast the line or the mouse, the screen is painted no more often than this. */
const FRAME_MS = 12;

/** Where frames go: the user's terminal, or a stand-in in tests. */
export interface Surface {
  readonly size: Size;
  readonly theme: Theme;
  /** Without one, hints name keys only. */
  readonly hasMouse: boolean;
  paint(canvas: Canvas): void;
  /** Makes the next paint send every cell, not only those that changed. */
  invalidate(): void;
  bell(): void;
}

const NO_SURFACE: Surface = {
  size: STANDARD_SIZE,
  theme: PLAIN_THEME,
  hasMouse: false,
  paint: () => {},
  invalidate: () => {},
  bell: () => {},
};

/** The text user interface: it sends input to the top of a stack of components, and paints them all. */
export class Tui {
  private stack: Component[] = [];
  private timer: NodeJS.Timeout | undefined;
  private paintedAt = 0;
  /** Components find their clickable areas as they draw, so a new layout is painted before the next input. */
  private layoutChanged = false;

  constructor(private surface: Surface = NO_SURFACE) {}

  /** Moves to another terminal, or to none. The screens stay as they are, as a guest's must between calls. */
  attach(surface: Surface = NO_SURFACE): void {
    this.surface = surface;
    this.refresh();
  }

  get theme(): Theme {
    return this.surface.theme;
  }

  get hasMouse(): boolean {
    return this.surface.hasMouse;
  }

  get size(): Size {
    return this.surface.size;
  }

  get menus(): readonly Menu[] {
    return this.stack[0]?.menus?.() ?? [];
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
    this.surface.bell();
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
    this.surface.invalidate();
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
    const outcome = attempt(() => this.route(input));
    if (!outcome.ok) this.warn(outcome.reason);
    this.redraw();
  }

  private get minSize(): Size {
    return this.stack[0]?.minSize ?? STANDARD_SIZE;
  }

  private get fits(): boolean {
    const { size, minSize } = this;
    return size.width >= minSize.width && size.height >= minSize.height;
  }

  private route(input: Input): void {
    const key = keyOf(input);
    const [bottom, ...popups] = this.stack;
    const popup = popups.at(-1);
    if (!bottom) return;
    if (!this.fits && (!popup || input.type === 'mouse')) {
      // The player cannot see what this input would do, so only the ways out work.
      if (key === 'ctrl-t') this.openMenu(0);
      if (key === 'ctrl-c') this.run('quit');
    } else if (popup instanceof Dropdown && key === 'ctrl-t') {
      // Pressed twice, Ctrl-T is an ordinary key.
      this.close(popup);
      if (this.fits) this.deliver(bottom, input);
    } else if (popup) {
      this.layoutChanged = input.type !== 'mouse' || input.action !== 'move';
      this.deliver(popup, input);
    } else if (key === 'ctrl-t') {
      this.openMenu(0);
    } else if (isPress(input) && menuAt(this.menus, input) >= 0) {
      this.openMenu(menuAt(this.menus, input));
    } else {
      const shortcut = key && itemsOf(this.menus).find((item) => item.key === key);
      if (shortcut) this.runItem(shortcut);
      else this.deliver(bottom, input);
    }
  }

  private deliver(component: Component, input: Input): void {
    component.handle(input, () => this.close(component));
  }

  private close(component: Component): void {
    this.stack = this.stack.filter((other) => other !== component);
  }

  private runItem(item: MenuItem, argument = ''): void {
    if (item.unavailable) this.warn(item.unavailable);
    else item.run(argument);
  }

  private paint(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.layoutChanged = false;
    const { theme } = this;
    const [bottom, ...popups] = this.stack;
    if (!bottom) return;

    const canvas = new Canvas(this.size, theme.text);
    if (this.fits) {
      const drawBar = () => drawMenuBar(canvas, theme, this.menus, bottom.heading?.(theme) ?? []);
      // A component may draw over the menu bar, except while a menu or a dialog is open.
      if (popups.length === 0) drawBar();
      bottom.draw(canvas, theme);
      if (popups.length > 0) drawBar();
    } else {
      drawTooSmall(canvas, theme, this.minSize);
    }
    for (const popup of popups) {
      // Only the top component shows a cursor or a selection, since it gets the keys.
      canvas.cursor = undefined;
      canvas.restyle(theme.selected, theme.plain ? theme.text : theme.button);
      popup.draw(canvas, theme);
    }
    this.surface.paint(canvas);
    this.paintedAt = performance.now();
  }
}

function drawTooSmall(canvas: Canvas, theme: Theme, minSize: Size): void {
  const size = `${minSize.width}x${minSize.height}`;
  const wrap = (text: string): string[] => wrapped(text, Math.max(1, canvas.width - 2));
  const full = wrap(
    `The window is too small: it is ${canvas.width}x${canvas.height}, and this screen needs ${size}. ` +
      'Enlarge it, or press Ctrl-T for the menu.',
  );
  const lines = full.length <= canvas.height ? full : wrap(`Enlarge the window to ${size}.`);
  const top = Math.max(0, (canvas.height - lines.length) >> 1);
  const padded = lines.map((line) => padCenter(line, canvas.width));
  canvas.lines(rowIn(canvas, top), padded, theme.warning);
}
