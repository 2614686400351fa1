import { type Component, STANDARD_SIZE } from './component.js';
import { type Input, isPress, keyOf } from './input/event.js';
import { Canvas } from './paint/canvas.js';
import { rowIn, type Size } from './paint/geometry.js';
import { padCenter, wrapped } from './paint/glyphs.js';
import type { Theme } from './paint/theme.js';
import type { Front, Tui } from './tui.js';
import { Dropdown, drawMenuBar, itemsOf, menuAt } from './widgets/menu.js';

/** As in a pager, for a keyboard with no PgUp and PgDn. */
const PAGING_KEYS: Readonly<Record<string, string>> = { 'ctrl-b': 'pageup', 'ctrl-f': 'pagedown' };

/** Where frames go: the user's terminal, or a stand-in in tests. */
export interface Surface {
  readonly size: Size;
  readonly theme: Theme;
  readonly hasMouse: boolean;
  paint(canvas: Canvas): void;
  /** Makes the next paint send every cell, not only those that changed. */
  invalidate(): void;
  bell(): void;
}

/** The front of a terminal that can move its cursor. It draws all the components, and the top one gets the input. */
export class FullScreen implements Front {
  readonly isTeletype = false;

  constructor(
    private readonly tui: Tui,
    private readonly surface: Surface,
  ) {}

  get size(): Size {
    return this.surface.size;
  }

  get theme(): Theme {
    return this.surface.theme;
  }

  get hasMouse(): boolean {
    return this.surface.hasMouse;
  }

  invalidate(): void {
    this.surface.invalidate();
  }

  bell(): void {
    this.surface.bell();
  }

  route(typed: Input): void {
    const { tui } = this;
    const [bottom, ...popups] = tui.components;
    const popup = popups.at(-1);
    if (!bottom) return;
    const forwarded = bottom.forwardsKeys && !popup && this.fits;
    const input = forwarded ? typed : asPagingKey(typed);
    const key = keyOf(input);
    if (key === 'ctrl-l' && !forwarded) {
      tui.refresh();
    } else if (!this.fits && (!popup || input.type === 'mouse')) {
      // The player cannot see what this input would do, so only the ways out work.
      if (key === 'ctrl-t' || key === 'tab') tui.openMenu(0);
      if (key === 'ctrl-c') tui.run('quit');
    } else if (popup instanceof Dropdown && key === 'ctrl-t') {
      // Pressed twice, Ctrl-T is an ordinary key.
      tui.close(popup);
      if (this.fits) this.deliver(bottom, input);
    } else if (popup) {
      if (input.type !== 'mouse' || input.action !== 'move') tui.relayout();
      this.deliver(popup, input);
    } else if (key === 'ctrl-t') {
      tui.openMenu(0);
    } else if (isPress(input) && menuAt(tui.menus, input) >= 0) {
      tui.openMenu(menuAt(tui.menus, input));
    } else {
      const shortcut = key && itemsOf(tui.menus).find((item) => item.key === key);
      if (shortcut) tui.runItem(shortcut);
      else this.deliver(bottom, input);
    }
  }

  paint(): void {
    const { tui, theme } = this;
    const [bottom, ...popups] = tui.components;
    if (!bottom) return;

    const canvas = new Canvas(this.size, theme.text);
    if (this.fits) {
      const drawBar = () => drawMenuBar(canvas, theme, tui.menus, bottom.heading?.(theme) ?? []);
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
  }

  private get minSize(): Size {
    return this.tui.components[0]?.minSize ?? STANDARD_SIZE;
  }

  private get fits(): boolean {
    const { size, minSize } = this;
    return size.width >= minSize.width && size.height >= minSize.height;
  }

  private deliver(component: Component, input: Input): void {
    component.handle(input, () => this.tui.close(component));
  }
}

function asPagingKey(input: Input): Input {
  return input.type === 'key' ? { ...input, name: PAGING_KEYS[input.name] ?? input.name } : input;
}

function drawTooSmall(canvas: Canvas, theme: Theme, minSize: Size): void {
  const size = `${minSize.width}x${minSize.height}`;
  const wrap = (text: string): string[] => wrapped(text, Math.max(1, canvas.width - 2));
  const full = wrap(
    `The window is too small: it is ${canvas.width}x${canvas.height}, and this screen needs ${size}. ` +
      'Enlarge it, or press Tab for the menu.',
  );
  const lines = full.length <= canvas.height ? full : wrap(`Enlarge the window to ${size}.`);
  const top = Math.max(0, (canvas.height - lines.length) >> 1);
  const padded = lines.map((line) => padCenter(line, canvas.width));
  canvas.lines(rowIn(canvas, top), padded, theme.warning);
}
