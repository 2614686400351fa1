import { EMPTY, isJump, neighbors, type Position, SQUARES } from '../../games/backstab/position.js';
import { type MoveCode, toOf } from '../../games/grid.js';
import { type Budget, BudgetMeter } from '../budget.js';

/** Scores are in sixteenths of a piece, for the side to move. */
export const PIECE = 16;
export const WIN = 1000 * PIECE;
/** The weight of the penalty for pieces that the opponent could flip by landing beside them. */
const EXPOSURE = 2;

interface SearchConfig {
  readonly depth: number;
  /** Also weighs how tightly each side's pieces hold together. */
  readonly positional: boolean;
}

/** What a move adds to its side's lead at once. */
export function gainOf(position: Position, move: MoveCode): number {
  return 2 * position.flipsAt(toOf(move)) + (isJump(move) ? 0 : 1);
}

/** Alpha-beta, for the side to move. Once the meter is exhausted, its scores mean nothing. */
export function alphaBeta(positional: boolean, meter: BudgetMeter) {
  return function score(position: Position, depth: number, alpha = -Infinity, beta = Infinity): number {
    if (position.isOver) return position.lead * PIECE + Math.sign(position.lead) * (WIN + depth);
    if (depth === 0) return evaluate(position, positional);
    const moves = ordered(position, position.moves());
    if (moves.length === 0) return -score(position.afterPass(), depth - 1, -beta, -alpha);
    let best = -Infinity;
    for (const move of moves) {
      best = Math.max(best, -score(position.after(move), depth - 1, -beta, -Math.max(alpha, best)));
      if (best >= beta || meter.countNode()) break;
    }
    return best;
  };
}

/** By iterative deepening. Among equal moves, the first in `moves` is chosen. */
export function bestMove(
  position: Position,
  moves: MoveCode[],
  config: SearchConfig,
  budget: Budget,
): MoveCode {
  const meter = new BudgetMeter(budget);
  const score = alphaBeta(config.positional, meter);
  const ranking = ordered(position, moves);
  for (let depth = 1; depth <= config.depth && ranking.length > 1 && meter.mayDeepen; depth++) {
    let best = -Infinity;
    // The last depth's choice comes first, so a depth that is cut short can only improve on it.
    for (const move of [...ranking]) {
      const value = -score(position.after(move), depth - 1, -Infinity, -best);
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
function evaluate({ lead, cells, side }: Position, positional: boolean): number {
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
