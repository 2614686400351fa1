import { maxBy } from '../../base/numbers.js';
import { type Random, shuffled } from '../../base/random.js';
import { backstab, checkSetup } from '../../games/backstab/game.js';
import { EMPTY, GRID, isJump, neighbors, type Position, SQUARES } from '../../games/backstab/position.js';
import { checkMove, refuse } from '../../games/backstab/referee.js';
import { type BackstabView, positionOf } from '../../games/backstab/view.js';
import { type MoveCode, moveOf, toOf } from '../../games/grid.js';
import { type Budget, Meter } from '../budget.js';
import type { Engine, Level } from '../player.js';

/** Scores are in sixteenths of a piece, for the side to move. */
const PIECE = 16;
const WIN = 1000 * PIECE;
/** What each piece that the opponent could flip by landing beside it takes off, at most. */
const EXPOSURE = 2;

export interface SearchStyle {
  readonly depth: number;
  /** Also weighs how tightly each side's pieces hold together. */
  readonly positional: boolean;
}

/** What a move adds to its side's lead at once. */
export function gainOf(position: Position, move: MoveCode): number {
  return 2 * position.flipsAt(toOf(move)) + (isJump(move) ? 0 : 1);
}

/** Alpha-beta, one ply deeper each time until the budget is gone. Equal moves go by the order given. */
export function search(
  position: Position,
  moves: readonly MoveCode[],
  style: SearchStyle,
  meter: Meter,
): MoveCode {
  const score = (depth: number, floor: number, ceiling: number): number => {
    if (position.isOver) return position.lead * PIECE + Math.sign(position.lead) * (WIN + depth);
    if (depth === 0) return appraise(position, style);
    const replies = ordered(position, position.moves());
    let best = replies.length > 0 ? -Infinity : afterPass(depth, floor, ceiling);
    for (const reply of replies) {
      best = Math.max(best, after(reply, depth, Math.max(floor, best), ceiling));
      if (best >= ceiling || meter.spend()) break;
    }
    return best;
  };

  const after = (move: MoveCode, depth: number, floor: number, ceiling: number): number => {
    const undo = position.make(move);
    const value = -score(depth - 1, -ceiling, -floor);
    position.unmake(move, undo);
    return value;
  };

  const afterPass = (depth: number, floor: number, ceiling: number): number => {
    position.pass();
    const value = -score(depth - 1, -ceiling, -floor);
    position.pass();
    return value;
  };

  const ranking = ordered(position, moves);
  for (let depth = 1; depth <= style.depth && ranking.length > 1 && meter.mayDeepen; depth++) {
    let best = -Infinity;
    // The last depth's choice comes first, so a depth that is cut short can only improve on it.
    for (const move of [...ranking]) {
      const value = after(move, depth, best, Infinity);
      if (meter.spent) break;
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

/** The lead, and against each side the square of the number of its pieces round each gap. */
function appraise({ lead, cells, side }: Position, { positional }: SearchStyle): number {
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
  giveaway: (position, moves) => maxBy(moves, (move) => -gainOf(position, move)),
  random: (_, moves) => maxBy(moves, () => 0),
  recruit: (position, moves, random) =>
    maxBy(moves, (move) => gainOf(position, move) + RECRUIT_BLUR * random()),
  sergeant: (position, moves) => maxBy(moves, (move) => gainOf(position, move)),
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
      return moveOf(LEVELS[level](position, shuffled(position.moves(), random), random, budget));
    },
  }),
  gridOf: () => GRID,
  checkSetup: (_, setup) => checkSetup(setup),
  explainIllegalMove(view, move) {
    const checked = checkMove(positionOf(view), move);
    return checked.ok ? refuse('game-over') : checked;
  },
};
