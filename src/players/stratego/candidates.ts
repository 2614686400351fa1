/** The moves that are worth a look, and their scores from the planner, the races and the search. */
import { codeOf, type Move } from '../../games/grid.js';
import { EMPTY } from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import type { Search } from './search.js';

export interface Candidate {
  readonly move: Move;
  readonly planScore: number;
  readonly attackScore: number;
  readonly defenceScore: number;
  /** Those and the search's together. */
  readonly score: number;
}

/** A step this far from every enemy affects no tactics, so only the best few such steps are searched. */
const REMOTE_STEPS = 4;
const REMOTE_MOVES = 5;
/** A move that is this many points worse than the best is never played. */
export const MAX_GAP = 12;
/** Scores this close are equal. */
const ROUNDING = 1e-9;

/** Every move of the view, not yet searched, the most promising first. */
export function plannedMoves({ view, evaluation, planner, races }: Assessment): Candidate[] {
  return view.moves
    .map((move) => {
      const planScore = evaluation.info.board.at(move.to) === EMPTY ? planner.progress(move) : 0;
      const attackScore = races.scoreOf(move, true);
      const defenceScore = races.scoreOf(move, false);
      return { move, planScore, attackScore, defenceScore, score: planScore + attackScore + defenceScore };
    })
    .sort((a, b) => b.score - a.score);
}

export function candidatesOf(assessment: Assessment): Candidate[] {
  const { position, terrain } = assessment.evaluation.info;
  const isRemote = ({ from, to }: Move) =>
    assessment.matchups.enemies.every(
      ({ square }) => Math.min(terrain.distance(from, square), terrain.distance(to, square)) >= REMOTE_STEPS,
    );
  const planned = plannedMoves(assessment);
  const allowed = planned.filter(({ move }) => !position.isRepetition(codeOf(move.from, move.to)));
  let remote = 0;
  return (allowed.length > 0 ? allowed : planned).filter(
    ({ move }) => !isRemote(move) || ++remote <= REMOTE_MOVES,
  );
}

/**
 * Searches the candidates in turn, and returns those for which the budget was enough. The first `contenders`
 * are scored if they come within MAX_GAP of the best, and the others only if they beat it. The rest get -Infinity.
 */
export function searchEach(
  candidates: readonly Candidate[],
  search: Search,
  depth: number,
  contenders: number,
): Candidate[] {
  const searched: Candidate[] = [];
  let best = -Infinity;
  for (const { move, planScore, attackScore, defenceScore } of candidates) {
    const planned = planScore + attackScore + defenceScore;
    const floor = best - planned - (searched.length < contenders ? MAX_GAP : 0);
    const gain = search.scoreOf(codeOf(move.from, move.to), depth, floor);
    if (search.meter.exhausted) break;
    const score = gain > floor + ROUNDING ? planned + gain : -Infinity;
    best = Math.max(best, score);
    searched.push({ move, planScore, attackScore, defenceScore, score });
  }
  return searched;
}
