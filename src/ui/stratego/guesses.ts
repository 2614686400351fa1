import { OK, type Result, refusals } from '../../base/result.js';
import { makeSquare, type Square } from '../../games/grid.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Tui } from '../tui.js';
import { Chooser } from '../widgets/dialogs.js';
import type { Ranks } from './text.js';

const refuse = refusals({
  'not-hidden': 'A guess goes on a hidden enemy piece.',
  'no-such-rank': 'Give the square and a rank or a name, as in /guess e7 Miner.',
});

/** The player's guesses at enemy ranks. A guess moves with its piece. */
export class Guesses {
  private readonly guesses = new Map<Square, { kind: number | undefined }>();
  private plies = 0;

  at(view: StrategoView, square: Square): number | undefined {
    this.catchUp(view);
    return this.guesses.get(square)?.kind;
  }

  /** Asks which rank if `rank` is empty. */
  add(tui: Tui, view: StrategoView, ranks: Ranks, square: Square, rank: string): Result {
    const piece = view.pieces[square];
    if (!piece || 'kind' in piece) return refuse('not-hidden');
    const kind = rank ? ranks.parse(rank) : this.at(view, square);
    if (rank && kind === undefined) return refuse('no-such-rank');

    // Attach the guess before asking, so that it follows a piece that moves while the list is open.
    const guess = { kind };
    this.catchUp(view);
    this.guesses.set(square, guess);
    if (rank) return OK;

    const rows = [...view.variant.kinds.keys(), undefined].map((kind) => ({
      label: kind === undefined ? '   No guess' : `${ranks.symbol(kind).padStart(2)} ${ranks.name(kind)}`,
      pick: () => {
        guess.kind = kind;
      },
    }));
    tui.open(new Chooser(`Guess ${makeSquare(view.variant, square)}`, () => rows));
    return OK;
  }

  private catchUp({ history, plies }: StrategoView): void {
    for (const { from, to, strike } of history.slice(this.plies, plies)) {
      const guess = this.guesses.get(from);
      this.guesses.delete(from);
      this.guesses.delete(to);
      if (guess && !strike) this.guesses.set(to, guess);
    }
    this.plies = plies;
  }
}
