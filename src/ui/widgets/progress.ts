import { type Input, isPress, keyOf } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { drawDialog, roomFor } from './dialog.js';
import { isCancel, type Overlay } from './overlay.js';

const WIDTH = 64;

/** A long job, with its results so far. The first Esc stops it, and the second closes this. */
export class Progress implements Overlay {
  private readonly stopper = new AbortController();
  readonly signal: AbortSignal = this.stopper.signal;
  private done = 0;
  private report: readonly string[] = [];

  constructor(
    private readonly title: string,
    private readonly total: number,
  ) {}

  update(done: number, report: readonly string[]): void {
    this.done = done;
    this.report = report;
  }

  stop(): void {
    this.stopper.abort();
  }

  draw(canvas: Canvas, theme: Theme): void {
    const width = roomFor(WIDTH, canvas);
    const lines = this.report.flatMap((line) => wrapped(line, width)).slice(0, canvas.height - 6);
    const keys = this.signal.aborted ? 'Esc closes' : 'Esc stops';
    const area = drawDialog(canvas, theme, this.title, { width, height: lines.length + 2 }, keys);
    const count = ` ${this.done}/${this.total}`;
    const room = Math.max(0, width - count.length);
    const filled = Math.floor((room * this.done) / this.total);
    canvas.spans(rowIn(area, 0), [
      { text: theme.glyphs.bar.repeat(filled), style: theme.accent },
      { text: theme.glyphs.dot.repeat(room - filled) + count, style: theme.dim },
    ]);
    canvas.lines({ ...area, y: area.y + 2 }, lines, theme.text);
  }

  handle(input: Input, close: () => void): void {
    if (!isCancel(input) && !isPress(input) && keyOf(input) !== 'enter') return;
    if (this.signal.aborted) close();
    else this.stop();
  }
}
