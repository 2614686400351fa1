/** Positions for table tests: a few pieces, named like "9a2", and steps in their text form. */

import { byColor } from '../../../src/base/color.js';
import { orFail } from '../../../src/base/failure.js';
import { openingOf } from '../../../src/games/game.js';
import { makeSquare, parseSquare } from '../../../src/games/grid.js';
import { strategoRuleset } from '../../../src/games/stratego/game.js';
import { PRESETS } from '../../../src/games/stratego/rules.js';
import { parseKind } from '../../../src/games/stratego/variant.js';
import { VARIANTS } from '../shipped.js';

export function placed(variant, text) {
  return text.split(' ').map((piece) => ({
    kind: parseKind(variant.kinds, piece[0]),
    square: parseSquare(variant, piece.slice(1)),
  }));
}

/** Starts from a saved board, or with `fresh` from set-ups. `knows` says whose ranks the referee has. */
export function gameWith({
  red,
  blue,
  variant = VARIANTS.classic,
  rules = {},
  knows = ['red', 'blue'],
  fresh = false,
}) {
  const ruleset = strategoRuleset(variant, { ...PRESETS[1994], ...rules });
  const armies = byColor((color) => placed(variant, { red, blue }[color]));
  const opening = { ...openingOf(armies), savedTurn: fresh ? undefined : 'red' };
  const known = Object.fromEntries(knows.map((color) => [color, armies[color]]));
  const referee = orFail(ruleset.start(opening, known), 'the opening');

  /** Applies steps such as "e4-e5, e6xe5 3", and returns the reason for the first that is refused. */
  function tell(steps) {
    for (const text of steps.split(', ')) {
      const step = ruleset.parseStep(text);
      if (step === undefined) throw new Error(`${text} is no step.`);
      const reason = referee.apply(step);
      if (reason) return reason;
    }
  }

  function stepFor(move) {
    const [from, to] = move.split('-').map((name) => parseSquare(variant, name));
    return referee.stepFor({ from, to });
  }

  /** Plays moves such as "e4-e5 e6-e5", with the defender's answer to each strike. */
  function play(moves) {
    for (const move of moves.split(' ')) {
      referee.apply(orFail(stepFor(move), move));
      if (referee.view('red').striking) referee.apply(referee.owed());
    }
  }

  const refusal = (move) => stepFor(move).reason;
  const owed = () => (referee.owed() === undefined ? undefined : ruleset.makeStep(referee.owed()));
  const army = (color) =>
    referee
      .view(color)
      .pieces.flatMap((piece, square) =>
        piece?.color === color ? [variant.kinds[piece.kind].symbol + makeSquare(variant, square)] : [],
      )
      .join(' ');
  return { referee, tell, play, refusal, owed, army };
}
