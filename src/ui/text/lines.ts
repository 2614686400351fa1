/** Fitting text to a teletype. */
import { printable } from '../../base/text.js';
import { wrapped } from '../paint/glyphs.js';

/** One short of 40, because many terminals go to the next line by themselves after their last column. */
export const COLUMNS = 39;

/** Letters lose their accents, and any other character outside ASCII becomes a question mark. */
export function ascii(text: string): string {
  return printable(text)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/gu, '?');
}

/** Lines after the first are indented, so that no part of someone's chat can pass for a line of the game's. */
export function fitted(paragraph: string): string[] {
  const text = ascii(paragraph).trimEnd();
  if (text.length <= COLUMNS) return [text];
  const [number = ''] = /^[ \d]\d /.exec(text) ?? [];
  const indent = ' '.repeat(number.length || 1);
  const lines = wrapped(text.slice(number.length).replace(/(?<=\S) +/g, ' '), COLUMNS - indent.length);
  return lines.map((line, index) => (index > 0 ? indent : number) + line);
}

/** A table that is too wide is printed in parts, each with the first column. Any other text is left as it is. */
export function inParts(table: readonly string[]): readonly string[] {
  const [header = ''] = table;
  const width = Math.max(...table.map((line) => line.length));
  if (width <= COLUMNS || table.length < 2 || !table.every((line) => line.includes('  '))) return table;
  const isGap = (x: number): boolean => table.every((line) => !line.charAt(x).trim());
  // What stands under the blank start of the header is one column, whatever gaps it has.
  const starts = [...Array(width).keys()].filter(
    (x) => x === 0 || (isGap(x - 1) && !isGap(x) && header.slice(0, x + 1).trim()),
  );
  const [first = [], ...columns] = starts.map((start, index) => {
    const cells = table.map((line) => line.slice(start, starts[index + 1]).trimEnd());
    return cells.map((cell) => cell.padEnd(Math.max(...cells.map(({ length }) => length))));
  });
  const parts = [first];
  for (const column of columns) {
    const joined = (part: string[]): string[] => part.map((line, y) => `${line} ${column[y]}`);
    const longer = joined(parts.at(-1) ?? first);
    if (longer.every((line) => line.length <= COLUMNS)) parts.splice(-1, 1, longer);
    else parts.push(joined(first));
  }
  return parts.flat();
}
