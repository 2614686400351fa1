export interface Grid {
  readonly width: number;
  readonly height: number;
}

/** `row * width + column`, counted from a1: the bottom left corner as Red sees the board. */
export type Square = number;

export interface Move {
  readonly from: Square;
  readonly to: Square;
}

const LETTER_A = 'a'.charCodeAt(0);

export function columnOf(grid: Grid, square: Square): number {
  return square % grid.width;
}

export function rowOf(grid: Grid, square: Square): number {
  return Math.floor(square / grid.width);
}

export function squareAt(grid: Grid, column: number, row: number): Square | undefined {
  const inside = column >= 0 && column < grid.width && row >= 0 && row < grid.height;
  return inside ? row * grid.width + column : undefined;
}

export function columnName(column: number): string {
  return String.fromCharCode(LETTER_A + column);
}

export function makeSquare(grid: Grid, square: Square): string {
  return `${columnName(columnOf(grid, square))}${rowOf(grid, square) + 1}`;
}

export function parseSquare(grid: Grid, text: string): Square | undefined {
  if (!/^[a-z]\d{1,2}$/i.test(text)) return undefined;
  return squareAt(grid, text.toLowerCase().charCodeAt(0) - LETTER_A, Number(text.slice(1)) - 1);
}
