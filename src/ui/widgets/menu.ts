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
import { menuText } from '../text/lists.js';
import type { Reader, TextView } from '../text/view.js';
import { List, type ListRow } from './list.js';
import { drawStatusBar } from './status-bar.js';

const HINT = 'Arrows choose, Enter picks, Esc closes.';

/** A VT100's function keys end at the fourth. */
const FAR_FUNCTION_KEY = /^f([5-9]|10)$/;

export interface MenuItem {
  readonly label: string;
  /** What follows the slash when it is typed, and the id of any button for it. */
  readonly command: string;
  /** The name of a key that runs it. */
  readonly key?: string;
  readonly checked?: boolean;
  /** Why it is greyed out. */
  readonly unavailable?: string | undefined;
  /** Left out of its menu to save room. Typing its command still runs it, or says why it is unavailable. */
  readonly unlisted?: boolean;
  /** A question to ask first when it is picked from the menu, where a wrong click is easy. */
  readonly confirm?: string;
  /** Starts a new group in its menu. */
  readonly divided?: boolean;
  /** `argument` is what was typed after the command. */
  run(argument: string): void;
}

/** What players of other games type for some of our commands. */
const OTHER_NAMES = new Map([
  ['resign', 'concede'],
  ['undo', 'takeback'],
  ['turn', 'flip'],
]);

export interface Menu {
  readonly title: string;
  readonly items: readonly MenuItem[];
}

/** The reason of a refusal, for a menu item's `unavailable`. */
export function unavailableUnless(allowed: Result<unknown>): MenuItem['unavailable'] {
  return allowed.ok ? undefined : allowed.reason;
}

export function itemsOf(menus: readonly Menu[]): MenuItem[] {
  return menus.flatMap((menu) => menu.items);
}

/** The command that a typed name stands for. An item's own command comes before any other name. */
export function commandNamed(menus: readonly Menu[], name: string): string {
  return itemsOf(menus).some(({ command }) => command === name) ? name : (OTHER_NAMES.get(name) ?? name);
}

/** The items as a group, with a divider above. */
export function group([first, ...rest]: readonly MenuItem[]): MenuItem[] {
  return first ? [{ ...first, divided: true }, ...rest] : [];
}

/** A menu item that switches a remembered choice on and off. */
export function choiceItem(
  choices: Choices,
  name: 'memoryAids' | 'modernRanks' | 'bell' | 'alwaysReveal',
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

/**
 * The open menu. The game can change the menus while it is open, so it reads them afresh each time, and
 * follows the menu and the item that the player chose, wherever they move.
 */
export class Dropdown implements Component {
  private list = new List();
  private area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private title: string | undefined;
  /** The items as the player last saw them. The list's index points into these. */
  private drawn: readonly MenuItem[] = [];
  /** The current item has left the menu, so none is current until the player chooses another. */
  private lost = false;

  constructor(
    private readonly currentMenus: () => readonly Menu[],
    private readonly showsCommands: boolean,
    open: number,
    private readonly pick: (item: MenuItem) => void,
  ) {
    this.show(currentMenus()[open]);
  }

  draw(canvas: Canvas, theme: Theme): void {
    const menus = this.currentMenus();
    const open = this.indexIn(menus);
    const menu = menus[open];
    const title = titleAreas(menus)[open];
    if (!menu || !title) return;
    canvas.text(title, ` ${menu.title} `, theme.selected);

    const current = this.currentIn(menu);
    this.lost = !current;
    if (current) this.list.index = menu.items.indexOf(current);
    this.drawn = menu.items;

    const rows = menu.items.map((item) => rowOf(theme, item, this.showsCommands));
    const width = Math.min(List.widthOf(rows) + 2, canvas.width);
    const height = Math.min(List.heightOf(rows) + 2, canvas.height - 2);
    this.area = { x: clamp(title.x, 0, canvas.width - width), y: 1, width, height };
    drawFrame(canvas, theme, this.area);
    this.list.draw(canvas, theme, inset(this.area, 1, 1), rows, !this.lost);

    const reason = current?.unavailable;
    drawStatusBar(canvas, theme, { text: reason ?? HINT, urgent: Boolean(reason) });
  }

  handle(input: Input, close: () => void): void {
    const menus = this.currentMenus();
    const open = this.indexIn(menus);
    const key = keyOf(input);
    if (key === 'left' || key === 'right') {
      this.show(menus.at((open + (key === 'left' ? -1 : 1)) % menus.length));
    } else if (isPress(input) && !contains(this.area, input)) {
      const other = menuAt(menus, input);
      if (other < 0 || other === open) close();
      else this.show(menus[other]);
    } else if (isCancel(input) || open < 0) {
      close();
    } else {
      const { index } = this.list;
      const picked = this.list.handle(input);
      if (this.list.index !== index || isPress(input)) this.lost = false;
      const item = picked && this.currentIn(menus[open]);
      if (picked) close();
      if (item) this.pick(item);
    }
  }

  asText(reader: Reader): TextView {
    // The help is about keys and the mouse. A teletype has a /help of its own.
    const rowsOf = ({ items }: Menu) =>
      items
        .filter(({ command }) => command !== 'help')
        .map((item) => ({
          ...rowOf(reader.tui.theme, { ...item, key: undefined }, this.showsCommands),
          pick: () => this.pick(item),
        }));
    return menuText(reader, this.currentMenus, this.title, rowsOf);
  }

  private show(menu: Menu | undefined): void {
    this.title = menu?.title;
    this.drawn = menu?.items ?? [];
    this.lost = false;
    this.list = new List();
  }

  private indexIn(menus: readonly Menu[]): number {
    return menus.findIndex(({ title }) => title === this.title);
  }

  /** The item that the player has chosen, in a fresh copy of its menu. */
  private currentIn(menu: Menu | undefined): MenuItem | undefined {
    const chosen = this.drawn[this.list.index];
    if (!menu || !chosen || this.lost) return undefined;
    const isChosen = (item?: MenuItem) =>
      item && (item.command || item.label) === (chosen.command || chosen.label);
    // Two items can have the same label, as two macros may, so the one at the same index is tried first.
    return [menu.items[this.list.index], ...menu.items].find(isChosen);
  }
}

function rowOf(
  theme: Theme,
  { label, command, key, checked, unavailable, divided }: MenuItem,
  showsCommand: boolean,
): ListRow {
  const shownKey = key && (theme.fullKeyboard || !FAR_FUNCTION_KEY.test(key)) && key.toUpperCase();
  const box = checked === undefined ? '' : `[${checked ? 'x' : ' '}] `;
  return {
    label: box + label,
    note: [showsCommand && command && `/${command}`, shownKey].filter(Boolean).join('  '),
    dimmed: unavailable !== undefined,
    heading: divided ? '' : undefined,
  };
}
