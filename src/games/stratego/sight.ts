import type { Color } from '../../base/color.js';
import { allSquares } from '../grid.js';
import { type Cell, colorOf, EMPTY, kindIn, MOVED, REVEALED, sideIn, UNKNOWN } from './cell.js';
import type { Position } from './position.js';
import type { Piece } from './view.js';

/** The board for someone who may see the hidden ranks of these colours, and of no other. */
export function piecesSeen({ variant, board }: Position, colors: readonly Color[]): (Piece | undefined)[] {
  return allSquares(variant).map((square) => pieceSeen(board.at(square), colors));
}

function pieceSeen(cell: Cell, colors: readonly Color[]): Piece | undefined {
  if (cell === EMPTY) return undefined;
  const color = colorOf(sideIn(cell));
  const moved = (cell & MOVED) !== 0;
  const revealed = (cell & REVEALED) !== 0;
  const kind = kindIn(cell);
  const visible = revealed || (kind !== UNKNOWN && colors.includes(color));
  return visible ? { color, moved, kind, revealed } : { color, moved };
}
