import { opposite } from '../../base/color.js';
import { neighborsOf, type Square } from '../../games/grid.js';
import { isObstacle, kindOf, type Variant } from '../../games/stratego/variant.js';
import { deduced, type Piece, type Ply, type StrategoView } from '../../games/stratego/view.js';
import { emphasisOf, type Focus, type Look, type Tile } from '../board/presenter.js';
import type { Theme } from '../paint/theme.js';
import type { Ranks } from './text.js';

/** A strike stays visible for this many plies, so that a quick reply does not hide it. */
const RECENT_PLIES = 2;

interface Highlights extends Focus<StrategoView> {
  /** Mark what has moved or been revealed, and keep showing ranks that were seen. */
  readonly aids: boolean;
  readonly open?: ReadonlySet<Square>;
  /** The player's guess, as a square shows it. */
  guessAt?(square: Square): string | undefined;
}

function recentPlies({ history, plies }: StrategoView): Ply[] {
  return history.slice(Math.max(0, plies - RECENT_PLIES), plies);
}

/** The piece as the player sees it. Without aids, an enemy's rank is hidden again soon after it is seen. */
export function seenPiece(view: StrategoView, square: Square, aids: boolean): Piece | undefined {
  const piece = view.pieces[square] && deduced(view.variant, view.pieces[square]);
  if (aids || !piece || piece.color === view.color || !('kind' in piece && piece.revealed)) return piece;
  const justSeen = recentPlies(view).some(({ strike, from, to }) =>
    strike ? [from, to].includes(square) : to === square && !neighborsOf(view.variant, from).includes(to),
  );
  return justSeen ? piece : { color: piece.color, moved: piece.moved };
}

export function describeSquares(
  view: StrategoView,
  ranks: Ranks,
  theme: Theme,
  highlights: Highlights,
): (square: Square) => Look {
  const { aids, marked, targets, open, guessAt } = highlights;

  const tileOf = (piece: Piece, square: Square): Tile => {
    const hostile = piece.color !== view.color;
    const known = 'kind' in piece;
    const guess = aids && !known ? guessAt?.(square) : undefined;
    const history = known && piece.revealed ? '!' : piece.moved ? theme.glyphs.dot : '';
    const lastMoved = marked?.to === square && marked.color === piece.color;
    return {
      color: piece.color,
      hostile,
      moved: aids && hostile && piece.moved,
      role: known ? roleOf(view.variant, piece.kind) : undefined,
      symbol: known ? ranks.symbol(piece.kind) : (guess ?? ''),
      before: targets?.has(square) ? theme.glyphs.strike : lastMoved ? '+' : '',
      after: aids && !hostile ? history : '',
      caption: known ? ranks.name(piece.kind) : '',
    };
  };

  return (square) => {
    const piece = seenPiece(view, square, aids);
    return {
      barrier: view.variant.lakes.has(square) ? 'water' : undefined,
      tile: piece && tileOf(piece, square),
      note: targets?.has(square) ? { text: theme.glyphs.target } : undefined,
      departure: marked?.from === square ? marked : undefined,
      fallen: fallenOn(view, ranks, square),
      emphasis: emphasisOf(highlights, square) ?? (open?.has(square) ? 'open' : undefined),
    };
  };
}

/** The loser of a recent strike on this square. If both fell, it is the defender. */
function fallenOn(view: StrategoView, ranks: Ranks, square: Square): Look['fallen'] {
  const ply = recentPlies(view).findLast(({ to }) => to === square);
  if (!ply?.strike) return undefined;
  const { attacker, defender, survivor } = ply.strike;
  return survivor === 'defender'
    ? { color: ply.color, symbol: ranks.symbol(attacker) }
    : { color: opposite(ply.color), symbol: ranks.symbol(defender) };
}

function roleOf(variant: Variant, kind: number): Tile['role'] {
  if (kindOf(variant, kind).goal) return 'goal';
  return isObstacle(variant, kind) ? 'obstacle' : undefined;
}
