/** Finds both sides' frames in whatever a line delivers. Its memory is fixed. */

import { byColor, type Color } from '../../base/color.js';
import { inAlphabet, type Markers, markersOf } from './frame.js';
import { EscapeParser, ShadowScreen } from './terminal.js';

/** One line, and the ways to read its body. Only a CRC can tell which is right. */
export interface ScannedFrame {
  readonly color: Color;
  readonly bodies: readonly string[];
}

/** The longest body that the Amiga sends, its sanity check, has 176 characters. */
const MAX_BODY_CHARS = 256;

export class Scanner {
  private readonly parser: EscapeParser;
  private readonly frames: ScannedFrame[] = [];

  constructor(markers: Markers) {
    const screen = new ShadowScreen();
    const { red, blue } = byColor((color) => new Reader(color, markers, screen, this.frames));
    this.parser = new EscapeParser(screen, (code) => {
      red.read(code);
      blue.read(code);
    });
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
  private readonly body = Buffer.alloc(MAX_BODY_CHARS);
  private length = 0;
  private open = false;

  constructor(
    private readonly color: Color,
    markers: Markers,
    private readonly screen: ShadowScreen,
    private readonly found: ScannedFrame[],
  ) {
    ({ start: this.start, end: this.end } = markersOf(markers, color));
  }

  read(code: number): void {
    if (code === this.start) {
      this.open = true;
      this.length = 0;
    } else if (code === this.end) {
      this.finish();
    } else if (this.open && inAlphabet(code, this.color)) {
      if (this.length < MAX_BODY_CHARS) this.body[this.length++] = code;
      else this.open = false;
    }
  }

  private finish(): void {
    const streamed = this.open ? this.body.toString('latin1', 0, this.length) : '';
    const shown = this.readBack();
    const bodies = (shown === streamed ? [streamed] : [streamed, shown]).filter((body) => body !== '');
    this.open = false;
    if (bodies.length > 0) this.found.push({ color: this.color, bodies });
  }

  private readBack(): string {
    let distance = 1;
    while (inAlphabet(this.screen.leftOfCursor(distance), this.color)) distance++;
    if (this.screen.leftOfCursor(distance) !== this.start) return '';
    let body = '';
    while (--distance > 0) body += String.fromCharCode(this.screen.leftOfCursor(distance));
    return body;
  }
}
