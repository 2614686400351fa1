import { clamp } from '../../base/numbers.js';
import { type Input, isPress, keyOf } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { DIALOG_WIDTH, drawDialog, roomFor } from './dialog.js';
import { isCancel, type Overlay } from './overlay.js';

const HEADING = '# ';
/** Past the end of any text. */
const FAR_ROWS = 2 ** 20;

/** Text to read. A paragraph that starts with "# " is a heading. */
export class Pager implements Overlay {
  private top = 0;
  private rows = 1;

  constructor(
    private readonly title: string,
    private readonly paragraphs: readonly string[],
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const lines = this.paragraphs.flatMap((paragraph) => wrapped(paragraph, roomFor(DIALOG_WIDTH, canvas)));
    this.rows = clamp(canvas.height - 4, 1, lines.length);
    this.top = clamp(this.top, 0, lines.length - this.rows);
    const more = this.top + this.rows < lines.length;
    const size = { width: Math.max(...lines.map(widthOf)), height: this.rows };
    const area = drawDialog(
      canvas,
      theme,
      this.title,
      size,
      more ? 'Down for more, Esc closes' : 'Esc closes',
    );
    lines.slice(this.top, this.top + this.rows).forEach((line, y) => {
      if (line.startsWith(HEADING)) canvas.text(rowIn(area, y), line.slice(HEADING.length), theme.accent);
      else canvas.text(rowIn(area, y), line, theme.text);
    });
  }

  handle(input: Input, close: () => void): void {
    const key = keyOf(input) ?? '';
    const steps: Record<string, number> = {
      up: -1,
      down: 1,
      pageup: -this.rows,
      pagedown: this.rows,
      home: -FAR_ROWS,
      end: FAR_ROWS,
    };
    this.top += input.type === 'wheel' ? input.rows : (steps[key] ?? 0);
    if (isCancel(input) || isPress(input) || key === 'enter') close();
  }
}
