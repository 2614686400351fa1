import { writeSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import type blessed from 'blessed';
import { loadNow } from '../../base/load.js';
import { type Canvas, type Style, WIDE_TAIL } from './canvas.js';
import type { Size } from './geometry.js';
import { tuneTerminfo } from './terminfo.js';
import type { Abilities } from './theme.js';

/** Mouse buttons, drags and hovering, reported in SGR form; and bracketed paste. */
const MODES = [1002, 1003, 1006, 2004];

/** Off, so that an emoji which this terminal draws wider than most cannot push text onto the next row. */
const WRAP_MODE = 7;
/** Asks the terminal to show a frame only once all of it has arrived. One that cannot ignores this. */
const WHOLE_FRAME_MODE = '?2026';

/** How blessed writes "the terminal's own colour". */
const DEFAULT_COLOR = 0x1ff;

const NEVER_SHOWN = '\0';

type Cell = [attribute: number, glyph: string];

/** The parts of blessed that its published types leave out. */
interface Internals {
  readonly lines: (Cell[] & { dirty: boolean })[];
  /** What it believes to be on the screen. */
  readonly olines: Cell[][];
  readonly tput: { brokenACS: boolean };
}

/** The user's terminal. blessed knows its control sequences, and sends only the cells that changed. */
export class Display {
  private readonly screen: blessed.Widgets.Screen & Internals;
  private cursorShown = false;

  constructor(
    private readonly abilities: Abilities,
    onResize: () => void,
  ) {
    tuneTerminfo(abilities.xterm);
    this.screen = loadNow<typeof blessed.screen>('blessed/lib/widgets/screen.js')({
      // Its input parser loses events, so it gets a silent stream: see input/decoder.ts.
      input: new PassThrough(),
      terminal: abilities.xterm ? 'xterm-256color' : process.env.TERM,
      // Compiling the extended capabilities takes time, and none of them is used.
      extended: false,
      forceUnicode: abilities.unicode,
    }) as Display['screen'];
    this.screen.tput.brokenACS = true;
    this.screen.on('resize', onResize);
    this.setModes(true);
  }

  get size(): Size {
    return { width: this.screen.cols, height: this.screen.rows };
  }

  paint(canvas: Canvas): void {
    const { lines, olines, program } = this.screen;
    lines.forEach((line, y) => {
      let changed = false;
      line.forEach((cell, x) => {
        const index = y * canvas.width + x;
        const attribute = this.attributeOf(canvas.styles[index] ?? {});
        const glyph = this.showable(canvas.glyphs[index] ?? ' ');
        // blessed would step over a tail that is as it was, though writing its head has done that already.
        const shown = changed && glyph === WIDE_TAIL && olines[y]?.[x];
        if (shown) shown[1] = NEVER_SHOWN;
        changed = cell[0] !== attribute || cell[1] !== glyph;
        if (!changed) return;
        cell[0] = attribute;
        cell[1] = glyph;
        line.dirty = true;
      });
    });
    if (lines.some((line) => line.dirty)) this.drawFrame();

    const { cursor } = canvas;
    if (cursor && (cursor.x !== program.x || cursor.y !== program.y)) program.cup(cursor.y, cursor.x);
    if (cursor && !this.cursorShown) program.showCursor();
    if (!cursor && this.cursorShown) program.hideCursor();
    this.cursorShown = cursor !== undefined;
  }

  invalidate(): void {
    this.screen.realloc();
  }

  bell(): void {
    this.screen.program.bell();
  }

  /** Safe to call while the process exits, and after the terminal has hung up. */
  close(): void {
    this.setModes(false);
    this.screen.destroy();
  }

  private drawFrame(): void {
    const { program, lines } = this.screen;
    if (this.abilities.xterm) program.setMode(WHOLE_FRAME_MODE);
    this.screen.draw(0, lines.length - 1);
    if (this.abilities.xterm) program.resetMode(WHOLE_FRAME_MODE);
  }

  private setModes(ours: boolean): void {
    const set = (mode: number, on: boolean): string => `\x1b[?${mode}${on ? 'h' : 'l'}`;
    if (!this.abilities.xterm) return;
    try {
      writeSync(process.stdout.fd, MODES.map((mode) => set(mode, ours)).join('') + set(WRAP_MODE, !ours));
    } catch {
      // The terminal is gone, and its modes with it.
    }
  }

  private attributeOf({ fg, bg, bold, underline, inverse }: Style): number {
    const flags = (bold ? 1 : 0) | (underline ? 2 : 0) | (inverse ? 8 : 0);
    const shown = (color?: number): number => (this.abilities.color ? color : undefined) ?? DEFAULT_COLOR;
    return (flags << 18) | (shown(fg) << 9) | shown(bg);
  }

  private showable(glyph: string): string {
    if (this.abilities.unicode) return glyph;
    if (glyph === WIDE_TAIL) return ' ';
    const letter = glyph > '~' ? glyph.normalize('NFD').charAt(0) : glyph.charAt(0);
    return letter > '~' ? '?' : letter;
  }
}
