import { opposite } from '../../base/color.js';
import { maxBy } from '../../base/numbers.js';
import { type Random, shuffled } from '../../base/random.js';
import { backstab, checkSetup } from '../../games/backstab/game.js';
import { GRID, type Position } from '../../games/backstab/position.js';
import { checkMove, refuse } from '../../games/backstab/referee.js';
import { type BackstabView, countOf, positionOf } from '../../games/backstab/view.js';
import { type MoveCode, moveOf } from '../../games/grid.js';
import { type Budget, within } from '../budget.js';
import type { Engine, Level } from '../player.js';
import { backstabAnalyst } from './analyst.js';
import { bestMove, gainOf } from './search.js';

/** After this many jumps in a row, the game is going nowhere. */
const STALLED_JUMPS = 20;

/** The moves come shuffled, so that equal ones are picked by chance. */
type Chooser = (position: Position, moves: MoveCode[], random: Random, budget: Budget) => MoveCode;

/** How far a recruit may misjudge a move, in pieces. */
const RECRUIT_NOISE = 6;
/** How often a captain takes the greediest move without looking ahead. */
const CAPTAIN_GREEDY_CHANCE = 0.1;

const CHOOSERS: Readonly<Record<Level, Chooser>> = {
  giveaway: (position, moves) => maxBy(moves, (move) => -gainOf(position, move)),
  random: (_, moves) => maxBy(moves, () => 0),
  recruit: (position, moves, random) =>
    maxBy(moves, (move) => gainOf(position, move) + RECRUIT_NOISE * random()),
  sergeant: (position, moves) => maxBy(moves, (move) => gainOf(position, move)),
  captain: (position, moves, random, budget) =>
    bestMove(position, moves, { depth: random() < CAPTAIN_GREEDY_CHANCE ? 1 : 2, positional: false }, budget),
  general: (position, moves, _, budget) => bestMove(position, moves, { depth: 2, positional: true }, budget),
  marshal: (position, moves, _, budget) => bestMove(position, moves, { depth: 40, positional: true }, budget),
};

export const backstabEngine: Engine<BackstabView> = {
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
  createLevel: (level, random, budget) => ({
    setUp: () => ({ pieces: [] }),
    move(view, limitMs) {
      const position = positionOf(view);
      const moves = shuffled(position.moves(), random);
      return moveOf(CHOOSERS[level](position, moves, random, within(budget, limitMs)));
    },
  }),
  createAnalyst: backstabAnalyst,
  acceptsDraw,
  offersDraw: (view) => view.jumps >= STALLED_JUMPS && countOf(view, 'red') === countOf(view, 'blue'),
  // A game is short, and one move can turn eight pieces.
  resigns: () => false,
  gridOf: () => GRID,
  checkSetup: (_, setup) => checkSetup(setup),
  explainIllegalMove(view, move) {
    const checked = checkMove(positionOf(view), move);
    return checked.ok ? refuse('game-over') : checked;
  },
};

/** A lead changes hands often while the board is empty, so it counts only against the squares left to fill. */
function acceptsDraw(view: BackstabView): boolean {
  const behind = countOf(view, opposite(view.color)) - countOf(view, view.color);
  const empty = view.squares.filter((content) => content === 'empty').length;
  return view.jumps >= STALLED_JUMPS ? behind >= 0 : behind > empty / 2;
}
