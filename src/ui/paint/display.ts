import type { Writable } from 'node:stream';
import { type BlessedScreen, makeScreen } from './blessed-screen.js';
import { type Canvas, type Style, WIDE_TAIL } from './canvas.js';
import type { Size } from './geometry.js';
import { type Capabilities, type Theme, themeFor } from './theme.js';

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

/** Keeps a terminal's screen the same as the latest canvas. blessed sends only the cells that changed. */
export class Display {
  readonly theme: Theme;
  readonly hasMouse: boolean;
  private readonly screen: BlessedScreen;
  private readonly capabilities: Capabilities;
  private entered = false;
  private cursorShown = false;

  constructor(
    private readonly tty: {
      readonly output: Writable;
      readonly size: Size;
      readonly capabilities: Capabilities;
    },
  ) {
    this.capabilities = tty.capabilities;
    this.theme = themeFor(tty.capabilities);
    this.hasMouse = tty.capabilities.mouse;
    this.screen = makeScreen(tty.capabilities, tty.size, (text) => this.entered && tty.output.write(text));
  }

  /** Takes over the screen: at the start, and again after `leave`. */
  enter(): void {
    this.entered = true;
    this.screen.enter();
    // blessed asks for application keypad mode, in which some terminals send F1 to F4 for the signs.
    // Only tmux is better left in it, as it otherwise sends the keypad's Enter as Ctrl-J.
    if (!/^(tmux|screen)/.test(this.capabilities.name)) this.screen.program.put.keypad_local();
    this.cursorShown = false;
    this.setModes(true);
  }

  /** Gives the screen back. Nothing is sent after this, until `enter`. */
  leave(): void {
    this.setModes(false);
    this.screen.leave();
    this.entered = false;
  }

  get size(): Size {
    return this.tty.size;
  }

  paint(canvas: Canvas): void {
    const { lines, olines, program } = this.screen;
    lines.forEach((line, y) => {
      let changed = false;
      line.forEach((cell, x) => {
        const index = y * canvas.width + x;
        const attribute = this.attributeOf(canvas.styles[index] ?? {});
        const glyph = this.displayable(canvas.glyphs[index] ?? ' ');
        // Writing a wide character moves the cursor past its right half. If blessed skipped that half as
        // unchanged, it would move the cursor once more.
        const shown = changed && glyph === WIDE_TAIL && olines[y]?.[x];
        if (shown) shown[1] = FORCE_REPAINT;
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
    program.flush();
  }

  invalidate(): void {
    const { width: cols, height: rows } = this.size;
    Object.assign(this.screen.program, { cols, rows });
    this.screen.realloc();
  }

  bell(): void {
    this.screen.program.bell();
  }

  private drawFrame(): void {
    const { program, lines } = this.screen;
    if (this.capabilities.xterm) program.setMode(SYNCHRONIZED_OUTPUT);
    this.screen.draw(0, lines.length - 1);
    if (this.capabilities.xterm) program.resetMode(SYNCHRONIZED_OUTPUT);
  }

  private setModes(active: boolean): void {
    const set = (mode: number, on: boolean): string => `\x1b[?${mode}${on ? 'h' : 'l'}`;
    this.screen.program.flush();
    if (this.entered && this.capabilities.xterm)
      this.tty.output.write(MODES.map((mode) => set(mode, active)).join('') + set(WRAP_MODE, !active));
  }

  private attributeOf({ fg, bg, bold, underline, inverse }: Style): number {
    const flags = (bold ? 1 : 0) | (underline ? 2 : 0) | (inverse ? 8 : 0);
    const shown = (color?: number): number => (this.capabilities.color ? color : undefined) ?? DEFAULT_COLOR;
    return (flags << 18) | (shown(fg) << 9) | shown(bg);
  }

  private displayable(glyph: string): string {
    if (this.capabilities.unicode) return glyph;
    if (glyph === WIDE_TAIL) return ' ';
    const letter = glyph > '~' ? glyph.normalize('NFD').charAt(0) : glyph.charAt(0);
    return letter > '~' ? '?' : letter;
  }
}
