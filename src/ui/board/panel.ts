import type { Layout } from '../input/pointer.js';
import type { Canvas, Span, Style } from '../paint/canvas.js';
import { drawDivider, drawFrame } from '../paint/frame.js';
import { inset, type Rect, rowIn, type Size } from '../paint/geometry.js';
import { widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { type Button, drawButtons, widthOfButtons } from '../widgets/buttons.js';
import type { Feed } from './feeds.js';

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

const SECOND_FEED_SHARE = 0.4;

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
  feeds: readonly [Feed, Feed?],
): Pick<Layout, 'tray' | 'buttons'> {
  const [feed, second] = feeds;
  const inside = insideOf(panel);
  const tray: Rect[] = [];
  const buttons: Layout['buttons'][number][] = [];
  let y = 0;
  const drawRows = (rows: Section['rows']): void => {
    for (const row of rows) if (y < inside.height) canvas.spans(rowIn(inside, y++), row);
  };

  drawFrame(canvas, theme, panel, (sections[0] ?? feed).title);
  sections.forEach((section, index) => {
    if (y >= inside.height) return;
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

    for (const row of inRows(section.buttons ?? [], inside.width)) {
      if (y < inside.height)
        buttons.push(...drawButtons(canvas, theme, rowIn(inside, y++), row, section.focus));
    }
    if (y < inside.height) drawDivider(canvas, theme, rowIn(panel, ++y), (sections[index + 1] ?? feed).title);
  });
  const { width } = inside;
  const kept = second ? Math.ceil((inside.height - y) * SECOND_FEED_SHARE) : 0;
  drawRows(feed.rows(theme, { width, height: inside.height - y - kept }));
  if (second && kept > 0) {
    y = inside.height - kept;
    drawDivider(canvas, theme, rowIn(panel, ++y), second.title);
    drawRows(second.rows(theme, { width, height: kept - 1 }));
  }
  return { tray, buttons };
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
