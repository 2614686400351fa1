import type { Layout } from '../input/pointer.js';
import type { Canvas, Span, Style } from '../paint/canvas.js';
import { drawDivider, drawFrame } from '../paint/frame.js';
import { inset, type Rect, rowIn, type Size } from '../paint/geometry.js';
import { widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { type Button, drawButtons, widthOfButtons } from '../widgets/buttons.js';

export interface Section {
  readonly title: string;
  readonly rows: readonly (readonly Span[])[];
  /** By column of the rows: the command, with any argument, that a click there runs. */
  readonly columns?: readonly string[];
  /** Slots of equal width, laid out in rows, that can be clicked and dragged from. */
  readonly tray?: readonly (readonly Span[])[];
  readonly buttons?: readonly Button[];
  /** The id of the button that Enter presses. */
  readonly focus?: string | undefined;
}

/** Text that runs a command, with any argument, when it is clicked. */
export interface Link extends Span {
  readonly command?: string;
}

/** A scrolling list in the side panel. It gets the height that the sections leave. */
export interface Feed {
  readonly title: string;
  rows(theme: Theme, size: Size): readonly (readonly Link[])[];
  /** The rows that it needs, which a feed above it must leave. */
  leastRows?(width: number): number;
  /** A negative number scrolls back. */
  scroll(rows: number): void;
}

/** Of two feeds, the upper one gets half the rows at most, and is left out if that comes to fewer than this. */
const MIN_UPPER_ROWS = 2;

/** The area inside a panel's frame, with a margin if the panel is wide enough. */
export function insideOf(panel: Rect): Rect {
  return inset(panel, panel.width > 32 ? 2 : 1, 1);
}

/** Draws the column beside the board, and returns what can be clicked in it. */
export function drawPanel(
  canvas: Canvas,
  theme: Theme,
  panel: Rect,
  sections: readonly Section[],
  { upper, lower }: { readonly upper?: Feed | undefined; readonly lower: Feed },
): Pick<Layout, 'tray' | 'buttons'> & { readonly upperArea?: Rect | undefined } {
  const inside = insideOf(panel);
  const tray: Rect[] = [];
  const buttons: Layout['buttons'][number][] = [];
  let y = 0;
  const drawRows = (rows: readonly (readonly Link[])[]): void => {
    for (const links of rows.slice(0, Math.max(0, inside.height - y))) {
      const row = rowIn(inside, y++);
      canvas.spans(row, links);
      let { x } = row;
      for (const { text, command } of links) {
        if (command) buttons.push({ ...row, id: command, x, width: widthOf(text) });
        x += widthOf(text);
      }
    }
  };
  /** Where a button can be neither clicked nor given a key, it shows what to type. */
  const labelled = (button: Button): Button =>
    theme.fullKeyboard ? button : { id: button.id, label: `/${button.id}` };
  /** The first title goes in the frame. */
  const drawTitle = (title: string): void => {
    if (y === 0) drawFrame(canvas, theme, panel, title);
    else if (y < inside.height) drawDivider(canvas, theme, rowIn(panel, ++y), title);
  };
  const drawFeed = (feed: Feed, most = Infinity): Rect => {
    drawTitle(feed.title);
    const area = { ...rowIn(inside, y), height: Math.min(inside.height - y, most) };
    const end = y + area.height;
    drawRows(feed.rows(theme, area));
    y = end;
    return area;
  };

  for (const section of sections) {
    if (y >= inside.height) break;
    drawTitle(section.title);
    const area = { ...rowIn(inside, y), width: 1, height: section.rows.length };
    buttons.push(...(section.columns ?? []).map((id, column) => ({ ...area, id, x: area.x + column })));
    drawRows(section.rows);

    const slots = section.tray ?? [];
    const width = Math.max(1, ...slots.map((slot) => widthOf(slot.map(({ text }) => text).join('')))) + 1;
    const perRow = Math.max(1, Math.floor((inside.width + 1) / width));
    slots.forEach((slot, n) => {
      const row = rowIn(inside, y + Math.floor(n / perRow));
      const rect = { ...row, x: row.x + (n % perRow) * width, width: width - 1 };
      canvas.spans(rect, slot);
      tray.push(rect);
    });
    y += Math.ceil(slots.length / perRow);

    for (const row of inRows(section.buttons?.map(labelled) ?? [], inside.width)) {
      if (y < inside.height)
        buttons.push(...drawButtons(canvas, theme, rowIn(inside, y++), row, section.focus));
    }
  }
  const spare = inside.height - y - 2;
  const upperRows = Math.min(spare >> 1, spare - (lower.leastRows?.(inside.width) ?? 0));
  const upperArea = upper && upperRows >= MIN_UPPER_ROWS ? drawFeed(upper, upperRows) : undefined;
  drawFeed(lower);
  return { tray, buttons, upperArea };
}

function inRows(buttons: readonly Button[], width: number): Button[][] {
  const rows: Button[][] = [];
  for (const button of buttons) {
    const row = rows.at(-1);
    if (row && !button.startsRow && widthOfButtons([...row, button]) <= width) row.push(button);
    else rows.push([button]);
  }
  return rows;
}

/** Text as the rows of a section. */
export function paragraph(text: string, style: Style, room: Size): Span[][] {
  return wrapped(text, room.width).map((line) => [{ text: line, style }]);
}

/** Puts buttons under the last of the sections. */
export function withButtons(sections: readonly Section[], buttons: readonly Button[]): Section[] {
  return sections.map((section, index) =>
    index === sections.length - 1 ? { ...section, buttons } : section,
  );
}
