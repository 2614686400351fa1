import { clamp } from '../../base/numbers.js';
import { ok, type Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import type { Component } from '../component.js';
import { type Input, isCancel, isPress, keyOf } from '../input/event.js';
import { type ButtonArea, Pointer } from '../input/pointer.js';
import type { Canvas } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { centered, contains, inset, type Rect, rowIn, type Size } from '../paint/geometry.js';
import { widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { pagerText, promptText, questionText } from '../text/dialogs.js';
import { chooserText, sharedPreview } from '../text/lists.js';
import type { Reader, TextView } from '../text/view.js';
import type { Tui } from '../tui.js';
import { drawButtons } from './buttons.js';
import { LineEditor } from './line-editor.js';
import { List, type ListRow } from './list.js';
import { drawStatusBar } from './status-bar.js';

/** Each dialog's text width. The widest fill a screen of 80 columns. */
const WIDTHS = { chooser: 74, pager: 72, progress: 64, prompt: 60, question: 46 };
/** The frame and the margin inside it, on both sides together. */
const EDGE_COLUMNS = 4;
const MAX_PROMPT_CHARS = 1000;

export interface ChooserRow extends ListRow {
  /** Shown beside the list while the row is current, or above it if all rows have the same. */
  readonly preview?: readonly string[];
  /** For a form: the chooser stays open under whatever this row opens. */
  readonly staysOpen?: boolean;
  pick(): void;
}

/** Asks for one of several rows. */
export class Chooser implements Component {
  private readonly list: List<ChooserRow>;
  private box: Rect | undefined;

  constructor(
    private readonly title: string,
    private readonly rows: () => readonly ChooserRow[],
    index = 0,
    /** The part of the screen that the choice is about, which must stay in sight. */
    private readonly keepsClear?: () => Rect | undefined,
  ) {
    this.list = new List(index);
  }

  draw(canvas: Canvas, theme: Theme): void {
    const rows = this.rows();
    const room = fitWidth(WIDTHS.chooser, canvas);
    const shared = sharedPreview(rows);
    const intro = shared
      ? [...shared.flatMap((line) => wrapped(line, Math.min(room, WIDTHS.prompt))), '']
      : [];
    // Previews are wrapped to the width that the labels leave.
    const spare = Math.max(1, room - List.widthOf(rows.map(({ label }) => ({ label }))) - 2);
    const previews = shared
      ? []
      : rows.map(({ preview = [] }) => preview.flatMap((line) => wrapped(line, spare)));
    const previewWidth = Math.max(0, ...previews.flat().map((line) => widthOf(line) + 2));
    const height = Math.max(intro.length + List.heightOf(rows), ...previews.map((lines) => lines.length));
    const size = {
      width: Math.min(Math.max(List.widthOf(rows) + previewWidth, ...intro.map(widthOf)), room),
      height: Math.min(height, canvas.height - 4),
    };
    const area = drawDialog(canvas, theme, this.title, size, 'Enter picks, Esc closes', this.keepsClear?.());
    this.box = inset(area, -2, -1);
    const top = clamp(area.height - List.heightOf(rows), 0, intro.length);
    canvas.lines(area, intro.slice(0, top), theme.text);
    const width = area.width - previewWidth;
    this.list.draw(canvas, theme, { x: area.x, y: area.y + top, width, height: area.height - top }, rows);
    const note = this.list.elidedNote;
    if (note) drawStatusBar(canvas, theme, { text: note });

    const beside = { ...area, x: area.x + width + 2, width: previewWidth - 2 };
    canvas.lines(beside, previews[this.list.index]?.slice(0, area.height) ?? [], theme.text);
  }

  handle(input: Input, close: () => void): void {
    if (isCancel(input) || (isPress(input) && this.box && !contains(this.box, input))) {
      close();
    } else if (this.list.handle(input)) {
      const row = this.list.current;
      if (!row?.staysOpen) close();
      row?.pick();
    }
  }

  asText(reader: Reader): TextView {
    return chooserText(reader, this.title, this.rows, this.list);
  }
}

/** Asks for one of the rows, or says why there are none. */
export function chooseOrWarn(tui: Tui, title: string, rows: readonly ChooserRow[], ifNone: string): void {
  if (rows.length > 0) tui.open(new Chooser(title, () => rows));
  else tui.warn(ifNone);
}

export interface PromptOptions {
  readonly title: string;
  readonly hint: string;
  readonly initial?: string;
  /** A password: it is shown as stars. */
  readonly secret?: boolean;
  /** A refusal keeps the prompt open, with its reason and the text as typed. */
  submit(text: string): Result<unknown>;
  cancel?(): void;
}

/** Asks for one line of text. */
export class Prompt implements Component {
  private readonly editor = new LineEditor(MAX_PROMPT_CHARS);
  private error: string | undefined;

  constructor(private readonly options: PromptOptions) {
    this.editor.text = options.initial ?? '';
  }

  draw(canvas: Canvas, theme: Theme): void {
    const width = fitWidth(WIDTHS.prompt, canvas);
    const lines = wrapped(this.error ?? this.options.hint, width);
    const size = { width, height: lines.length + 2 };
    const area = drawDialog(canvas, theme, this.options.title, size, 'Enter accepts, Esc cancels');
    const style = this.error ? theme.warning : theme.text;
    canvas.lines(area, lines.slice(0, area.height - 1), style);
    const field = rowIn(area, -1);
    canvas.fill(field, theme.button);
    this.editor.draw(canvas, field, theme.button, this.options.secret);
  }

  handle(input: Input, close: () => void): void {
    if (keyOf(input) === 'enter') {
      const result = this.options.submit(this.editor.text);
      this.error = result.ok ? undefined : result.reason;
      if (this.error === undefined) close();
      // A masked answer is hard to correct, so start again.
      else if (this.options.secret) this.editor.text = '';
    } else if (isCancel(input)) {
      close();
      this.options.cancel?.();
    } else {
      this.editor.handle(input);
    }
  }

  asText(reader: Reader): TextView {
    return promptText(reader, this.options);
  }
}

/** A prompt that stays open until its text parses. */
export function promptFor<T>(
  options: Omit<PromptOptions, 'submit'>,
  parse: (text: string) => Result<T>,
  then: (value: T) => void,
): Prompt {
  const submit = (text: string): Result<unknown> => {
    const result = parse(text);
    return result.ok ? ok(then(result.value)) : { ...result, reason: capitalized(result.reason) };
  };
  return new Prompt({ ...options, submit });
}

const BUTTONS = [
  { id: 'y', label: 'Yes' },
  { id: 'n', label: 'No' },
];

/** Yes or no, with No as the default, because every question guards something hard to undo. */
export class Question implements Component {
  private readonly pointer = new Pointer();
  private buttons: readonly ButtonArea[] = [];
  private current = 'n';

  constructor(
    private readonly text: string,
    private readonly onYes: () => void,
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const width = fitWidth(WIDTHS.question, canvas);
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

  asText(reader: Reader): TextView {
    return questionText(reader, this.text, this.onYes);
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

const HEADING = '# ';

/** Text to read. A paragraph that starts with "# " is a heading. */
export class Pager implements Component {
  private top = 0;
  private rows = 1;

  constructor(
    private readonly title: string,
    private readonly paragraphs: readonly string[],
  ) {}

  draw(canvas: Canvas, theme: Theme): void {
    const lines = this.paragraphs.flatMap((paragraph) => wrapped(paragraph, fitWidth(WIDTHS.pager, canvas)));
    this.rows = clamp(canvas.height - 4, 1, lines.length);
    this.top = clamp(this.top, 0, lines.length - this.rows);
    const more = this.top + this.rows < lines.length;
    const size = { width: Math.max(...lines.map(widthOf)), height: this.rows };
    const keys = more ? 'Down for more, Esc closes' : 'Esc closes';
    const area = drawDialog(canvas, theme, this.title, size, keys);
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
      home: -Infinity,
      end: Infinity,
    };
    this.top += input.type === 'wheel' ? input.rows : (steps[key] ?? 0);
    if (isDismissal(input)) close();
  }

  asText(reader: Reader): TextView {
    const paragraphs = this.paragraphs.map((text) =>
      text.startsWith(HEADING) ? text.slice(HEADING.length) : text,
    );
    return pagerText(reader, this.title, paragraphs);
  }
}

/** A long job, with its results so far. The first Esc stops it, and the second closes this. */
export class Progress implements Component {
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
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
    this.controller.abort();
  }

  draw(canvas: Canvas, theme: Theme): void {
    const width = fitWidth(WIDTHS.progress, canvas);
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
    if (!isDismissal(input)) return;
    if (this.signal.aborted) close();
    else this.stop();
  }

  asText({ close }: Reader): TextView {
    const page = () => (this.signal.aborted ? [...this.report] : [this.title]);
    return {
      page,
      edition: () => page().join(),
      prompt: () => `Enter ${this.signal.aborted ? 'closes' : 'stops'}`,
      enter: () => (this.signal.aborted ? close() : this.stop()),
    };
  }
}

function isDismissal(input: Input): boolean {
  return isCancel(input) || isPress(input) || keyOf(input) === 'enter';
}

/** The wanted text width, or less on a narrow screen. */
function fitWidth(wanted: number, screen: Size): number {
  return clamp(screen.width - EDGE_COLUMNS, 1, wanted);
}

/** Draws a box around content of this size, and returns the area inside. It is centred, or else beside `clear`. */
function drawDialog(
  canvas: Canvas,
  theme: Theme,
  title: string,
  content: Size,
  keys: string,
  clear?: Rect,
): Rect {
  const width = Math.max(content.width, title.length + 2, keys.length + 2) + EDGE_COLUMNS;
  const middle = centered({ width, height: content.height + 2 }, canvas);
  const rightmost = canvas.width - middle.width;
  const box = clear ? { ...middle, x: clear.x + clear.width <= rightmost ? rightmost : 0 } : middle;
  drawFrame(canvas, theme, box, title);
  const { y } = rowIn(box, -1);
  const x = box.x + box.width - keys.length - EDGE_COLUMNS;
  if (x > box.x) canvas.text({ x, y }, ` ${keys} `, theme.dim);
  return inset(box, 2, 1);
}
