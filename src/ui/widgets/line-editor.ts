import { clamp } from '../../base/numbers.js';
import { printable } from '../../base/text.js';
import type { Input } from '../input/event.js';
import type { Canvas, Style } from '../paint/canvas.js';
import type { Rect } from '../paint/geometry.js';
import { glyphsOf, widthOf } from '../paint/glyphs.js';

/** One line of text being typed, with the usual Emacs keys. */
export class LineEditor {
  /** The last thing typed or pasted did not all fit. */
  overflowed = false;
  private glyphs: string[] = [];
  private caret = 0;

  /** `limit` counts code points. */
  constructor(readonly limit: number) {}

  get text(): string {
    return this.glyphs.join('');
  }

  set text(text: string) {
    this.glyphs = [];
    this.caret = 0;
    this.insert(text);
  }

  /** Returns false for input that an editor does not use. */
  handle(input: Input): boolean {
    if (input.type === 'text') this.insert(input.text);
    // Line breaks become spaces, so that a paste never sends anything by itself.
    else if (input.type === 'paste') this.insert(input.text.replace(/[\r\n]+$/, ''));
    else return input.type === 'key' && this.handleKey(input.name);
    return true;
  }

  /** Scrolls sideways to keep the caret in view. */
  draw(canvas: Canvas, row: Rect, style: Style, masked = false): void {
    const glyphs = masked ? this.glyphs.map(() => '*') : this.glyphs;
    let first = this.caret;
    let before = 0;
    while (first > 0 && before + widthOf(glyphs[first - 1] ?? '') < row.width)
      before += widthOf(glyphs[--first] ?? '');
    canvas.text(row, glyphs.slice(first).join(''), style);
    canvas.cursor = { x: row.x + before, y: row.y };
  }

  private insert(text: string): void {
    const offered = [...printable(text)];
    const room = this.limit - [...this.text].length;
    this.overflowed = offered.length > room;
    // Split again, so that a combining accent joins the letter before it.
    const head = glyphsOf(this.glyphs.slice(0, this.caret).join('') + offered.slice(0, room).join(''));
    this.glyphs = [...head, ...this.glyphs.slice(this.caret)];
    this.caret = head.length;
  }

  private handleKey(key: string): boolean {
    const { caret } = this;
    const end = this.glyphs.length;
    const word = Math.max(0, this.glyphs.lastIndexOf(' ', Math.max(0, caret - 2)) + 1);
    const moves: Record<string, number> = {
      ...{ left: caret - 1, right: caret + 1 },
      ...{ home: 0, 'ctrl-a': 0, end, 'ctrl-e': end },
    };
    const deletions: Record<string, number> = {
      ...{ backspace: caret - 1, delete: caret + 1 },
      ...{ 'ctrl-u': 0, 'ctrl-k': end, 'ctrl-w': word },
    };
    const target = moves[key] ?? deletions[key];
    if (target === undefined) return false;
    this.caret = clamp(target, 0, end);
    this.overflowed = false;
    if (key in deletions) {
      const length = Math.abs(this.caret - caret);
      this.caret = Math.min(this.caret, caret);
      this.glyphs.splice(this.caret, length);
    }
    return true;
  }
}
