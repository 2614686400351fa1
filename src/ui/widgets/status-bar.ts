import { hint } from '../input/hints.js';
import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { elided, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';

export interface Status {
  readonly text: string;
  readonly urgent?: boolean;
  /** Reminders at the right end, with two spaces between them. The first ones make way for a long text. */
  readonly keys?: string;
}

const GAP = '  ';

export function drawStatusBar(canvas: Canvas, theme: Theme, { text, urgent, keys = '' }: Status): void {
  const row = rowIn(canvas, -1);
  const style = urgent ? theme.barWarning : theme.bar;
  const reminders = keys ? hint(theme, keys).split(GAP) : [];
  const room = (): number => row.width - 1 - reminders.map((each) => GAP + each).join('').length;
  // The last reminder stays, unless that would cut off the end of a warning, which says what to do.
  while (reminders.length > (urgent ? 0 : 1) && widthOf(text) >= room()) reminders.shift();
  const shown = reminders.join(GAP);
  canvas.fill(row, style);
  canvas.text(row, ` ${elided(text, room() - (shown ? 1 : 0), theme.glyphs.more)}`, style);
  canvas.text({ x: row.width - shown.length - 1, y: row.y }, shown, style);
}
