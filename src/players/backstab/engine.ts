import { opposite } from '../../base/color.js';
import { maxBy } from '../../base/numbers.js';
import { type Random, shuffled } from '../../base/random.js';
import { backstab, checkSetup } from '../../games/backstab/game.js';
import { EMPTY, GRID, isJump, neighbors, type Position, SQUARES } from '../../games/backstab/position.js';
import { checkMove, refuse } from '../../games/backstab/referee.js';
import { type BackstabView, countOf, positionOf } from '../../games/backstab/view.js';
import { type MoveCode, moveOf, toOf } from '../../games/grid.js';
import { type Budget, BudgetMeter } from '../budget.js';
import type { Engine, Level } from '../player.js';

/** Scores are in sixteenths of a piece, for the side to move. */
const PIECE = 16;
const WIN = 1000 * PIECE;
/** The weight of the penalty for pieces that the opponent could flip by landing beside them. */
const EXPOSURE = 2;
/** After this many jumps in a row, the game is going nowhere. */
const STALLED_JUMPS = 20;

interface SearchConfig {
  readonly depth: number;
  /** Also weighs how tightly each side's pieces hold together. */
  readonly positional: boolean;
}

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
    search(position, moves, { depth: random() < CAPTAIN_GREEDY_CHANCE ? 1 : 2, positional: false }, budget),
  general: (position, moves, _, budget) => search(position, moves, { depth: 2, positional: true }, budget),
  marshal: (position, moves, _, budget) => search(position, moves, { depth: 40, positional: true }, budget),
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
    move(view) {
      const position = positionOf(view);
      return moveOf(CHOOSERS[level](position, shuffled(position.moves(), random), random, budget));
    },
  }),
  acceptsDraw,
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

/** What a move adds to its side's lead at once. */
function gainOf(position: Position, move: MoveCode): number {
  return 2 * position.flipsAt(toOf(move)) + (isJump(move) ? 0 : 1);
}

/** Alpha-beta with iterative deepening. Among equal moves, the first in `moves` is chosen. */
function search(position: Position, moves: MoveCode[], config: SearchConfig, budget: Budget): MoveCode {
  const meter = new BudgetMeter(budget);
  const score = (depth: number, alpha: number, beta: number): number => {
    if (position.isOver) return position.lead * PIECE + Math.sign(position.lead) * (WIN + depth);
    if (depth === 0) return evaluate(position, config);
    const replies = ordered(position, position.moves());
    let best = replies.length > 0 ? -Infinity : afterPass(depth, alpha, beta);
    for (const reply of replies) {
      best = Math.max(best, after(reply, depth, Math.max(alpha, best), beta));
      if (best >= beta || meter.countNode()) break;
    }
    return best;
  };

  const after = (move: MoveCode, depth: number, alpha: number, beta: number): number => {
    const undo = position.make(move);
    const value = -score(depth - 1, -beta, -alpha);
    position.unmake(move, undo);
    return value;
  };

  const afterPass = (depth: number, alpha: number, beta: number): number => {
    position.pass();
    const value = -score(depth - 1, -beta, -alpha);
    position.pass();
    return value;
  };

  const ranking = ordered(position, moves);
  for (let depth = 1; depth <= config.depth && ranking.length > 1 && meter.mayDeepen; depth++) {
    let best = -Infinity;
    // The last depth's choice comes first, so a depth that is cut short can only improve on it.
    for (const move of [...ranking]) {
      const value = after(move, depth, best, Infinity);
      if (meter.exhausted) break;
      if (value <= best) continue;
      best = value;
      ranking.unshift(...ranking.splice(ranking.indexOf(move), 1));
    }
    if (Math.abs(best) >= WIN) break;
  }
  return ranking[0] ?? 0;
}

function ordered(position: Position, moves: readonly MoveCode[]): MoveCode[] {
  const byGain: MoveCode[][] = [];
  for (const move of moves) {
    const gain = gainOf(position, move);
    byGain[gain] = [...(byGain[gain] ?? []), move];
  }
  return byGain.reverse().flat();
}

/** The lead in pieces. Each empty square counts against a side by the square of that side's pieces around it. */
function evaluate({ lead, cells, side }: Position, { positional }: SearchConfig): number {
  let exposure = 0;
  for (let square = 0; positional && square < SQUARES; square++) {
    if (cells[square] !== EMPTY) continue;
    let own = 0;
    let other = 0;
    for (const neighbor of neighbors(square)) {
      if (cells[neighbor] === side) own++;
      else if (cells[neighbor] === (side ^ 1)) other++;
    }
    exposure += own * own - other * other;
  }
  return lead * PIECE - (EXPOSURE * exposure) / 2;
}
