import { OK, type Result, refusals } from '../../base/result.js';
import { makeSquare, parseSquare, type Square } from '../../games/grid.js';
import { isMobile } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { GuessFile } from '../../store/guesses.js';
import type { Tui } from '../tui.js';
import { Chooser, type ChooserRow } from '../widgets/dialogs.js';
import { BOUNDS, describeGuess, type Guess, guessSymbol, parseGuess } from './guess.js';
import { seenPiece } from './squares.js';
import type { Ranks } from './text.js';

const refuse = refusals({
  'not-hidden': 'A guess goes on a hidden enemy piece.',
  'no-such-rank': 'Try /guess e7 Miner, Bomb or Flag, not Bomb, 5-7, or 5 or stronger.',
  'has-moved': (guess: string) => `That piece has moved, so it is no ${guess}.`,
});

/** The player's guesses at enemy ranks. Each is kept under the square on which its piece started. */
export class Guesses {
  private guesses: Map<Square, Guess> | undefined;

  constructor(private readonly file: GuessFile | undefined) {}

  /** A guess that the piece has disproved by moving is left out. */
  at(view: StrategoView, ranks: Ranks, square: Square): Guess | undefined {
    const guesses = this.load(ranks);
    const guess = guesses.size > 0 ? guesses.get(originOf(view, square)) : undefined;
    return guess && stillPossible(view, square, guess);
  }

  /** Asks for the guess if `text` is empty. */
  add(tui: Tui, view: StrategoView, ranks: Ranks, square: Square, text: string): Result {
    const piece = seenPiece(view, square, true);
    if (!piece || 'kind' in piece) return refuse('not-hidden');
    // Found before asking, because the piece may move while the list is open.
    const origin = originOf(view, square);
    const keep = (guess: Guess | undefined): void => this.keep(ranks, origin, guess);
    if (!text) {
      ask(tui, square, ranks, piece.moved, keep);
      return OK;
    }
    const guess = parseGuess(ranks, text);
    if (!guess) return refuse('no-such-rank');
    if (!stillPossible(view, square, guess)) return refuse('has-moved', describeGuess(ranks, guess));
    keep(guess);
    return OK;
  }

  private keep(ranks: Ranks, origin: Square, guess: Guess | undefined): void {
    const guesses = this.load(ranks);
    if (guess) guesses.set(origin, guess);
    else guesses.delete(origin);
    this.file?.write(
      [...guesses].map(([square, each]) => [makeSquare(ranks.variant, square), describeGuess(ranks, each)]),
    );
  }

  private load(ranks: Ranks): Map<Square, Guess> {
    this.guesses ??= new Map(
      this.file?.read().flatMap(([name, text]) => {
        const [square, guess] = [parseSquare(ranks.variant, name), parseGuess(ranks, text)];
        return square !== undefined && guess ? [[square, guess] as const] : [];
      }),
    );
    return this.guesses;
  }
}

/** The square on which a hidden piece started. It has been in no strike, since that would have revealed it. */
function originOf({ history, plies }: StrategoView, square: Square): Square {
  return history.slice(0, plies).reduceRight((at, { from, to }) => (to === at ? from : at), square);
}

function stillPossible({ pieces, variant }: StrategoView, square: Square, guess: Guess): Guess | undefined {
  if (guess.form === 'not') return guess;
  const kinds = guess.kinds.filter((kind) => !pieces[square]?.moved || isMobile(variant, kind));
  return kinds.length > 0 ? { ...guess, kinds } : undefined;
}

/** Offers each kind that the piece could be, then the ranges. */
function ask(tui: Tui, square: Square, ranks: Ranks, moved: boolean, keep: (guess?: Guess) => void): void {
  const title = `Guess ${makeSquare(ranks.variant, square)}`;
  const show = (rows: ChooserRow[]) =>
    tui.open(
      new Chooser(
        title,
        () => rows,
        0,
        () => tui.areaOf(square),
      ),
    );
  const all = [...ranks.variant.kinds.keys()];
  const mobile = all.filter((kind) => isMobile(ranks.variant, kind));
  const still = all.filter((kind) => !mobile.includes(kind));
  const rowOf = (guess: Guess): ChooserRow => ({
    label: `${guessSymbol(ranks, guess, tui.theme).replace('?', '').padStart(2)} ${describeGuess(ranks, guess)}`,
    pick: () => keep(guess),
  });
  const bounded = BOUNDS.map((form) => ({
    label: `   A rank or ${form}...`,
    pick: () => show(mobile.map((kind) => rowOf({ kinds: [kind], form }))),
  }));
  const rows = [
    ...(moved ? mobile : all).map((kind) => rowOf({ kinds: [kind] })),
    ...(moved || still.length < 2 ? [] : [rowOf({ kinds: still })]),
    ...bounded,
    { label: '   No guess', pick: () => keep() },
  ];
  show(rows);
}
