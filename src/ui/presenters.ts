import type { Game, View } from '../games/game.js';
import type { GuessFile } from '../store/guesses.js';
import { BackstabPresenter } from './backstab/presenter.js';
import type { Presenter } from './board/presenter.js';
import type { Context } from './context.js';
import { StrategoPresenter } from './stratego/presenter.js';

const PRESENTERS: Readonly<Record<string, new (context: Context, guesses?: GuessFile) => Presenter<View>>> = {
  stratego: StrategoPresenter,
  backstab: BackstabPresenter,
};

export function presenterOf(context: Context, game: Game<View>, guesses?: GuessFile): Presenter<View> {
  const Found = PRESENTERS[game.name];
  if (!Found) throw new RangeError(`There are no screens for ${game.name}.`);
  return new Found(context, guesses);
}
