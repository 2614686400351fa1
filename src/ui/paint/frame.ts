import type { Canvas } from './canvas.js';
import { inset, type Rect, rowIn } from './geometry.js';
import { elided } from './glyphs.js';
import type { Theme } from './theme.js';

/** A cleared box with a title in its top edge. */
export function drawFrame(canvas: Canvas, theme: Theme, rect: Rect, title = ''): void {
  canvas.fill(rect, theme.frame, theme.glyphs.vertical);
  canvas.fill(inset(rect, 1, 0), theme.text);
  drawEdge(canvas, theme, rowIn(rect, 0), theme.glyphs.topCorners, title);
  drawEdge(canvas, theme, rowIn(rect, -1), theme.glyphs.bottomCorners, '');
}

/** A line across a frame. */
export function drawDivider(canvas: Canvas, theme: Theme, row: Rect, title = ''): void {
  drawEdge(canvas, theme, row, theme.glyphs.tees, title);
}

function drawEdge(canvas: Canvas, theme: Theme, row: Rect, [left, right]: string, title: string): void {
  const { horizontal, more } = theme.glyphs;
  canvas.text(row, left + horizontal.repeat(Math.max(0, row.width - 2)) + right, theme.frame);
  if (title) canvas.text(inset(row, 1, 0), ` ${elided(title, row.width - 4, more)} `, theme.strong);
}
