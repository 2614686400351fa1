import { printable } from '../../base/text.js';
import type { Point, Rect, Size } from './geometry.js';
import { glyphsOf, SIMPLE, widthOf } from './glyphs.js';

/** Colours are numbers in the 256-colour palette; a missing one is the terminal's own. */
export interface Style {
  readonly fg?: number | undefined;
  readonly bg?: number | undefined;
  readonly bold?: boolean;
  readonly underline?: boolean;
  readonly inverse?: boolean;
}

export interface Span {
  readonly text: string;
  readonly style: Style;
}

/** Fills the cell that the right half of a wide character covers. */
export const WIDE_TAIL = '';

/** One frame of the screen. All text is drawn through it, and it removes control characters. */
export class Canvas implements Rect {
  readonly x = 0;
  readonly y = 0;
  readonly width: number;
  readonly height: number;
  readonly glyphs: string[];
  readonly styles: Style[];
  /** Where the terminal's own cursor shows, if anywhere. */
  cursor: Point | undefined;

  constructor({ width, height }: Size, background: Style) {
    this.width = width;
    this.height = height;
    this.glyphs = new Array<string>(width * height).fill(' ');
    this.styles = new Array<Style>(width * height).fill(background);
  }

  /** Writes as much as fits, and returns the column after it. */
  text(at: Point & { readonly width?: number }, text: string, style: Style): number {
    const limit = Math.min(this.width, at.x + (at.width ?? this.width));
    let x = at.x;
    const isSimple = SIMPLE.test(text);
    for (const glyph of isSimple ? text : glyphsOf(printable(text))) {
      const width = isSimple ? 1 : Math.min(2, widthOf(glyph));
      if (x + width > limit) break;
      if (width > 0) this.put(x, at.y, glyph, style);
      if (width === 2) this.put(x + 1, at.y, WIDE_TAIL, style);
      x += width;
    }
    return x;
  }

  /** Writes the lines downwards from the top of the area. */
  lines(area: Rect, lines: readonly string[], style: Style): void {
    for (const [index, line] of lines.entries()) this.text({ ...area, y: area.y + index }, line, style);
  }

  spans(row: Rect, spans: readonly Span[]): number {
    let x = row.x;
    for (const { text, style } of spans) {
      x = this.text({ x, y: row.y, width: row.x + row.width - x }, text, style);
    }
    return x;
  }

  fill(rect: Rect, style: Style, glyph = ' '): void {
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      for (let x = rect.x; x < rect.x + rect.width; x++) this.put(x, y, glyph, style);
    }
  }

  restyle(from: Style, to: Style): void {
    for (const [index, style] of this.styles.entries()) if (style === from) this.styles[index] = to;
  }

  private put(x: number, y: number, glyph: string, style: Style): void {
    if (x < 0 || x >= this.width || y < 0 || y >= this.height) return;
    const index = y * this.width + x;
    // Covering one half of a wide character blanks the other.
    if (this.glyphs[index] === WIDE_TAIL && glyph !== WIDE_TAIL) this.glyphs[index - 1] = ' ';
    if (this.glyphs[index + 1] === WIDE_TAIL) this.glyphs[index + 1] = ' ';
    this.glyphs[index] = glyph;
    this.styles[index] = style;
  }
}
