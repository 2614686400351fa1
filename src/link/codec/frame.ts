/** A frame is one line: `#`, the start marker, a body in the sender's alphabet, the end marker, CR. */
import type { Color } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';

/** Line 8 of the prefs: Red's start, Blue's start, Red's end and Blue's end. */
export type Markers = string;

export const DEFAULT_MARKERS: Markers = "$%&'";

/** Printable ASCII below the two data alphabets, which fill 63-126. */
const MARKER = /^[!->]$/;

export function parseMarkers(text: string): Result<Markers> {
  const chars = [...text.trim()];
  if (chars.length !== DEFAULT_MARKERS.length) {
    return malformed(`the markers must be four characters, not ${quoted(text)}`);
  }
  const unfit = chars.find((char) => !MARKER.test(char));
  if (unfit !== undefined) {
    return malformed(`${quoted(unfit)} cannot be a marker: use digits or any of !"#$%&'()*+,-./:;<=>`);
  }
  if (new Set(chars).size < chars.length) {
    return malformed(`the four markers must all differ, unlike ${quoted(text)}`);
  }
  return ok(chars.join(''));
}

/** The character codes that enclose a side's packets. */
export function markersOf(markers: Markers, color: Color): { start: number; end: number } {
  const index = color === 'red' ? 0 : 1;
  return { start: markers.charCodeAt(index), end: markers.charCodeAt(index + 2) };
}

/** What begins and ends every frame. The `#` makes the line a comment, should it land on a shell. */
export const FRAME_DELIMITERS = { first: '#', last: '\r' } as const;

/** Each side has 32 characters of its own, so that its echo never mixes with what it receives. */
export const FIRST_CHAR: Readonly<Record<Color, number>> = { red: 63, blue: 95 };
export const ALPHABET_SIZE = 32;

/** A talk window is 79 columns wide, and an IRC client puts a time and a name in front. */
export const MAX_LINE_CHARS = 60;
/** What a line holds besides its body. */
export const FRAMING_CHARS = 4;

export function makeFrame(body: string, color: Color, markers: Markers): Uint8Array {
  const { start, end } = markersOf(markers, color);
  const { first, last } = FRAME_DELIMITERS;
  return Buffer.from(first + String.fromCharCode(start) + body + String.fromCharCode(end) + last, 'latin1');
}

/** The frame that ends this text, whatever its markers. Judged by its shape alone, with no checksum. */
export function trailingFrame(text: string): string | undefined {
  return /#[!->][?-~]{8,}[!->]\r$/.exec(text)?.[0];
}

/** The end of this text, if more of it could make that a frame. */
export function unfinishedFrame(text: string): string | undefined {
  return /#(?:[!->](?:[?-~]{8,}[!->]|[?-~]*))?$/.exec(text.slice(-2 * MAX_LINE_CHARS))?.[0];
}
