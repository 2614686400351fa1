/** A frame is one line: `#`, the start marker, a body in the sender's alphabet, the end marker, CR. */

import type { Color } from '../base/color.js';
import { type Markers, markersOf } from './markers.js';

/** Each side has 32 characters of its own, so that its echo never mixes with what it receives. */
export const FIRST_CHAR: Readonly<Record<Color, number>> = { red: 63, blue: 95 };
export const ALPHABET_SIZE = 32;

/** A talk window is 79 columns wide, and an IRC client puts a time and a name in front. */
export const MAX_LINE_CHARS = 60;
/** What a line holds besides its body. */
export const FRAMING_CHARS = 4;

export function inAlphabet(code: number, color: Color): boolean {
  const value = code - FIRST_CHAR[color];
  return value >= 0 && value < ALPHABET_SIZE;
}

/** The `#` makes the line a comment, should it land on a shell. */
export function makeFrame(body: string, color: Color, markers: Markers): Uint8Array {
  const { start, end } = markersOf(markers, color);
  return Buffer.from(`#${String.fromCharCode(start)}${body}${String.fromCharCode(end)}\r`, 'latin1');
}
