/** Two seats and an audit that follow one game, for tests of the rules and of the players. */
import { orFail } from '../../src/base/failure.js';
import { seededRandom } from '../../src/base/random.js';
import { openingOf } from '../../src/games/game.js';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { createLevel } from '../../src/players/stratego/engine.js';

export function seatPlayers(variant, rules, levels, seed) {
  const ruleset = strategoRuleset(variant, rules);
  const random = seededRandom(seed);
  const players = { red: createLevel(levels[0], random), blue: createLevel(levels[1], random) };
  const setUp = (color) => players[color].setUp(ruleset.preview(color, { pieces: [] })).pieces;
  const armies = { red: setUp('red'), blue: setUp('blue') };
  const start = (known) => orFail(ruleset.start(openingOf(armies), known), 'the opening');
  const seats = { red: start({ red: armies.red }), blue: start({ blue: armies.blue }) };
  const audit = start(armies);

  /** Plays the next step on all three referees, and returns it. */
  function step() {
    const { actor } = audit;
    const seat = seats[actor];
    const next = seat.owed() ?? orFail(seat.stepFor(players[actor].move(seat.view(actor))), 'the move');
    for (const referee of [seats.red, seats.blue, audit]) {
      const reason = referee.apply(next);
      if (reason) throw new Error(`${ruleset.makeStep(next)}: ${reason}`);
    }
    return next;
  }
  return { ruleset, armies, seats, audit, step };
}
