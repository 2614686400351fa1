import type { Writable } from 'node:stream';
import { msPerByte } from '../../base/baud.js';
import { BlessedPainter } from './blessed-painter.js';
import type { Canvas } from './canvas.js';
import type { Size } from './geometry.js';
import type { Painter } from './painter.js';
import { SerialPainter } from './serial-painter.js';
import { type Capabilities, type Theme, themeFor } from './theme.js';

/** How long one write may hold a slow line, and so how long a newer screen waits for it. */
const PIECE_MS = 200;
const BELL = Uint8Array.of(7);

/**
 * Keeps a terminal's screen the same as the latest canvas. Frames are never queued: when the line has carried
 * one write, the next is the difference to whatever is then the latest.
 */
export class Display {
  readonly theme: Theme;
  readonly hasMouse: boolean;
  private readonly painter: Painter;
  private readonly budget: number;
  private unsent: Canvas | undefined;
  private bellDue = false;
  private entered = false;
  private writing = false;

  constructor(
    private readonly tty: {
      readonly output: Writable;
      readonly baud?: number | undefined;
      readonly size: Size;
      readonly capabilities: Capabilities;
    },
  ) {
    const { capabilities, size, baud = Infinity } = tty;
    this.theme = themeFor(capabilities);
    this.hasMouse = capabilities.mouse;
    this.painter =
      capabilities.kind === 'xterm'
        ? new BlessedPainter(capabilities, size)
        : new SerialPainter(capabilities);
    this.budget = PIECE_MS / msPerByte(baud);
  }

  get size(): Size {
    return this.tty.size;
  }

  /** Takes over the screen: at the start, and again after `leave`. */
  enter(): void {
    this.entered = true;
    this.tty.output.write(this.painter.enter());
  }

  /** Gives the screen back. Nothing is sent after this, until `enter`. */
  leave(): void {
    if (this.entered) this.tty.output.write(this.painter.leave());
    this.entered = false;
  }

  paint(canvas: Canvas): void {
    this.unsent = canvas;
    this.send();
  }

  invalidate(): void {
    // It may have the size that the window had before.
    this.unsent = undefined;
    this.painter.invalidate();
  }

  bell(): void {
    this.bellDue = true;
    this.send();
  }

  private send(): void {
    const piece = this.entered && !this.writing && this.nextPiece();
    if (!piece) return;
    this.writing = true;
    this.tty.output.write(piece, () => {
      this.writing = false;
      this.send();
    });
  }

  private nextPiece(): Uint8Array | undefined {
    if (this.bellDue) {
      this.bellDue = false;
      return BELL;
    }
    const piece = this.unsent && this.painter.update(this.unsent, this.budget);
    if (!piece?.length || this.budget === Infinity) this.unsent = undefined;
    return piece?.length ? piece : undefined;
  }
}
