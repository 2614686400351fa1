/** In character cells, from the top left corner of the screen. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

export function inset(rect: Rect, columns: number, rows: number): Rect {
  return {
    x: rect.x + columns,
    y: rect.y + rows,
    width: rect.width - 2 * columns,
    height: rect.height - 2 * rows,
  };
}

/** One row of a rectangle; a negative index counts from the bottom. */
export function rowIn(rect: Rect, index: number): Rect {
  return { x: rect.x, y: rect.y + (index < 0 ? rect.height + index : index), width: rect.width, height: 1 };
}

export function centered(size: Size, within: Size): Rect {
  const width = Math.min(size.width, within.width);
  const height = Math.min(size.height, within.height);
  return { x: (within.width - width) >> 1, y: (within.height - height) >> 1, width, height };
}
