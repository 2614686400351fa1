import { type Color, opposite } from '../../base/color.js';
import { neighborsOf, type Square } from '../../games/grid.js';
import { deduced, type Piece, type Ply, type StrategoView } from '../../games/stratego/view.js';
import { emphasisOf, type Focus, type Look, type Tile } from '../board/presenter.js';
import { placeOf } from '../input/pointer.js';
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
  const notes = recentMoveNotes(view, ranks, theme, marked);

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
      note: targets?.has(square) ? { text: theme.glyphs.target } : notes.get(square),
      emphasis: emphasisOf(highlights, square) ?? (open?.has(square) ? 'open' : undefined),
    };
  };
}

/** Where the last move came from, and the pieces that have just fallen. */
function recentMoveNotes(
  view: StrategoView,
  ranks: Ranks,
  theme: Theme,
  marked: Ply | undefined,
): Map<Square, Look['note']> {
  const notes = new Map<Square, Look['note']>();
  const fallen = (kind: number, color: Color): Look['note'] => {
    const { horizontal } = theme.glyphs;
    return { text: horizontal + ranks.symbol(kind) + horizontal, color, faint: true };
  };
  if (marked) notes.set(marked.from, { text: arrowOf(view, theme, marked), color: marked.color });
  for (const { strike, from, to, color } of recentPlies(view)) {
    if (!strike) continue;
    const attacker = fallen(strike.attacker, color);
    const defender = fallen(strike.defender, opposite(color));
    // The survivor covers one of the two squares, so the loser shows on the other.
    notes.set(from, strike.survivor === 'attacker' ? defender : attacker);
    notes.set(to, strike.survivor === 'defender' ? attacker : defender);
  }
  return notes;
}

function arrowOf({ variant, color }: StrategoView, { glyphs }: Theme, ply: Ply): string {
  const seen = { grid: variant, turned: color === 'blue' };
  const from = placeOf(seen, ply.from);
  const to = placeOf(seen, ply.to);
  return glyphs.arrows.charAt([to.y < from.y, to.y > from.y, to.x < from.x, true].indexOf(true));
}
