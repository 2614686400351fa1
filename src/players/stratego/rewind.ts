import { opposite } from '../../base/color.js';
import { allSquares } from '../../games/grid.js';
import { makeCell, REVEALED, sideOf, UNKNOWN } from '../../games/stratego/cell.js';
import { Position } from '../../games/stratego/position.js';
import type { Piece, StrategoView } from '../../games/stratego/view.js';

/** The position before the first ply of the view's history, as the viewer knew it then. */
export function rewind(view: StrategoView): Position {
  const pieces: (Piece | undefined)[] = [...view.pieces];
  const plies = view.history.slice(0, view.plies);
  for (const { from, to, color, strike } of plies.toReversed()) {
    const unseen = (owner: typeof color, kind: number): Piece =>
      owner === view.color
        ? { color: owner, moved: false, kind, revealed: false }
        : { color: owner, moved: false };
    pieces[from] = strike ? unseen(color, strike.attacker) : pieces[to];
    pieces[to] = strike && unseen(opposite(color), strike.defender);
  }
  const position = new Position(view.variant, view.rules, sideOf(plies[0]?.color ?? view.turn));
  for (const square of allSquares(view.variant)) {
    const piece = pieces[square];
    if (!piece) continue;
    const known = 'kind' in piece && (piece.revealed || piece.color === view.color);
    const cell = makeCell(piece.color, known ? piece.kind : UNKNOWN, square);
    position.board.set(square, known && piece.revealed ? cell | REVEALED : cell);
  }
  return position;
}
