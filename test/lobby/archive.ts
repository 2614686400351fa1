import { byColor, COLORS } from '../../src/base/color.js';
import { bySquare } from '../../src/game-log/digest.js';
import { openingOf } from '../../src/games/game.js';
import { stratego } from '../../src/games/stratego/game.js';
import { groupedSetup } from '../../src/games/stratego/setup.js';
import { conditionsOf } from '../../src/lobby/protocol/shapes.js';

/** The longest that a name may be, in the widest letters. */
export const WIDE_NAMES = ['W', 'M'].map((letter) => letter.repeat(20));

/** Puts a game straight into the archive, and returns its number. It has two plies, unless `choose` plays it out. */
export function archive({ accounts, games }, ruleset, choose?) {
  const [red, blue] = WIDE_NAMES.map((name) => accounts.named(name) ?? accounts.create(name, ''));
  const game = games.create({ red, blue }, { ...conditionsOf(ruleset), rated: true, variant: ruleset.name });
  const armies = byColor((color) =>
    ruleset.game === stratego ? groupedSetup(ruleset.variant, color).pieces : [],
  );
  for (const color of COLORS) games.addSetup(game, color, bySquare(armies[color]));
  const referee = ruleset.start(openingOf(game.setups), game.setups).value;
  while (!referee.ending && (choose || referee.plies < 2 || referee.owed() !== undefined)) {
    const step = referee.owed() ?? referee.stepFor(choose?.(referee) ?? referee.moves()[0]).value;
    referee.apply(step);
    games.addTurn(game, [step], undefined);
  }
  games.finish(game, referee.ending ?? { winner: 'red', reason: 'concede' }, true, referee.plies);
  return game.fixture.id;
}
