/** As much terminal emulation as it takes to find frames in a chat program's output. */

import { clamp } from '../../base/numbers.js';

const BEL = 0x07;
const BS = 0x08;
const TAB = 0x09;
const LF = 0x0a;
export const CR = 0x0d;
export const ESC = 0x1b;
const SPACE = 0x20;
const ZERO = 0x30;
const NINE = 0x39;
const SEMICOLON = 0x3b;
const FIRST_FINAL = 0x40;
const DEL = 0x7f;

/** Wider than any screen that matters, and small enough that garbage cannot make much work. */
const MAX_NUMBER = 255;
/** No frame that a chat program carries has a longer run of one character. */
const MAX_REPEAT = 80;

/** Splits terminal output into text and commands. The letters that end a command lie in both alphabets. */
export class EscapeParser {
  private state: 'text' | 'escape' | 'charset' | 'command' | 'title' = 'text';
  private first = 0;
  private second = 0;
  private separators = 0;
  private lastPrinted = SPACE;

  /** `onPrint` gets each character of text just before the screen does, and `onControl` each control character. */
  constructor(
    private readonly screen: ShadowScreen,
    private readonly onPrint: (code: number) => void,
    private readonly onControl: (code: number) => void,
  ) {}

  /** Drops the eighth bit, which a line with parity may set. */
  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at++) {
      const code = (bytes[at] ?? 0) & 0x7f;
      if (code < SPACE) this.control(code);
      else if (code !== DEL) this.character(code);
    }
  }

  private control(code: number): void {
    if (code === ESC) this.state = 'escape';
    // Noise can forge an ESC, so no sequence outlives its line.
    else if (code === CR || code === LF || code === BEL) this.state = 'text';
    this.onControl(code);
    this.screen.control(code);
  }

  private character(code: number): void {
    if (this.state === 'text') this.print(code);
    else if (this.state === 'command') this.inCommand(code);
    else if (this.state === 'escape') this.afterEscape(String.fromCharCode(code));
    else if (this.state === 'charset') this.state = 'text';
  }

  private print(code: number): void {
    this.lastPrinted = code;
    this.onPrint(code);
    this.screen.print(code);
  }

  private afterEscape(char: string): void {
    if (char === '[') {
      this.state = 'command';
      this.first = this.second = this.separators = 0;
    } else if (char === ']') {
      this.state = 'title';
    } else if ('()*+'.includes(char)) {
      this.state = 'charset';
    } else {
      this.state = 'text';
      this.screen.escape(char);
    }
  }

  private inCommand(code: number): void {
    if (code >= FIRST_FINAL) {
      this.state = 'text';
      const final = String.fromCharCode(code);
      if (final !== 'b') this.screen.command(final, this.first, this.second);
      else for (let n = Math.min(this.first || 1, MAX_REPEAT); n > 0; n--) this.print(this.lastPrinted);
    } else if (code === SEMICOLON) {
      this.separators++;
    } else if (code >= ZERO && code <= NINE) {
      if (this.separators === 0) this.first = Math.min(this.first * 10 + code - ZERO, MAX_NUMBER);
      if (this.separators === 1) this.second = Math.min(this.second * 10 + code - ZERO, MAX_NUMBER);
    }
  }
}

/** The real size is unknown. A program that scrolls says where, so a screen that is too large does no harm. */
const ROWS = 128;
const COLUMNS = 128;
const TAB_COLUMNS = 8;

/**
 * Just enough of a terminal to know what stands left of the cursor. Curses draws a line out of
 * order, in pieces and partly twice, so only the screen shows it as it was typed.
 */
export class ShadowScreen {
  private readonly cells = new Uint8Array(ROWS * COLUMNS);
  private row = 0;
  private column = 0;
  private saved = { row: 0, column: 0 };
  /** The rows that scroll. */
  private top = 0;
  private bottom = ROWS - 1;

  /** The character so many cells left of the cursor; 0 for a blank, or beyond the margin. */
  leftOfCursor(distance: number): number {
    return distance > this.column ? 0 : (this.cells[this.row * COLUMNS + this.column - distance] ?? 0);
  }

  print(code: number): void {
    this.cells[this.row * COLUMNS + this.column] = code;
    this.column = (this.column + 1) % COLUMNS;
  }

  control(code: number): void {
    if (code === CR) this.column = 0;
    else if (code === LF) this.down();
    else if (code === BS) this.moveTo(this.row, this.column - 1);
    else if (code === TAB) this.moveTo(this.row, this.column + TAB_COLUMNS - (this.column % TAB_COLUMNS));
  }

  /** `ESC final` */
  escape(final: string): void {
    if (final === '7') this.saved = { row: this.row, column: this.column };
    else if (final === '8') this.moveTo(this.saved.row, this.saved.column);
    else if (final === 'D') this.down();
    else if (final === 'M') this.up();
  }

  /** `ESC [ first ; second final`. A missing number is 0. */
  command(final: string, first: number, second: number): void {
    const count = first || 1;
    const { row, column } = this;
    if (final === 'H' || final === 'f') this.moveTo(count - 1, second - 1);
    else if (final === 'A') this.moveTo(row - count, column);
    else if (final === 'B') this.moveTo(row + count, column);
    else if (final === 'C') this.moveTo(row, column + count);
    else if (final === 'D') this.moveTo(row, column - count);
    else if (final === 'G') this.moveTo(row, count - 1);
    else if (final === 'd') this.moveTo(count - 1, column);
    else if (final === 'K') this.erase(first, row * COLUMNS, (row + 1) * COLUMNS);
    else if (final === 'J') this.erase(first, 0, this.cells.length);
    else if (final === 'L') this.scroll(row, -count);
    else if (final === 'M') this.scroll(row, count);
    else if (final === 'S') this.scroll(this.top, count);
    else if (final === 'T') this.scroll(this.top, -count);
    else if (final === 'r') this.setRegion(count - 1, Math.min(second || ROWS, ROWS) - 1);
  }

  private moveTo(row: number, column: number): void {
    this.row = clamp(row, 0, ROWS - 1);
    this.column = clamp(column, 0, COLUMNS - 1);
  }

  private down(): void {
    if (this.row === ROWS - 1) {
      // Only plain text gets this far down. Clearing the screen serves it as well as scrolling, and is cheaper.
      this.cells.fill(0);
      this.row = 0;
    } else if (this.row === this.bottom) this.scroll(this.top, 1);
    else this.row++;
  }

  private up(): void {
    if (this.row === this.top) this.scroll(this.top, -1);
    else this.moveTo(this.row - 1, this.column);
  }

  private setRegion(top: number, bottom: number): void {
    if (top >= bottom) return;
    this.top = top;
    this.bottom = bottom;
    this.moveTo(0, 0);
  }

  /** Mode 0 erases from the cursor on, 1 up to the cursor, and 2 the whole range. */
  private erase(mode: number, start: number, end: number): void {
    const cursor = this.row * COLUMNS + this.column;
    this.cells.fill(0, mode === 0 ? cursor : start, mode === 1 ? cursor + 1 : end);
  }

  /** Moves the rows from `from` to the region's bottom up, or down if `rows` is negative. */
  private scroll(from: number, rows: number): void {
    if (from < this.top || from > this.bottom) return;
    const start = from * COLUMNS;
    const end = (this.bottom + 1) * COLUMNS;
    const shift = Math.min(Math.abs(rows) * COLUMNS, end - start);
    if (rows > 0) this.cells.copyWithin(start, start + shift, end).fill(0, end - shift, end);
    else this.cells.copyWithin(start + shift, start, end - shift).fill(0, start, start + shift);
  }
}
