import { writeSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import type blessed from 'blessed';
import { loadNow } from '../../base/load.js';
import { type Canvas, type Style, WIDE_TAIL } from './canvas.js';
import type { Size } from './geometry.js';
import type { Capabilities } from './theme.js';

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

type Cell = [attribute: number, glyph: string];

/** The parts of blessed that its published types leave out. */
interface Internals {
  readonly lines: (Cell[] & { dirty: boolean })[];
  /** What it believes to be on the screen. */
  readonly olines: Cell[][];
  readonly tput: { brokenACS: boolean };
  readonly program: { readonly put: { keypad_local(): void } };
  enter(): void;
  leave(): void;
}

/** The user's terminal. blessed knows its control sequences, and sends only the cells that changed. */
export class Display {
  private readonly screen: blessed.Widgets.Screen & Internals;
  private cursorShown = false;

  constructor(
    private readonly capabilities: Capabilities,
    onResize: () => void,
  ) {
    tuneTerminfo(capabilities.xterm);
    this.screen = loadNow<typeof blessed.screen>('blessed/lib/widgets/screen.js')({
      // Its input parser loses events, so it gets an empty stream: see input/decoder.ts.
      input: new PassThrough(),
      terminal: capabilities.xterm ? 'xterm-256color' : process.env.TERM,
      // Compiling the extended capabilities takes time, and none of them is used.
      extended: false,
      forceUnicode: capabilities.unicode,
    }) as Display['screen'];
    this.screen.tput.brokenACS = true;
    this.screen.on('resize', onResize);
  }

  /** Takes over the screen: at the start, and again after `leave`. Stdin must be in raw mode already. */
  enter(): void {
    this.screen.enter();
    // blessed asks for application keypad mode, in which some terminals send F1 to F4 for the signs.
    // Only tmux is better left in it, as it otherwise sends the keypad's Enter as Ctrl-J.
    if (!/^(tmux|screen)/.test(process.env.TERM ?? '')) this.screen.program.put.keypad_local();
    this.screen.program.flush();
    this.cursorShown = false;
    this.setModes(true);
  }

  /** Gives the screen back. Safe to call while the process exits, and after the terminal has hung up. */
  leave(): void {
    this.setModes(false);
    this.screen.leave();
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
  }

  invalidate(): void {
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
    if (!this.capabilities.xterm) return;
    try {
      writeSync(process.stdout.fd, MODES.map((mode) => set(mode, active)).join('') + set(WRAP_MODE, !active));
    } catch {
      // The terminal has hung up, so there is nothing to restore.
    }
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

type Capability = (this: unknown, parameters: unknown[]) => string;

/** The parts of blessed's terminfo reader that its published types leave out. */
interface Tput {
  /** Where it looks for entries before falling back on its own. */
  readonly ipaths: string[];
  readonly prototype: { _compile(info: unknown, name: string, source: unknown): Capability };
}

/** Must run once, before blessed creates a screen. */
function tuneTerminfo(xterm: boolean): void {
  const { ipaths, prototype } = loadNow<Tput>('blessed/lib/tput.js');
  // blessed misreads many modern entries; its own copy of xterm's suits them all.
  if (xterm) ipaths.length = 0;

  // blessed compiles every capability at start-up, which is slow. Compile each on first use instead.
  const compile = prototype._compile;
  prototype._compile = function (info, name, source) {
    if (typeof source !== 'string' || source === '') return compile.call(this, info, name, source);
    let compiled: Capability | undefined;
    return (parameters) => {
      compiled ??= compile.call(this, info, name, source);
      return compiled.call(this, parameters);
    };
  };
}
