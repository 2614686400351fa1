import { clamp } from '../../base/numbers.js';
import { type Input, isPress, keyOf } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { contains, inset, type Point, type Rect, rowIn } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { List, type ListRow } from './list.js';
import type { Menu, MenuItem } from './menu.js';
import { isCancel, type Overlay } from './overlay.js';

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

export function drawMenuBar(canvas: Canvas, theme: Theme, menus: readonly Menu[]): void {
  canvas.fill(rowIn(canvas, 0), theme.bar);
  canvas.text(canvas, menus.map(({ title }) => ` ${title} `).join(''), theme.bar);
}

/** The open menu. It asks for the menus at each step, because a game goes on underneath it. */
export class Dropdown implements Overlay {
  private list = new List();
  private area: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(
    private readonly menus: () => readonly Menu[],
    private readonly showsCommands: boolean,
    private open: number,
    private readonly pick: (item: MenuItem) => void,
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const menus = this.menus();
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
    const style = reason ? theme.barWarning : theme.bar;
    canvas.fill(rowIn(canvas, -1), style);
    canvas.text(rowIn(canvas, -1), ` ${reason ?? 'Arrows choose, Enter picks, Esc closes.'}`, style);
  }

  handle(input: Input, close: () => void): void {
    const menus = this.menus();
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
