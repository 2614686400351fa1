import type { Canvas } from './canvas.js';

/** Knows what one terminal shows, and returns the bytes that change it. It assumes that all of them are sent. */
export interface Painter {
  /** Takes over the screen. */
  enter(): Uint8Array;
  /** Leaves the terminal fit for a shell. */
  leave(): Uint8Array;
  /** Forgets what the screen shows, so that the next update clears it. */
  invalidate(): void;
  /** Brings the screen nearer to the canvas, in about `budget` bytes or fewer. Empty once they are the same. */
  update(canvas: Canvas, budget: number): Uint8Array;
}
