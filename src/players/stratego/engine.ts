import type { Random } from '../../base/random.js';
import { stratego } from '../../games/stratego/game.js';
import { explainIllegalMove } from '../../games/stratego/refusals.js';
import { checkSetup } from '../../games/stratego/setup.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Budget, DEFAULT_THINK_MS } from '../budget.js';
import type { Engine, Level, Player } from '../player.js';
import { UccProgram } from '../ucc/program.js';
import { strategoAnalyst } from './analyst.js';
import { InformationSet } from './information-set.js';
import { strategoManners } from './manners.js';
import { type LevelConfig, searchPlayer } from './search-player.js';
import { sergeantPlayer } from './sergeant.js';
import { giveawayPlayer, randomPlayer, recruitPlayer } from './simple-levels.js';
import { shippedWeights, type Weights } from './weights.js';

export const SEARCH_LEVELS = {
  captain: { depth: 1, learnt: false, noise: 2.5 },
  general: { depth: 2, learnt: false, noise: 0.1 },
  marshal: { depth: 12, learnt: true, noise: 0.4, setup: { drafts: 64, tilt: 25 } },
} as const satisfies Partial<Record<Level, LevelConfig>>;

const SIMPLE_LEVELS = {
  giveaway: giveawayPlayer,
  random: randomPlayer,
  recruit: recruitPlayer,
  sergeant: sergeantPlayer,
};

export function createLevel(
  level: Level,
  random: Random,
  budget: Budget = { thinkMs: DEFAULT_THINK_MS },
  weights?: Weights,
): Player<StrategoView> {
  return level === 'captain' || level === 'general' || level === 'marshal'
    ? searchPlayer(SEARCH_LEVELS[level], weights ?? shippedWeights(), random, budget)
    : SIMPLE_LEVELS[level](random);
}

export const strategoEngine: Engine<StrategoView> = {
  game: stratego,
  levels: {
    giveaway: 'Tries to lose',
    random: 'Picks any legal move',
    recruit: 'Presses forward, and soon forgets what it has seen',
    sergeant: 'Saves, protects and hunts, but does not look ahead',
    captain: 'Forgets nothing, and weighs the odds of every strike',
    general: 'Also looks a move or two ahead',
    marshal: 'Guesses your ranks, and searches as deep as its time allows',
  },
  createLevel,
  createAnalyst: () => strategoAnalyst(shippedWeights()),
  runProgram: (command) => new UccProgram(command),
  ...strategoManners,
  gridOf: ({ variant }) => variant,
  checkSetup: ({ variant, color }, setup) => checkSetup(variant, color, setup),
  explainIllegalMove: (view, move) => explainIllegalMove(InformationSet.of(view).position, move),
};
