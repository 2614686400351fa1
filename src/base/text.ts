import { isUtf8 } from 'node:buffer';
import { COLOR_NAMES } from './color.js';

/** By a file's first two bytes. */
const UTF_16: Readonly<Record<string, string>> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
const QUOTED_CHARS = 40;

/**
 * A file's bytes as text with `\n` line ends. What is not Unicode is Windows-1252, which covers Latin-1.
 * The libraries that detect encodings either misread UTF-8 with few accents, or slow every start by half.
 */
export function decodeText(bytes: Uint8Array): string {
  // Streaming drops a last character that a crash cut in half. Without it, Node 20 also loses Windows's quotes.
  const decodeAs = (name: string) =>
    new TextDecoder(name, { ignoreBOM: true }).decode(bytes, { stream: true });
  const unicode = decodeAs(UTF_16[bytes.subarray(0, 2).join()] ?? 'utf-8');
  // The first character beyond ASCII decides, so that damage further on spoils only itself.
  const text =
    isUtf8(bytes) || unicode.match(/\P{ASCII}/u)?.[0] !== '\uFFFD' ? unicode : decodeAs('windows-1252');
  // The look-behind keeps a long run of CRs from being searched again from each of them.
  return text.replace(/^\uFEFF+/, '').replace(/(?<!\r)\r+\n|\r/g, '\n');
}

/** Text from outside, made safe to show: nothing is left that can steer a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, '');
}

/** A bad value as an error message shows it: safe, short and in quotes. */
export function quoted(text: string): string {
  const chars = [...printable(text)];
  return `"${chars.slice(0, QUOTED_CHARS).join('')}${chars.length > QUOTED_CHARS ? '...' : ''}"`;
}

/** "1 Bomb", "2 Bombs", "2 Spies". */
export function counted(count: number, noun: string): string {
  if (count === 1 || noun.endsWith('s')) return `${count} ${noun}`;
  return `${count} ${noun.replace(/([^aeiou])y$/, '$1ie')}s`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction = 'and'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The value that a person means by `text`, whatever its case and hyphens: "UTF-8" is `utf8`. */
export function choiceAmong<T extends string | number>(values: readonly T[], text: string): T | undefined {
  const keyOf = (value: string | number) => `${value}`.toLowerCase().replace(/(?<=[a-z])[-_ ]/g, '');
  return values.find((value) => keyOf(value) === keyOf(text));
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A table as lines of text. */
export function inColumns(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widthOf = (column: number): number =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = cells[0]?.map((_, column) => widthOf(column)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** "9:05", or "1:09:05". */
export function describeDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, '0')).join(':');
}

/** A sentence as part of a longer one. */
export function asClause(sentence: string): string {
  const clause = sentence.replace(/\.$/, '');
  const named = Object.values(COLOR_NAMES).some((name) => clause.startsWith(name));
  return named ? clause : clause.charAt(0).toLowerCase() + clause.slice(1);
}
