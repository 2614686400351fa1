import { clamp } from '../../base/numbers.js';
import type { Result } from '../../base/result.js';
import type { Choices } from '../../store/choices.js';
import type { Component } from '../component.js';
import { type Input, isCancel, isPress, keyOf } from '../input/event.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { contains, inset, type Point, type Rect, rowIn } from '../paint/geometry.js';
import { widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { List, type ListRow } from './list.js';
import { drawStatusBar } from './status-bar.js';

const HINT = 'Arrows choose, Enter picks, Esc closes.';

export interface MenuItem {
  readonly label: string;
  /** What follows the slash when it is typed, and the id of any button for it. */
  readonly command: string;
  /** The name of a key that runs it. */
  readonly key?: string;
  readonly checked?: boolean;
  /** Why it is greyed out. */
  readonly unavailable?: string | undefined;
  /** A question to ask first when it is picked from the menu, where a wrong click is easy. */
  readonly confirm?: string;
  /** Starts a new group in its menu. */
  readonly divided?: boolean;
  /** `argument` is what was typed after the command. */
  run(argument: string): void;
}

export interface Menu {
  readonly title: string;
  readonly items: readonly MenuItem[];
}

/** Words a refusal for a menu item's `unavailable`. */
export function unavailableUnless(allowed: Result): MenuItem['unavailable'] {
  return allowed.ok ? undefined : allowed.reason;
}

export function itemsOf(menus: readonly Menu[]): MenuItem[] {
  return menus.flatMap((menu) => menu.items);
}

/** The items as a group, with a divider above. */
export function group([first, ...rest]: readonly MenuItem[]): MenuItem[] {
  return first ? [{ ...first, divided: true }, ...rest] : [];
}

/** A menu item that switches a remembered choice on and off. */
export function choiceItem(
  choices: Choices,
  name: 'memoryAids' | 'modernRanks' | 'bell',
  label: string,
  command: string,
): MenuItem {
  const checked = choices.get(name);
  return { label, command, checked, run: () => choices.set({ [name]: !checked }) };
}

function titleAreas(menus: readonly Menu[]): Rect[] {
  let x = 0;
  return menus.map(({ title }) => {
    const area = { x, y: 0, width: title.length + 2, height: 1 };
    x += area.width;
    return area;
  });
}

/** The index of the menu whose title is at this point, or -1. */
export function menuAt(menus: readonly Menu[], point: Point): number {
  return titleAreas(menus).findIndex((area) => contains(area, point));
}

export function drawMenuBar(
  canvas: Canvas,
  theme: Theme,
  menus: readonly Menu[],
  heading: readonly Span[],
): void {
  canvas.fill(rowIn(canvas, 0), theme.bar);
  canvas.text(canvas, menus.map(({ title }) => ` ${title} `).join(''), theme.bar);
  const width = heading.reduce((sum, { text }) => sum + widthOf(text), 0);
  canvas.spans({ x: canvas.width - width, y: 0, width, height: 1 }, heading);
}

/** The open menu. It reads the menus afresh each time, because the game can change them while it is open. */
export class Dropdown implements Component {
  private list = new List();
  private area: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(
    private readonly currentMenus: () => readonly Menu[],
    private readonly showsCommands: boolean,
    private open: number,
    private readonly pick: (item: MenuItem) => void,
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const menus = this.currentMenus();
    const menu = menus[this.open];
    const title = titleAreas(menus)[this.open];
    if (!menu || !title) return;
    canvas.text(title, ` ${menu.title} `, theme.selected);

    const rows = menu.items.map((item) => rowOf(item, this.showsCommands));
    const width = Math.min(List.widthOf(rows) + 2, canvas.width);
    const height = Math.min(List.heightOf(rows) + 2, canvas.height - 2);
    this.area = { x: clamp(title.x, 0, canvas.width - width), y: 1, width, height };
    drawFrame(canvas, theme, this.area);
    this.list.draw(canvas, theme, inset(this.area, 1, 1), rows);

    const reason = menu.items[this.list.index]?.unavailable;
    drawStatusBar(canvas, theme, { text: reason ?? HINT, urgent: Boolean(reason) });
  }

  handle(input: Input, close: () => void): void {
    const menus = this.currentMenus();
    const key = keyOf(input);
    if (key === 'left' || key === 'right') {
      this.show((this.open + (key === 'left' ? menus.length - 1 : 1)) % menus.length);
    } else if (isPress(input) && !contains(this.area, input)) {
      const other = menuAt(menus, input);
      if (other < 0 || other === this.open) close();
      else this.show(other);
    } else if (isCancel(input)) {
      close();
    } else if (this.list.handle(input)) {
      const item = menus[this.open]?.items[this.list.index];
      close();
      if (item) this.pick(item);
    }
  }

  private show(index: number): void {
    this.open = index;
    this.list = new List();
  }
}

function rowOf(
  { label, command, key, checked, unavailable, divided }: MenuItem,
  showsCommand: boolean,
): ListRow {
  const box = checked === undefined ? '' : `[${checked ? 'x' : ' '}] `;
  return {
    label: box + label,
    note: [showsCommand && command && `/${command}`, key?.toUpperCase()].filter(Boolean).join('  '),
    dimmed: unavailable !== undefined,
    heading: divided ? '' : undefined,
  };
}
