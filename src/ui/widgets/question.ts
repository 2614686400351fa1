import { type Input, keyOf } from '../input/event.js';
import type { ButtonArea } from '../input/layout.js';
import { Pointer } from '../input/pointer.js';
import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { drawButtons } from './buttons.js';
import { drawDialog, roomFor } from './dialog.js';
import { isCancel, type Overlay } from './overlay.js';

const WIDTH = 46;
const BUTTONS = [
  { id: 'y', label: 'Yes' },
  { id: 'n', label: 'No' },
];

/** Yes or no, with No under Enter: every question here guards something hard to undo. */
export class Question implements Overlay {
  private readonly pointer = new Pointer();
  private buttons: readonly ButtonArea[] = [];
  private current = 'n';

  constructor(
    private readonly text: string,
    private readonly onYes: () => void,
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const width = roomFor(WIDTH, canvas);
    const lines = wrapped(this.text, width);
    const area = drawDialog(canvas, theme, '', { width, height: lines.length + 2 }, 'Y or N');
    canvas.lines(area, lines.slice(0, area.height - 1), theme.strong);
    this.buttons = drawButtons(canvas, theme, rowIn(area, -1), BUTTONS, this.current);
  }

  handle(input: Input, close: () => void): void {
    const answer = this.answerIn(input);
    if (answer === 'y' || answer === 'n') close();
    if (answer === 'y') this.onYes();
  }

  private answerIn(input: Input): string | undefined {
    if (input.type === 'text') return input.text.toLowerCase();
    if (input.type === 'mouse') {
      const intent = this.pointer.read(input, { buttons: this.buttons });
      return intent?.type === 'button' ? intent.id : undefined;
    }
    const key = keyOf(input);
    if (key === 'left' || key === 'right' || key === 'tab') this.current = this.current === 'y' ? 'n' : 'y';
    if (key === 'enter') return this.current;
    return isCancel(input) ? 'n' : undefined;
  }
}
