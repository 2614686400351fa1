/** A frame is one line: `#`, the start marker, a body in the sender's alphabet, the end marker, CR. */
import { type Markers, markersOf, type Side } from './markers.js';

/** Each side has 32 characters of its own, so that its echo never mixes with what it receives. */
export const FIRST_CHAR: Readonly<Record<Side, number>> = { red: 63, blue: 95 };
export const ALPHABET_SIZE = 32;

/** A talk window is 79 columns wide, and an IRC client puts a time and a name in front. */
export const MAX_LINE_CHARS = 60;
/** What a line holds besides its body. */
export const FRAMING_CHARS = 4;

export function inAlphabet(code: number, side: Side): boolean {
  const value = code - FIRST_CHAR[side];
  return value >= 0 && value < ALPHABET_SIZE;
}

/** The `#` makes the line a comment, should it land on a shell. */
export function makeFrame(body: string, side: Side, markers: Markers): Uint8Array {
  const { start, end } = markersOf(markers, side);
  return Buffer.from(`#${String.fromCharCode(start)}${body}${String.fromCharCode(end)}\r`, 'latin1');
}
