import { maxBy } from '../../base/numbers.js';
import { countIn, EMPTY, isJump, type Position } from '../../games/backstab/position.js';
import { type BackstabView, positionOf } from '../../games/backstab/view.js';
import { codeOf, moveOf, toOf } from '../../games/grid.js';
import type { Analyst } from '../analyst.js';
import { type Budget, BudgetMeter } from '../budget.js';
import { alphaBeta, gainOf, PIECE, WIN } from './search.js';

/**
 * The log odds of the side to move are lead / (scale + perEmpty * empty squares), in pieces.
 * `npm run bench -- backstab-fit` fits these to self-play.
 */
export const FIT = { scale: 0.77, perEmpty: 0.21 };

/** Scores up to this depth are finished whatever the budget. */
const MIN_DEPTH = 2;
const MAX_DEPTH = 40;

/** A lead in pieces for the side to move, or an infinite one where the search has seen the end. */
export interface Outlook {
  readonly lead: number;
  readonly empty: number;
}

export function chanceFrom({ lead, empty }: Outlook, { scale, perEmpty } = FIT): number {
  return 1 / (1 + Math.exp(-lead / (scale + perEmpty * empty)));
}

export function outlookOf(position: Position, budget: Budget): Outlook {
  const [lead = 0] = deepen(budget, (score, depth) => [score(position, depth)]);
  return { lead, empty: countIn(position.cells, EMPTY) };
}

export function backstabAnalyst(): Analyst<BackstabView> {
  return {
    chanceOf(view, budget) {
      const chance = chanceFrom(outlookOf(positionOf(view), budget));
      return view.turn === view.color ? chance : 1 - chance;
    },
    rateMoves(view, budget) {
      const position = positionOf(view);
      const moves = position.moves();
      const empty = countIn(position.cells, EMPTY);
      const leads = deepen(budget, (score, depth) =>
        moves.map((move) => -score(position.after(move), depth - 1)),
      );
      return view.moves
        .map((move) => {
          const code = codeOf(move.from, move.to);
          // All clones onto one square are the same move, which was searched once.
          const index = moves.findIndex((each) =>
            isJump(code) ? each === code : !isJump(each) && toOf(each) === move.to,
          );
          const chance = chanceFrom({ lead: leads[index] ?? 0, empty });
          return { move, chance, reply: greediestReply(position.after(code)) };
        })
        .sort((a, b) => b.chance - a.chance);
    },
  };
}

/**
 * Leads in pieces, as deep as the budget allows. The side that moves last in a search always looks
 * better than it stands, so each is the mean of the last two depths.
 */
function deepen(
  budget: Budget,
  scoresAt: (score: ReturnType<typeof alphaBeta>, depth: number) => number[],
): number[] {
  const meter = new BudgetMeter(budget);
  const unlimited = alphaBeta(true, new BudgetMeter({ thinkMs: Infinity }));
  let [earlier, latest] = [scoresAt(unlimited, MIN_DEPTH - 1), scoresAt(unlimited, MIN_DEPTH)];
  const isOpen = (score: number): boolean => Math.abs(score) < WIN;
  for (let depth = MIN_DEPTH + 1; depth <= MAX_DEPTH && meter.mayDeepen && latest.some(isOpen); depth++) {
    const scores = scoresAt(alphaBeta(true, meter), depth);
    if (meter.exhausted) break;
    [earlier, latest] = [latest, scores];
  }
  return latest.map((score, index) =>
    isOpen(score) ? (score + (earlier[index] ?? score)) / 2 / PIECE : score * Infinity,
  );
}

/** The answer that gains most at once, if it flips anything. */
function greediestReply(position: Position) {
  const replies = position.moves().filter((reply) => position.flipsAt(toOf(reply)) > 0);
  return replies.length > 0 ? moveOf(maxBy(replies, (each) => gainOf(position, each))) : undefined;
}
