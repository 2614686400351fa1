/** The board as the Amiga holds it. It stops short at a captured flag: the last strike is never carried out. */
import type { Color } from '../../base/color.js';
import type { Ledger } from '../../game-log/game-log.js';
import type { Placement } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import type { Ply, StrategoView } from '../../games/stratego/view.js';

/** A referee that has followed the game as far as an Amiga that holds `count` steps. */
function refereeAt(ledger: Ledger<StrategoView>, count: number) {
  const { opening, steps, color, pieces } = ledger;
  const referee = opening && ledger.ruleset.start(opening, { [color]: pieces });
  if (!referee?.ok) return undefined;
  const last = ledger.playedOut?.reason === 'flag' ? steps.length - 1 : steps.length;
  for (const step of steps.slice(0, Math.min(count, last))) referee.value.apply(step);
  return referee.value;
}

export function boardAt(ledger: Ledger<StrategoView>, count: number) {
  return refereeAt(ledger, count)?.squares();
}

/** Our pieces, for the Amiga to draw over its last board. */
export function ownPieces(ledger: Ledger<StrategoView>): Placement[] {
  const pieces = refereeAt(ledger, Infinity)?.view(ledger.color).pieces ?? [];
  return pieces.flatMap((piece, square) =>
    piece?.color === ledger.color && 'kind' in piece ? [{ square, kind: piece.kind }] : [],
  );
}

/** Plays the game backwards from the pieces that the Amiga shows, to the set-up that it must have had. */
export function setupBehind(ledger: Ledger<StrategoView>, shown: readonly Placement[]): Placement[] {
  const kinds = new Map(shown.map(({ square, kind }) => [square, kind]));
  const { history = [], plies = 0 } = refereeAt(ledger, Infinity)?.view(ledger.color) ?? {};
  for (const ply of history.slice(0, plies).reverse()) takeBack(kinds, ply, ledger.opponent);
  return [...kinds].map(([square, kind]) => ({ square, kind }));
}

function takeBack(kinds: Map<Square, number>, { color, from, to, strike }: Ply, owner: Color): void {
  const carry = (source: Square, target: Square) => {
    const kind = kinds.get(source);
    if (kind === undefined) return;
    kinds.delete(source);
    kinds.set(target, kind);
  };
  if (color === owner) {
    if (!strike || strike.survivor === 'attacker') carry(to, from);
    else kinds.set(from, strike.attacker);
  } else if (strike?.survivor === 'defender') {
    // Under Defender Occupies it now stands where the attacker came from.
    carry(from, to);
  } else if (strike) {
    kinds.set(to, strike.defender);
  }
}
