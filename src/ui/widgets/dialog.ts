import { clamp } from '../../base/numbers.js';
import type { Canvas } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { centered, inset, type Rect, rowIn, type Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';

/** The widest text that a dialog holds in an 80-column window. */
export const DIALOG_WIDTH = 72;

/** The frame and the margin inside it, on both sides together. */
const EDGE_COLUMNS = 4;

/** The width that text should be wrapped to: the one wanted, or what a narrow window allows. */
export function roomFor(wanted: number, window: Size): number {
  return clamp(window.width - EDGE_COLUMNS, 1, wanted);
}

/** Draws a centred box around content of this size, and returns the room inside. */
export function drawDialog(canvas: Canvas, theme: Theme, title: string, content: Size, keys: string): Rect {
  const width = Math.max(content.width, title.length + 2, keys.length + 2) + EDGE_COLUMNS;
  const box = centered({ width, height: content.height + 2 }, canvas);
  drawFrame(canvas, theme, box, title);
  const { y } = rowIn(box, -1);
  const x = box.x + box.width - keys.length - EDGE_COLUMNS;
  if (x > box.x) canvas.text({ x, y }, ` ${keys} `, theme.dim);
  return inset(box, 2, 1);
}
