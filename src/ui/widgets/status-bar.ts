import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { elided } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';

export interface Status {
  readonly text: string;
  readonly urgent?: boolean;
  /** A reminder at the right end, shown if there is room. */
  readonly keys?: string;
}

export function drawStatusBar(canvas: Canvas, theme: Theme, { text, urgent, keys = '' }: Status): void {
  const row = rowIn(canvas, -1);
  const style = urgent ? theme.barWarning : theme.bar;
  canvas.fill(row, style);
  const end = canvas.text(row, ` ${elided(text, row.width - 1, theme.glyphs.more)}`, style);
  const x = row.width - keys.length - 1;
  if (x > end + 1) canvas.text({ x, y: row.y }, keys, style);
}
