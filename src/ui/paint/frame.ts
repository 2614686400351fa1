import type { Canvas } from './canvas.js';
import { type Rect, rowIn } from './geometry.js';
import { elided } from './glyphs.js';
import type { Theme } from './theme.js';

/** A cleared box with a title in its top edge. */
export function drawFrame(canvas: Canvas, theme: Theme, rect: Rect, title = ''): void {
  const [topLeft, topRight, bottomLeft, bottomRight, , down] = theme.glyphs.frame;
  canvas.fill(rect, theme.frame, down);
  canvas.fill({ ...rect, x: rect.x + 1, width: rect.width - 2 }, theme.text);
  drawEdge(canvas, theme, rowIn(rect, 0), title, [topLeft, topRight]);
  drawEdge(canvas, theme, rowIn(rect, -1), '', [bottomLeft, bottomRight]);
}

/** A line across a frame. */
export function drawDivider(canvas: Canvas, theme: Theme, row: Rect, title = ''): void {
  drawEdge(canvas, theme, row, title, [...theme.glyphs.frame.slice(-2)]);
}

function drawEdge(
  canvas: Canvas,
  theme: Theme,
  row: Rect,
  title: string,
  [left, right]: readonly (string | undefined)[],
): void {
  canvas.fill(row, theme.frame, theme.glyphs.frame[4]);
  canvas.fill({ ...row, width: 1 }, theme.frame, left);
  canvas.fill({ ...row, x: row.x + row.width - 1, width: 1 }, theme.frame, right);
  if (title)
    canvas.text(
      { x: row.x + 1, y: row.y, width: row.width - 2 },
      ` ${elided(title, row.width - 4, theme.glyphs.more)} `,
      theme.strong,
    );
}
