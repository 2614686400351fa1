import type { Input } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';

/** A menu or a dialog: drawn over the scene, it takes all input until it closes. */
export interface Overlay {
  draw(canvas: Canvas, theme: Theme): void;
  handle(input: Input, close: () => void): void;
}

export function isCancel(input: Input): boolean {
  return input.type === 'key' && (input.name === 'escape' || input.name === 'ctrl-c');
}
