import type { Game, View } from '../games/game.js';
import { BackstabPresenter } from './backstab/presenter.js';
import type { Presenter } from './board/presenter.js';
import type { Context } from './context.js';
import { StrategoPresenter } from './stratego/presenter.js';

const PRESENTERS: Readonly<Record<string, new (context: Context) => Presenter<View>>> = {
  stratego: StrategoPresenter,
  backstab: BackstabPresenter,
};

export function presenterOf(context: Context, game: Game<View>): Presenter<View> {
  const Found = PRESENTERS[game.name];
  if (!Found) throw new RangeError(`There are no screens for ${game.name}.`);
  return new Found(context);
}
