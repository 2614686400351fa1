import { loadNow } from '../../base/load.js';

/** Latin letters, arrows, boxes and blocks: all printable and one cell each, so they need no segmenter. */
export const SIMPLE = /^[\x20-\x7e\xa0-\xac\xae-\xff•…←-↓─-▟]*$/;

let segmenter: Intl.Segmenter | undefined;
let stringWidth: ((text: string) => number) | undefined;

/** Splits text into grapheme clusters: what a reader sees as single characters. */
export function glyphsOf(text: string): string[] {
  if (SIMPLE.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function widthOf(text: string): number {
  if (SIMPLE.test(text)) return text.length;
  stringWidth ??= loadNow<typeof import('string-width')>('string-width').default;
  return stringWidth(text);
}

/** The longest start of the text that fits. */
export function clipped(text: string, width: number): string {
  let kept = '';
  let used = 0;
  for (const glyph of glyphsOf(text)) {
    used += widthOf(glyph);
    if (used > width) break;
    kept += glyph;
  }
  return kept;
}

/** The text if it fits, or else its start and the `more` sign. */
export function elided(text: string, width: number, more: string): string {
  return widthOf(text) > width ? clipped(text, width - more.length) + more : text;
}

export function padCenter(text: string, width: number): string {
  const spare = Math.max(0, width - widthOf(text));
  return ' '.repeat(spare >> 1) + text + ' '.repeat(spare - (spare >> 1));
}

/** Breaks at spaces, and inside a word only when it is wider than a line. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text;
  while (widthOf(rest) > width) {
    const fitting = clipped(rest, width) || (glyphsOf(rest)[0] ?? '');
    const space = rest.lastIndexOf(' ', fitting.length);
    const end = space > 0 ? space : fitting.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return rest || lines.length === 0 ? [...lines, rest] : lines;
}
