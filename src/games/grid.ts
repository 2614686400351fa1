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

export function isOnBoard(grid: Grid, square: number): boolean {
  return square >>> 0 === square && square < grid.width * grid.height;
}

export function allSquares(grid: Grid): Square[] {
  const squares: Square[] = [];
  for (let square = 0; square < grid.width * grid.height; square++) squares.push(square);
  return squares;
}

/** The squares that share a side with this one. */
export function neighborsOf(grid: Grid, square: Square): Square[] {
  const column = columnOf(grid, square);
  const neighbors: Square[] = [];
  if (square >= grid.width) neighbors.push(square - grid.width);
  if (column > 0) neighbors.push(square - 1);
  if (column < grid.width - 1) neighbors.push(square + 1);
  if (square < grid.width * (grid.height - 1)) neighbors.push(square + grid.width);
  return neighbors;
}

/** With nothing in the way. */
export function stepsBetween(grid: Grid, one: Square, other: Square): number {
  return (
    Math.abs(columnOf(grid, one) - columnOf(grid, other)) + Math.abs(rowOf(grid, one) - rowOf(grid, other))
  );
}

/** Steps from the nearest start to each square, entering only passable ones. Infinity where there is no way. */
export function distancesFrom(
  grid: Grid,
  starts: readonly Square[],
  passable: (square: Square) => boolean,
): number[] {
  const distances = new Array<number>(grid.width * grid.height).fill(Infinity);
  for (const start of starts) distances[start] = 0;
  const queue = [...starts];
  for (const square of queue) {
    for (const next of neighborsOf(grid, square)) {
      if (distances[next] !== Infinity || !passable(next)) continue;
      distances[next] = (distances[square] ?? 0) + 1;
      queue.push(next);
    }
  }
  return distances;
}

export function columnName(column: number): string {
  return String.fromCharCode(LETTER_A + column);
}

export function makeSquare(grid: Grid, square: Square): string {
  return `${columnName(columnOf(grid, square))}${rowOf(grid, square) + 1}`;
}

/** Such as `e4-e5`. */
export function moveName(grid: Grid, { from, to }: Move): string {
  return `${makeSquare(grid, from)}-${makeSquare(grid, to)}`;
}

export function parseSquare(grid: Grid, text: string): Square | undefined {
  if (!/^[a-z]\d{1,2}$/i.test(text)) return undefined;
  return squareAt(grid, text.toLowerCase().charCodeAt(0) - LETTER_A, Number(text.slice(1)) - 1);
}

/** A move as one integer, for search. */
export type MoveCode = number;

const SQUARE_BITS = 8;
const SQUARE_MASK = (1 << SQUARE_BITS) - 1;

export function codeOf(from: Square, to: Square): MoveCode {
  return (from << SQUARE_BITS) | to;
}

export function fromOf(code: MoveCode): Square {
  return code >> SQUARE_BITS;
}

export function toOf(code: MoveCode): Square {
  return code & SQUARE_MASK;
}

export function moveOf(code: MoveCode): Move {
  return { from: fromOf(code), to: toOf(code) };
}
