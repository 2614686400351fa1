import type { IBufferCell, Terminal } from '@xterm/headless';
import { clamp } from '../../base/numbers.js';
import type { Canvas, Style } from '../paint/canvas.js';
import type { Rect, Size } from '../paint/geometry.js';

const SCROLLBACK_ROWS = 2000;
/** Text kept for an emulator that has not loaded, or has not caught up. Beyond it, some is dropped. */
const MAX_BACKLOG_CHARS = 256 * 1024;

export interface EmulatorListener {
  changed(): void;
  /** The answer to a host's query, such as for the cursor's position. */
  reply(text: string): void;
  bell(): void;
}

/** An xterm's screen. The library is slow to import, so it loads when first drawn. */
export class Emulator {
  private terminal: Terminal | undefined;
  private loading = false;
  private backlog = '';
  private unparsed = 0;
  private size: Size = { width: 80, height: 24 };
  /** The first row shown while scrolled back. */
  private scrollTop: number | undefined;
  private liveTop = 0;

  constructor(private readonly listener: EmulatorListener) {}

  get scrolledBack(): boolean {
    return this.scrollTop !== undefined;
  }

  get wantsApplicationArrows(): boolean {
    return this.terminal?.modes.applicationCursorKeysMode ?? false;
  }

  write(text: string): void {
    if (!this.terminal) {
      this.backlog += text;
      if (this.backlog.length > MAX_BACKLOG_CHARS) this.backlog = this.backlog.slice(-MAX_BACKLOG_CHARS / 2);
    } else if (text && this.unparsed < MAX_BACKLOG_CHARS) {
      this.unparsed += text.length;
      this.terminal.write(text, () => {
        this.unparsed -= text.length;
        this.listener.changed();
      });
    }
  }

  resize(size: Size): void {
    this.size = size;
    this.terminal?.resize(size.width, size.height);
  }

  /** Negative rows scroll back. Infinity returns to the bottom. */
  scroll(rows: number): void {
    const top = Math.max(0, (this.scrollTop ?? this.liveTop) + rows);
    this.scrollTop = top < this.liveTop ? top : undefined;
  }

  draw(canvas: Canvas, area: Rect): void {
    canvas.fill(area, {});
    const { terminal } = this;
    if (!terminal) return void this.load();

    const buffer = terminal.buffer.active;
    this.liveTop = buffer.baseY + hiddenRows(terminal, area.height);
    const top = Math.min(this.scrollTop ?? Infinity, this.liveTop);
    const cell = buffer.getNullCell();
    for (let y = 0; y < area.height; y++) {
      const line = buffer.getLine(top + y);
      for (let x = 0; x < area.width && line?.getCell(x, cell); x++) {
        const glyph = (!cell.isInvisible() && cell.getChars()) || ' ';
        if (cell.getWidth() > 0) canvas.text({ x: area.x + x, y: area.y + y }, glyph, styleOf(cell));
      }
    }
    const row = buffer.baseY + buffer.cursorY - top;
    if (row < area.height) canvas.cursor = { x: Math.min(buffer.cursorX, area.width - 1), y: area.y + row };
  }

  private async load(): Promise<void> {
    if (this.loading) return;
    this.loading = true;
    const { default: xterm } = await import('@xterm/headless');
    const terminal = new xterm.Terminal({
      cols: this.size.width,
      rows: this.size.height,
      scrollback: SCROLLBACK_ROWS,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.terminal = terminal;
    // Queries and bells in the backlog are stale, so listening starts after it.
    terminal.write(this.backlog, () => {
      terminal.onData((text) => this.listener.reply(text));
      terminal.onBell(() => this.listener.bell());
      this.listener.changed();
    });
    this.backlog = '';
  }
}

/** How many top rows to hide when the emulated screen is taller than its area. The cursor stays visible. */
function hiddenRows({ rows, buffer: { active } }: Terminal, height: number): number {
  let last = rows - 1;
  while (last > active.cursorY && !active.getLine(active.baseY + last)?.translateToString(true)) last--;
  return clamp(last + 1 - height, 0, active.cursorY);
}

function styleOf(cell: IBufferCell): Style {
  return {
    fg: cell.isFgDefault() ? undefined : paletteColor(cell.getFgColor(), cell.isFgRGB()),
    bg: cell.isBgDefault() ? undefined : paletteColor(cell.getBgColor(), cell.isBgRGB()),
    bold: cell.isBold() !== 0,
    underline: cell.isUnderline() !== 0,
    inverse: cell.isInverse() !== 0,
  };
}

/** A 24-bit colour becomes the nearest in the palette's 6x6x6 cube. */
function paletteColor(color: number, isRgb: boolean): number {
  const level = (shift: number): number => Math.round(((color >> shift) & 0xff) / 51);
  return isRgb ? 16 + 36 * level(16) + 6 * level(8) + level(0) : color;
}
