import { stratego } from '../../games/stratego/game.js';
import { explainRefusal } from '../../games/stratego/refusal.js';
import { checkSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Roster } from '../roster.js';
import { Entrant } from '../ucc/entrant.js';
import { Dossier } from './information-set.js';
import { createPlayer, LEVEL_DESCRIPTIONS } from './levels.js';

export const strategoRoster: Roster<StrategoView> = {
  game: stratego,
  levels: LEVEL_DESCRIPTIONS,
  createPlayer,
  runProgram: (command, patienceMs) => new Entrant(command, patienceMs),
  gridOf: ({ variant }) => variant,
  checkSetup: ({ variant, color }, setup) => checkSetup(variant, color, setup),
  explainRefusal: (view, move) => explainRefusal(Dossier.of(view).position, move),
};
