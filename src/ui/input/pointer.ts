import { columnOf, type Grid, rowOf, type Square, squareAt } from '../../games/grid.js';
import { contains, type Point, type Rect, type Size } from '../paint/geometry.js';
import type { MouseInput } from './event.js';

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

export type Orientation = Pick<BoardArea, 'grid' | 'turned'>;

/** Where a square is drawn, in squares from the top left. */
export function placeOf({ grid, turned }: Orientation, square: Square): Point {
  const column = columnOf(grid, square);
  const row = rowOf(grid, square);
  return turned ? { x: grid.width - 1 - column, y: row } : { x: column, y: grid.height - 1 - row };
}

export function squareIn({ grid, turned }: Orientation, { x, y }: Point): Square | undefined {
  return turned ? squareAt(grid, grid.width - 1 - x, y) : squareAt(grid, x, grid.height - 1 - y);
}

export type Intent =
  /** A click on one square. The game decides whether two clicks make a move. */
  | { readonly type: 'click'; readonly square: Square }
  /** A right click on one square. */
  | { readonly type: 'mark'; readonly square: Square }
  /** A click on a slot of the tray. */
  | { readonly type: 'take'; readonly slot: number }
  | { readonly type: 'move'; readonly from: Square; readonly to: Square }
  | { readonly type: 'place'; readonly slot: number; readonly to: Square }
  | { readonly type: 'button'; readonly id: string };

type Target =
  | { readonly type: 'square'; readonly square: Square }
  | { readonly type: 'slot'; readonly slot: number }
  | { readonly type: 'button'; readonly id: string };

/** Turns presses and releases into intents. It needs only a layout, so it works for any game. */
export class Pointer {
  private press: { readonly target: Target; readonly button: MouseInput['button'] } | undefined;

  /** The square on which the left button is being held. */
  get grabbed(): Square | undefined {
    const { target, button } = this.press ?? {};
    return button === 'left' && target?.type === 'square' ? target.square : undefined;
  }

  read(input: MouseInput, layout: Layout): Intent | undefined {
    if (input.action === 'move') return undefined;
    const target = targetAt(layout, input);
    const { press } = this;
    this.press = target && input.action === 'press' ? { target, button: input.button } : undefined;
    if (input.action === 'press' || !target || press?.button !== input.button) return undefined;

    const intent = intentOf(press.target, target);
    if (input.button === 'left') return intent;
    return input.button === 'right' && intent?.type === 'click' ? { ...intent, type: 'mark' } : undefined;
  }
}

function targetAt({ board, tray = [], buttons }: Layout, point: Point): Target | undefined {
  const square = board && squareUnder(board, point);
  if (square !== undefined) return { type: 'square', square };
  const slot = tray.findIndex((rect) => contains(rect, point));
  if (slot >= 0) return { type: 'slot', slot };
  const button = buttons.find((rect) => contains(rect, point));
  return button && { type: 'button', id: button.id };
}

function intentOf(start: Target, end: Target): Intent | undefined {
  switch (start.type) {
    case 'square':
      if (end.type !== 'square') return undefined;
      if (end.square === start.square) return { type: 'click', square: end.square };
      return { type: 'move', from: start.square, to: end.square };
    case 'slot':
      if (end.type === 'square') return { type: 'place', slot: start.slot, to: end.square };
      return end.type === 'slot' && end.slot === start.slot ? { type: 'take', slot: end.slot } : undefined;
    case 'button':
      return end.type === 'button' && end.id === start.id ? end : undefined;
  }
}
