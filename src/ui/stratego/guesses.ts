import { OK, type Result, refusals } from '../../base/result.js';
import { makeSquare, type Square } from '../../games/grid.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Tui } from '../tui.js';
import { Chooser } from '../widgets/dialogs.js';
import type { Ranks } from './wording.js';

const refuse = refusals({
  'not-hidden': 'A guess goes on a hidden enemy piece.',
  'no-such-rank': 'Give the square and a rank or a name, as in /guess e7 Miner.',
});

interface Guess {
  kind: number | undefined;
}

/** Ranks that the player has pencilled on enemy pieces. They follow the pieces about. */
export class Guesses {
  private readonly guesses = new Map<Square, Guess>();
  private plies = 0;

  at(view: StrategoView, square: Square): number | undefined {
    this.follow(view);
    return this.guesses.get(square)?.kind;
  }

  /** Asks which rank if `rank` is empty. */
  pencil(tui: Tui, view: StrategoView, ranks: Ranks, square: Square, rank: string): Result {
    const piece = view.pieces[square];
    if (!piece || 'kind' in piece) return refuse('not-hidden');
    if (rank && ranks.parse(rank) === undefined) return refuse('no-such-rank');

    // The slip is on the piece before it is written on, for the piece may move while the list is open.
    const guess: Guess = { kind: rank ? ranks.parse(rank) : this.at(view, square) };
    this.follow(view);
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

  private follow({ history, plies }: StrategoView): void {
    for (const { from, to, strike } of history.slice(this.plies, plies)) {
      const guess = this.guesses.get(from);
      this.guesses.delete(from);
      this.guesses.delete(to);
      if (guess && !strike) this.guesses.set(to, guess);
    }
    this.plies = plies;
  }
}
