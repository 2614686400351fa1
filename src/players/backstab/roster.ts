import { type Random, shuffled } from '../../base/random.js';
import { backstab } from '../../games/backstab/game.js';
import { GRID, type Position } from '../../games/backstab/position.js';
import { type BackstabView, positionOf, refusalOf } from '../../games/backstab/view.js';
import { type MoveCode, moveOf } from '../../games/move-code.js';
import { best } from '../best.js';
import { type Budget, Meter } from '../budget.js';
import type { Level } from '../level.js';
import type { Roster } from '../roster.js';
import { gainOf, type SearchStyle, search } from './search.js';

/** The moves come shuffled, so that equal ones are picked by chance. */
type Choose = (position: Position, moves: MoveCode[], random: Random, budget: Budget) => MoveCode;

/** How far a recruit may misjudge a move, in pieces. */
const RECRUIT_BLUR = 6;
/** How often a captain grabs without looking ahead. */
const CAPTAIN_HASTE = 0.1;

function searching(style: SearchStyle): Choose {
  return (position, moves, _, budget) => search(position, moves, style, new Meter(budget));
}

const LEVELS: Readonly<Record<Level, Choose>> = {
  giveaway: (position, moves) => best(moves, (move) => -gainOf(position, move)),
  random: (_, moves) => best(moves, () => 0),
  recruit: (position, moves, random) =>
    best(moves, (move) => gainOf(position, move) + RECRUIT_BLUR * random()),
  sergeant: (position, moves) => best(moves, (move) => gainOf(position, move)),
  captain: (position, moves, random, budget) =>
    search(
      position,
      moves,
      { depth: random() < CAPTAIN_HASTE ? 1 : 2, positional: false },
      new Meter(budget),
    ),
  general: searching({ depth: 2, positional: true }),
  marshal: searching({ depth: 40, positional: true }),
};

export const backstabRoster: Roster<BackstabView> = {
  game: backstab,
  levels: {
    giveaway: 'Tries to lose',
    random: 'Picks any legal move',
    recruit: 'Likes to flip pieces, but counts badly',
    sergeant: 'Grabs the most, and does not look ahead',
    captain: 'Mostly looks at your reply',
    general: 'Looks at your reply, and keeps its pieces together',
    marshal: 'Searches as deep as its time allows',
  },
  createPlayer: (level, random, budget) => ({
    setUp: () => ({ pieces: [] }),
    move(view) {
      const position = positionOf(view);
      return moveOf(LEVELS[level](position, shuffled(position.moves(), random), random, budget));
    },
  }),
  gridOf: () => GRID,
  checkSetup: (_, { pieces }) => (pieces.length > 0 ? 'Backstab has no set-up.' : undefined),
  explainRefusal: (view, move) => refusalOf(view, move) ?? 'The game is over.',
};
