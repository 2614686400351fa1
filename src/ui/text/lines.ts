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

/** Narrows the gaps between the columns of a table to one space, if it is too wide. */
export function squeezed(table: readonly string[]): readonly string[] {
  if (table.every((line) => line.length <= COLUMNS)) return table;
  const isGap = (column: number): boolean => table.every((line) => line.charAt(column).trim() === '');
  return table.map((line) => line.replace(/ /g, (space, at) => (isGap(at) && isGap(at + 1) ? '' : space)));
}
