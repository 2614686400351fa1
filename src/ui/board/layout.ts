import type { Grid } from '../../games/grid.js';
import { STANDARD_SIZE } from '../component.js';
import type { BoardArea, Orientation } from '../input/pointer.js';
import type { Rect, Size } from '../paint/geometry.js';
import { ROW_LABEL_WIDTH } from './squares.js';

/** Largest first. A character is about twice as tall as it is wide, so these look square. */
const CELLS: readonly Size[] = [
  { width: 11, height: 5 },
  { width: 9, height: 4 },
  { width: 7, height: 3 },
  { width: 5, height: 2 },
  { width: 4, height: 2 },
  { width: 5, height: 1 },
  { width: 4, height: 1 },
];
const SMALLEST_CELL: Size = { width: 3, height: 1 };

const MIN_PANEL_WIDTH = 21;
const MAX_PANEL_WIDTH = 52;
/** The menu bar, the column letters, the message line and the status bar. */
const OTHER_ROWS = 4;

function sizeWith(grid: Grid, cell: Size): Size {
  return {
    width: ROW_LABEL_WIDTH + grid.width * cell.width + MIN_PANEL_WIDTH,
    height: grid.height * cell.height + OTHER_ROWS,
  };
}

/** The smallest window in which the board fits beside its panel. */
export function smallestWindow(grid: Grid): Size {
  const { width, height } = sizeWith(grid, SMALLEST_CELL);
  return { width: Math.max(width, STANDARD_SIZE.width), height: Math.max(height, STANDARD_SIZE.height) };
}

/** Gives the board the largest squares that fit, and the side panel what is left. */
export function layOut(window: Size, { grid, turned }: Orientation): { board: BoardArea; panel: Rect } {
  const fits = ({ width, height }: Size): boolean => width <= window.width && height <= window.height;
  const cell = CELLS.find((candidate) => fits(sizeWith(grid, candidate))) ?? SMALLEST_CELL;
  const used = sizeWith(grid, cell);
  const width = Math.min(MAX_PANEL_WIDTH, MIN_PANEL_WIDTH + window.width - used.width);
  const spare = window.width - used.width - (width - MIN_PANEL_WIDTH);

  const x = ROW_LABEL_WIDTH + Math.floor(spare / 3);
  return {
    board: { grid, cell, turned, x, y: 2 + ((window.height - used.height) >> 1) },
    panel: { x: window.width - width - Math.floor(spare / 3), y: 1, width, height: window.height - 3 },
  };
}
