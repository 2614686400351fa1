import { expect, it } from 'vitest';
import { seededRandom, shuffled } from '../../src/base/random.js';
import { StrategoPresenter } from '../../src/ui/stratego/presenter.js';
import { gameWith } from '../players/positions.js';

it('warns exactly when the rule is about to forbid the way back', () => {
  const presenter = new StrategoPresenter({});
  const random = seededRandom(1);
  let warnings = 0;
  for (let round = 0; round < 30; round++) {
    // Each side keeps to its own corner, so nothing is struck.
    const game = gameWith('j1=F a1=9 c2=5', 'a10=F j10=9');
    const inCorner = ({ to }) => (to % 10 < 3 && to < 30) || (to % 10 > 6 && to > 69);
    for (let ply = 0; ply < 100; ply++) {
      const view = game.referee.view(game.referee.actor);
      const last = view.history.at(-2);
      const back = last && game.referee.stepFor({ from: last.to, to: last.from });
      const warned = presenter.warnings({ view }).some(({ topic }) => topic === 'two-squares');
      expect(warned).toBe(back?.code === 'two-squares');
      if (warned) warnings++;
      game.play(shuffled(view.moves.filter(inCorner), random)[0]);
    }
  }
  expect(warnings).toBeGreaterThan(20);
});
