/** Bytes as base-29 digits: three bytes make five symbols, and a tail of one or two makes two or four. */
import { byColor, type Color } from '../../base/color.js';

/** Without `A` and `a` no modem sees `AT`; backquote, `|` and `\` mean too much to a shell. */
export const SYMBOLS: Readonly<Record<Color, string>> = {
  red: '?BCDEFGHIJKLMNOPQRSTUVWXYZ[]^',
  blue: '_bcdefghijklmnopqrstuvwxyz{}~',
};
const BASE = SYMBOLS.red.length;
/** By character code; -1 for no symbol. A table, because repair parses hundreds of guesses for one frame. */
const DIGITS = byColor((color) =>
  Int8Array.from({ length: 128 }, (_, code) => SYMBOLS[color].indexOf(String.fromCharCode(code))),
);

export const GROUP_BYTES = 3;
export const GROUP_SYMBOLS = 5;

export function symbolsFor(byteCount: number): number {
  return Math.ceil((byteCount * GROUP_SYMBOLS) / GROUP_BYTES);
}

export function bytesIn(symbolCount: number): number {
  return Math.floor((symbolCount * GROUP_BYTES) / GROUP_SYMBOLS);
}

export function isValidLength(symbolCount: number): boolean {
  return symbolsFor(bytesIn(symbolCount)) === symbolCount;
}

export function isSafe(body: string, color: Color): boolean {
  return [...body].every((char) => SYMBOLS[color].includes(char));
}

export function makeBase29(bytes: Uint8Array, color: Color): string {
  let body = '';
  for (let at = 0; at < bytes.length; at += GROUP_BYTES) {
    const group = bytes.subarray(at, at + GROUP_BYTES);
    const value = group.reduce((sum, byte) => sum * 256 + byte, 0);
    for (let place = BASE ** (symbolsFor(group.length) - 1); place >= 1; place /= BASE) {
      body += SYMBOLS[color].charAt(Math.floor(value / place) % BASE);
    }
  }
  return body;
}

/** Undefined unless `makeBase29` could have made this body. */
export function parseBase29(body: string, color: Color): Buffer | undefined {
  if (!isValidLength(body.length)) return undefined;
  const length = bytesIn(body.length);
  const digits = DIGITS[color];
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; at += GROUP_BYTES) {
    const size = Math.min(GROUP_BYTES, length - at);
    let value = 0;
    for (let index = symbolsFor(at), end = symbolsFor(at + size); index < end; index++) {
      const digit = digits[body.charCodeAt(index)] ?? -1;
      if (digit < 0) return undefined;
      value = value * BASE + digit;
    }
    if (value >= 1 << (8 * size)) return undefined;
    bytes.writeUIntBE(value, at, size);
  }
  return bytes;
}
