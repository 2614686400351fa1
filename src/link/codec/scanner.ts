/** Finds both sides' frames in whatever a line delivers. Its memory is fixed. */

import { byColor, type Color } from '../../base/color.js';
import { ALPHABET_SIZE, FIRST_CHAR, MAX_LINE_CHARS, type Markers, markersOf } from './frame.js';
import { CR, ESC, EscapeParser, ShadowScreen } from './terminal.js';

/** One line, and the ways to read its body. Only a CRC can tell which is right. */
export interface ScannedFrame {
  readonly color: Color;
  /** None if a marker is missing. It may then be a damaged frame, or any other text. */
  readonly bodies: readonly string[];
  /** Every character that came in place of the body, for repair. Empty if they are not like a packet's. */
  readonly text: string;
}

/** The longest body that the Amiga sends, its sanity check, has 176 characters. */
const MAX_BODY_CHARS = 256;
/** The shortest packet's body, less one character. */
const MIN_TEXT_CHARS = 9;
/** With more characters from outside the alphabet, a text is beyond repair, and most likely no frame. */
export const MAX_STRAYS = 4;

export class Scanner {
  private readonly parser: EscapeParser;
  private readonly frames: ScannedFrame[] = [];

  constructor(markers: Markers) {
    const screen = new ShadowScreen();
    const { red, blue } = byColor((color) => new Reader(color, markers, screen, this.frames));
    const onPrint = (code: number) => {
      red.read(code);
      blue.read(code);
    };
    const onControl = (code: number) => {
      red.control(code);
      blue.control(code);
    };
    this.parser = new EscapeParser(screen, onPrint, onControl);
  }

  /** The frames that these bytes complete. */
  scan(bytes: Uint8Array): ScannedFrame[] {
    this.parser.write(bytes);
    return this.frames.splice(0);
  }
}

/** Reads one side's frames in two ways: in order of arrival, and backwards from the end marker on screen. */
class Reader {
  private readonly start: number;
  private readonly end: number;
  private readonly firstChar: number;
  private readonly body = Buffer.alloc(MAX_BODY_CHARS);
  private length = 0;
  private open = false;
  /** What has come since the last marker or CR. */
  private readonly text = Buffer.alloc(MAX_LINE_CHARS);
  private textLength = 0;
  private strays = 0;
  /** No escape sequence or CR has come since the start marker. */
  private unbroken = false;

  constructor(
    private readonly color: Color,
    markers: Markers,
    private readonly screen: ShadowScreen,
    private readonly found: ScannedFrame[],
  ) {
    ({ start: this.start, end: this.end } = markersOf(markers, color));
    this.firstChar = FIRST_CHAR[color];
  }

  read(code: number): void {
    if (code === this.start) {
      this.open = this.unbroken = true;
      this.length = this.textLength = this.strays = 0;
    } else if (code === this.end) {
      this.finish();
    } else if (this.inAlphabet(code)) {
      this.keep(code);
      if (this.length === MAX_BODY_CHARS) this.open = false;
      if (this.open) this.body[this.length++] = code;
    } else if (this.strays++ < MAX_STRAYS) {
      this.keep(code);
    }
  }

  /** A frame that is open at the end of its line has lost its end marker, unless curses is drawing it in pieces. */
  control(code: number): void {
    if (code !== CR) this.read(code);
    else if (this.open && this.unbroken && this.hasText) this.report([], '');
    else this.textLength = this.strays = 0;
    if (code === CR || code === ESC) this.unbroken = false;
  }

  private get hasText(): boolean {
    return this.strays <= MAX_STRAYS && this.textLength >= MIN_TEXT_CHARS && this.textLength < MAX_LINE_CHARS;
  }

  private inAlphabet(code: number): boolean {
    return code >= this.firstChar && code < this.firstChar + ALPHABET_SIZE;
  }

  private keep(code: number): void {
    if (this.textLength < MAX_LINE_CHARS) this.text[this.textLength++] = code;
  }

  private finish(): void {
    const streamed = this.open ? this.body.toString('latin1', 0, this.length) : '';
    const shown = this.readBack();
    const bodies = (shown === streamed ? [streamed] : [streamed, shown]).filter((body) => body !== '');
    this.open = false;
    this.report(bodies, streamed);
  }

  private report(bodies: string[], streamed: string): void {
    const { hasText, textLength, strays } = this;
    this.textLength = this.strays = 0;
    if (!hasText && bodies.length === 0) return;
    // Most frames hold nothing but their body, which saves making a second string.
    const isBody = hasText && strays === 0 && textLength === streamed.length;
    const text = isBody ? streamed : this.text.toString('latin1', 0, hasText ? textLength : 0);
    this.found.push({ color: this.color, bodies, text });
  }

  private readBack(): string {
    let distance = 1;
    while (this.inAlphabet(this.screen.leftOfCursor(distance))) distance++;
    if (this.screen.leftOfCursor(distance) !== this.start) return '';
    let body = '';
    while (--distance > 0) body += String.fromCharCode(this.screen.leftOfCursor(distance));
    return body;
  }
}
