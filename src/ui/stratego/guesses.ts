import type { Square } from '../../games/grid.js';
import type { StrategoView } from '../../games/stratego/view.js';

/** Ranks that the player has pencilled on enemy pieces. They follow the pieces about. */
export class Guesses {
  private readonly kinds = new Map<Square, number>();
  private plies = 0;

  on(view: StrategoView): Map<Square, number> {
    for (const { from, to, strike } of view.history.slice(this.plies, view.plies)) {
      const kind = this.kinds.get(from);
      this.kinds.delete(from);
      this.kinds.delete(to);
      if (kind !== undefined && !strike) this.kinds.set(to, kind);
    }
    this.plies = view.plies;
    return this.kinds;
  }
}
