import { opposite } from '../../base/color.js';
import { allSquares, distancesFrom, type Square } from '../../games/grid.js';
import { shortfall } from '../../games/stratego/setup.js';
import { isMobile, kindOf, remainingArmy, survivorOf } from '../../games/stratego/variant.js';
import type { KnownPiece, Piece, StrategoView } from '../../games/stratego/view.js';

const OUTCOME_SIGNS = { attacker: 1, neither: 0, defender: -1 };

/** The board as the weaker levels see it: they count the pieces, but remember a rank only for a while. */
export class RememberedBoard {
  /** By square. A rank that is forgotten is hidden again. */
  readonly pieces: readonly (Piece | undefined)[];
  /** By kind: the enemy pieces that are on the board unseen. */
  private readonly unseen: number[];
  readonly enemies: readonly Square[];

  constructor(
    private readonly view: StrategoView,
    memoryPlies: number,
  ) {
    const enemy = opposite(view.color);
    const remembered = struckSince(view, view.plies - memoryPlies);
    const isFixed = (square: Square) => view.variant.fixed[enemy].some((piece) => piece.square === square);
    this.pieces = view.pieces.map((piece, square) =>
      piece?.color === enemy &&
      'kind' in piece &&
      !remembered.has(square) &&
      (piece.moved || !isFixed(square))
        ? { color: enemy, moved: piece.moved }
        : piece,
    );
    this.enemies = allSquares(view.variant).filter((square) => this.pieces[square]?.color === enemy);
    const known = this.pieces.filter(
      (piece): piece is KnownPiece => piece?.color === enemy && 'kind' in piece,
    );
    this.unseen = shortfall(view.variant, remainingArmy(view.variant, enemy, view.lost[enemy]), known);
  }

  /** Undefined for an empty square or a hidden rank. */
  kindOn(square: Square): number | undefined {
    const piece = this.pieces[square];
    return piece && 'kind' in piece ? piece.kind : undefined;
  }

  /** The chance that a kind wins a strike at the square, less the chance that it loses. */
  odds(kind: number, square: Square): number {
    return this.expected(square, (other) => OUTCOME_SIGNS[survivorOf(this.view.variant, kind, other)]);
  }

  goalChance(square: Square): number {
    return this.expected(square, (kind) => Number(kindOf(this.view.variant, kind).goal));
  }

  /** By square: the steps over empty squares to the nearest target. */
  distancesTo(targets: readonly Square[]): number[] {
    const { variant } = this.view;
    return distancesFrom(variant, targets, (square) => !this.pieces[square] && !variant.lakes.has(square));
  }

  private expected(square: Square, measure: (kind: number) => number): number {
    const known = this.kindOn(square);
    if (known !== undefined) return measure(known);
    const moved = this.pieces[square]?.moved;
    let candidates = 0;
    let sum = 0;
    this.unseen.forEach((count, kind) => {
      if (moved && !isMobile(this.view.variant, kind)) return;
      candidates += count;
      sum += count * measure(kind);
    });
    return sum / Math.max(1, candidates);
  }
}

/** The current squares of the pieces that have been in a strike since that ply. */
function struckSince({ history, plies }: StrategoView, first: number): Set<Square> {
  const squares = new Set<Square>();
  for (const { from, to, strike } of history.slice(Math.max(0, first), plies)) {
    if (strike) squares.add(from).add(to);
    else if (squares.delete(from)) squares.add(to);
    else squares.delete(to);
  }
  return squares;
}
