import type { Random } from '../../base/random.js';
import { stratego } from '../../games/stratego/game.js';
import { explainIllegalMove } from '../../games/stratego/refusals.js';
import { checkSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Budget, DEFAULT_THINK_MS } from '../budget.js';
import type { Engine, Level, Player } from '../player.js';
import { Entrant } from '../ucc/program.js';
import { Dossier } from './information-set.js';
import { thinker } from './search-player.js';
import { sergeant } from './sergeant.js';
import { giveaway, randomPlayer, recruit } from './simple-levels.js';

export const LEVEL_DESCRIPTIONS: Readonly<Record<Level, string>> = {
  giveaway: 'Tries to lose',
  random: 'Picks any legal move',
  recruit: 'Presses forward, and soon forgets what it has seen',
  sergeant: 'Saves, protects and hunts, but does not look ahead',
  captain: 'Forgets nothing, and weighs the odds of every strike',
  general: 'Also looks a move or two ahead',
  marshal: 'Guesses your ranks, and searches as deep as its time allows',
};

const PLAYERS: Readonly<Record<Level, (random: Random, budget: Budget) => Player<StrategoView>>> = {
  giveaway,
  random: randomPlayer,
  recruit,
  sergeant,
  captain: thinker({ depth: 1, shrewd: false, whim: 2.5 }),
  general: thinker({ depth: 2, shrewd: false, whim: 0.1 }),
  marshal: thinker({ depth: 12, shrewd: true, whim: 0.02 }),
};

/** A level of Stratego that runs on the caller's thread, and so answers synchronously. */
export function createLevel(
  level: Level,
  random: Random,
  budget: Budget = { thinkMs: DEFAULT_THINK_MS },
): Player<StrategoView> {
  return PLAYERS[level](random, budget);
}

export const strategoEngine: Engine<StrategoView> = {
  game: stratego,
  levels: LEVEL_DESCRIPTIONS,
  createLevel,
  runProgram: (command, timeoutMs) => new Entrant(command, timeoutMs),
  gridOf: ({ variant }) => variant,
  checkSetup: ({ variant, color }, setup) => checkSetup(variant, color, setup),
  explainIllegalMove: (view, move) => explainIllegalMove(Dossier.of(view).position, move),
};
