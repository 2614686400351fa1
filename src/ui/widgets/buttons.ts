import type { ButtonArea } from '../input/pointer.js';
import type { Canvas } from '../paint/canvas.js';
import type { Point } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';

export interface Button {
  readonly id: string;
  readonly label: string;
  /** In a panel, it begins a new row even if the last has room. */
  readonly startsRow?: boolean;
}

export function widthOfButtons(buttons: readonly Button[]): number {
  return buttons.reduce((width, { label }) => width + label.length + 3, -1);
}

/** Draws buttons in a row, and returns where each is. */
export function drawButtons(
  canvas: Canvas,
  theme: Theme,
  start: Point,
  buttons: readonly Button[],
  currentId?: string,
): ButtonArea[] {
  let { x } = start;
  return buttons.map(({ id, label }) => {
    const area = { id, x, y: start.y, width: label.length + 2, height: 1 };
    const current = id === currentId;
    const normal = theme.plain ? theme.text : theme.button;
    x = canvas.text(area, theme.plain ? `[${label}]` : ` ${label} `, current ? theme.selected : normal) + 1;
    return area;
  });
}
