import { columnOf, type Grid, rowOf, type Square, squareAt } from '../../games/grid.js';
import type { Point, Rect, Size } from '../paint/geometry.js';

/** Where things are on the screen. Drawing and the pointer read the same data, so they cannot disagree. */
export interface Layout {
  readonly board?: BoardArea;
  /** The slots of a tray of pieces. */
  readonly tray?: readonly Rect[];
  readonly buttons: readonly ButtonArea[];
}

export interface ButtonArea extends Rect {
  readonly id: string;
}

export interface BoardArea extends Point {
  readonly grid: Grid;
  readonly cell: Size;
  /** Seen from Blue's side, with a1 at the top right. */
  readonly turned: boolean;
}

export function rectOf(board: BoardArea, square: Square): Rect {
  const { x, y } = placeOf(board, square);
  return { x: board.x + x * board.cell.width, y: board.y + y * board.cell.height, ...board.cell };
}

export function squareUnder(board: BoardArea, point: Point): Square | undefined {
  return squareIn(board, {
    x: Math.floor((point.x - board.x) / board.cell.width),
    y: Math.floor((point.y - board.y) / board.cell.height),
  });
}

type Orientation = Pick<BoardArea, 'grid' | 'turned'>;

/** A square's place as it is seen, in squares from the top left. */
export function placeOf({ grid, turned }: Orientation, square: Square): Point {
  const column = columnOf(grid, square);
  const row = rowOf(grid, square);
  return turned ? { x: grid.width - 1 - column, y: row } : { x: column, y: grid.height - 1 - row };
}

export function squareIn({ grid, turned }: Orientation, { x, y }: Point): Square | undefined {
  return turned ? squareAt(grid, grid.width - 1 - x, y) : squareAt(grid, x, grid.height - 1 - y);
}
