import { codeOf, type Move, moveOf } from '../../games/grid.js';
import { EMPTY } from '../../games/stratego/cell.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Analyst, StrikeChances } from '../analyst.js';
import { BudgetMeter } from '../budget.js';
import { type Assessment, Assessor } from './assessment.js';
import { plannedMoves } from './candidates.js';
import type { Evaluation } from './evaluation.js';
import { sigmoid } from './network.js';
import { Search } from './search.js';
import { VALUE_DEPTH, valueInputs } from './value.js';
import type { Weights } from './weights.js';

const MAX_DEPTH = 8;

interface ScoredMove {
  readonly move: Move;
  readonly score: number;
  readonly reply: Move | undefined;
}

/** The value network gives the chance after the best move. Any other has less, by the points that it gives up. */
export function strategoAnalyst(weights: Weights): Analyst<StrategoView> {
  const assessor = new Assessor(weights, true);
  const logOddsOf = (assessment: Assessment) => {
    const pending = new Search(assessment.evaluation).pendingGain(VALUE_DEPTH);
    return weights.networks.value.logOddsOf(valueInputs(assessment, pending));
  };
  return {
    chanceOf: (view) => sigmoid(logOddsOf(assessor.assess(view))),
    rateMoves(view, budget) {
      const meter = new BudgetMeter(budget);
      const assessment = assessor.assess(view);
      const { evaluation } = assessment;
      let scored = scoreMoves(assessment, new Search(evaluation), VALUE_DEPTH);
      for (let depth = VALUE_DEPTH + 1; depth <= MAX_DEPTH && meter.mayDeepen; depth++) {
        const deeper = scoreMoves(assessment, new Search(evaluation, meter), depth);
        if (!meter.exhausted) scored = deeper;
      }
      const best = scored[0]?.score ?? 0;
      const logOdds = logOddsOf(assessment);
      return scored.map(({ move, score, reply }) => ({
        move,
        chance: sigmoid(logOdds - evaluation.material.logOddsPerPoint * (best - score)),
        reply,
        odds: oddsOf(evaluation, move),
      }));
    },
  };
}

/** Best first. */
function scoreMoves(assessment: Assessment, search: Search, depth: number): ScoredMove[] {
  return plannedMoves(assessment)
    .map(({ move, score }) => {
      const gain = search.scoreOf(codeOf(move.from, move.to), depth, -Infinity);
      const reply = gain < 0 ? search.lastReply : undefined;
      return { move, score: score + gain, reply: reply === undefined ? undefined : moveOf(reply) };
    })
    .sort((a, b) => b.score - a.score);
}

function oddsOf(evaluation: Evaluation, { from, to }: Move): StrikeChances | undefined {
  const { board } = evaluation.info;
  if (board.at(to) === EMPTY) return undefined;
  const { win, loss } = evaluation.strikeOdds(board.at(from), board.at(to));
  return { win, tie: Math.max(0, 1 - win - loss), loss };
}
