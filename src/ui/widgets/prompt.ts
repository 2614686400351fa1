import type { Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import { type Input, keyOf } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { drawDialog, roomFor } from './dialog.js';
import { LineEditor } from './line-editor.js';
import { isCancel, type Overlay } from './overlay.js';

const WIDTH = 60;
const MAX_CHARS = 1000;

export interface PromptOptions {
  readonly title: string;
  readonly hint: string;
  readonly initial?: string;
  /** A password: it is shown as stars. */
  readonly secret?: boolean;
  /** Returns what is wrong with the answer, which keeps the prompt open with the text as typed. */
  submit(text: string): string | undefined;
}

/** Asks for one line of text. */
export class Prompt implements Overlay {
  private readonly editor = new LineEditor(MAX_CHARS);
  private complaint: string | undefined;

  constructor(private readonly options: PromptOptions) {
    this.editor.text = options.initial ?? '';
  }

  draw(canvas: Canvas, theme: Theme): void {
    const width = roomFor(WIDTH, canvas);
    const lines = wrapped(this.complaint ?? this.options.hint, width);
    const size = { width, height: lines.length + 2 };
    const area = drawDialog(canvas, theme, this.options.title, size, 'Enter accepts, Esc cancels');
    const style = this.complaint ? theme.warning : theme.text;
    canvas.lines(area, lines.slice(0, area.height - 1), style);
    const field = rowIn(area, -1);
    canvas.fill(field, theme.button);
    this.editor.draw(canvas, field, theme.button, this.options.secret);
  }

  handle(input: Input, close: () => void): void {
    if (keyOf(input) === 'enter') {
      this.complaint = this.options.submit(this.editor.text);
      if (this.complaint === undefined) close();
      // What cannot be seen cannot be corrected.
      else if (this.options.secret) this.editor.text = '';
    } else if (isCancel(input)) {
      close();
    } else {
      this.editor.handle(input);
    }
  }
}

/** A prompt that stays open until its text parses. */
export function promptFor<T>(
  options: Omit<PromptOptions, 'submit'>,
  parse: (text: string) => Result<T>,
  then: (value: T) => void,
): Prompt {
  const submit = (text: string): string | undefined => {
    const result = parse(text);
    return result.ok ? void then(result.value) : capitalized(result.reason);
  };
  return new Prompt({ ...options, submit });
}
