import { type BlessedScreen, makeScreen } from './blessed-screen.js';
import { type Canvas, type Style, WIDE_TAIL } from './canvas.js';
import type { Size } from './geometry.js';
import type { Painter } from './painter.js';
import { inAscii } from './repertoire.js';
import { type Capabilities, isLinuxConsole } from './theme.js';

/** Mouse buttons, drags and hovering, reported in SGR form; and bracketed paste. */
const MODES = [1002, 1003, 1006, 2004];

/** Auto-wrap. We turn it off, so that an emoji drawn wider than expected cannot push text to the next row. */
const WRAP_MODE = 7;
/** Makes the terminal show a frame only when all of it has arrived. Terminals without it ignore it. */
const SYNCHRONIZED_OUTPUT = '?2026';

/** How blessed writes "the terminal's own colour". */
const DEFAULT_COLOR = 0x1ff;

/** No real cell holds this, so blessed repaints a cell that it believes to hold it. */
const FORCE_REPAINT = '\0';

/** Every piece costs some 60 bytes for its place and its colours, so it is worth no fewer cells than this. */
const MIN_PIECE_CELLS = 40;
const BYTES_PER_CELL = 4;

/** Paints an xterm or the Linux console. blessed sends only the cells that changed. */
export class BlessedPainter implements Painter {
  private readonly screen: BlessedScreen;
  private readonly isXterm: boolean;
  private written = '';
  private stale = false;
  private cursorShown = false;

  constructor(
    private readonly capabilities: Capabilities,
    size: Size,
  ) {
    this.isXterm = !isLinuxConsole(capabilities.name);
    this.screen = makeScreen(capabilities, size, (text) => {
      this.written += text;
    });
  }

  enter(): Uint8Array {
    this.screen.enter();
    // blessed asks for application keypad mode, in which some terminals send F1 to F4 for the signs.
    // Only tmux is better left in it, as it otherwise sends the keypad's Enter as Ctrl-J.
    if (!/^(tmux|screen)/.test(this.capabilities.name)) this.screen.program.put.keypad_local();
    this.cursorShown = false;
    this.setModes(true);
    return this.take();
  }

  leave(): Uint8Array {
    this.setModes(false);
    this.screen.leave();
    return this.take();
  }

  invalidate(): void {
    this.stale = true;
  }

  update(canvas: Canvas, budget: number): Uint8Array {
    const { program, lines } = this.screen;
    if (this.stale || canvas.height !== lines.length || canvas.width !== lines[0]?.length) {
      Object.assign(program, { cols: canvas.width, rows: canvas.height });
      this.screen.realloc();
      this.stale = false;
    }
    this.copyChanges(canvas, Math.max(MIN_PIECE_CELLS, budget / BYTES_PER_CELL));
    if (this.screen.lines.some((line) => line.dirty)) this.drawFrame();

    const { cursor } = canvas;
    if (cursor && (cursor.x !== program.x || cursor.y !== program.y)) program.cup(cursor.y, cursor.x);
    if (cursor && !this.cursorShown) program.showCursor();
    if (!cursor && this.cursorShown) program.hideCursor();
    this.cursorShown = cursor !== undefined;
    return this.take();
  }

  private copyChanges(canvas: Canvas, mostCells: number): void {
    const { lines, olines } = this.screen;
    let copied = 0;
    let style: Style | undefined;
    let attribute = 0;
    lines.forEach((line, y) => {
      let changed = false;
      line.forEach((cell, x) => {
        const index = y * canvas.width + x;
        if (canvas.styles[index] !== style) {
          style = canvas.styles[index];
          attribute = this.attributeOf(style ?? {});
        }
        const wanted = canvas.glyphs[index] ?? ' ';
        const glyph = this.capabilities.unicode ? wanted : inAscii(wanted);
        // A piece ends only where it cuts no wide character in two, old or new.
        if (copied >= mostCells && !(changed && [glyph, cell[1]].includes(WIDE_TAIL))) {
          changed = false;
          return;
        }
        // Writing a wide character moves the cursor past its right half. If blessed skipped that half as
        // unchanged, it would move the cursor once more.
        const shown = changed && glyph === WIDE_TAIL && olines[y]?.[x];
        if (shown) shown[1] = FORCE_REPAINT;
        changed = cell[0] !== attribute || cell[1] !== glyph;
        if (!changed) return;
        cell[0] = attribute;
        cell[1] = glyph;
        line.dirty = true;
        copied++;
      });
    });
  }

  private drawFrame(): void {
    const { program, lines } = this.screen;
    if (this.isXterm) program.setMode(SYNCHRONIZED_OUTPUT);
    this.screen.draw(0, lines.length - 1);
    if (this.isXterm) program.resetMode(SYNCHRONIZED_OUTPUT);
  }

  private setModes(active: boolean): void {
    const set = (mode: number, on: boolean): string => `\x1b[?${mode}${on ? 'h' : 'l'}`;
    this.screen.program.flush();
    if (this.isXterm)
      this.written += MODES.map((mode) => set(mode, active)).join('') + set(WRAP_MODE, !active);
  }

  private attributeOf({ fg, bg, bold, underline, inverse }: Style): number {
    const flags = (bold ? 1 : 0) | (underline ? 2 : 0) | (inverse ? 8 : 0);
    const { color } = this.capabilities;
    return (flags << 18) | (color ? colorsOf(fg, bg) : colorsOf());
  }

  /** What blessed has written since the last time. */
  private take(): Uint8Array {
    this.screen.program.flush();
    const bytes = Buffer.from(this.written);
    this.written = '';
    return bytes;
  }
}

function colorsOf(fg = DEFAULT_COLOR, bg = DEFAULT_COLOR): number {
  return (fg << 9) | bg;
}
