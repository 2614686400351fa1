/** How likely the marshal is to play each move: a rule from its score, corrected by the policy network. */
import { EMPTY, kindIn } from '../../games/stratego/cell.js';
import type { Assessment } from './assessment.js';
import { type Candidate, MAX_GAP } from './candidates.js';
import { MOVE_INPUTS, MoveFeatures } from './move-features.js';
import type { Network } from './network.js';

export const POLICY_INPUTS = MOVE_INPUTS + 2;

/** By the rule, a move's odds fall with this power of its gap to the best score, counted in units. */
const GAP_POWER = 2.4;

export interface Preference {
  readonly inputs: readonly number[];
  readonly logOdds: number;
}

/** The policy in one position: how much it likes a move, given the move with the best score. */
export function policyIn(assessment: Assessment, network: Network) {
  const features = new MoveFeatures(assessment);
  const { policyWeight, gapUnit, gambleUnitShare } = assessment.evaluation.parameters;
  return (candidate: Candidate, best: Candidate): Preference => {
    const gap = best.score - candidate.score;
    if (gap >= MAX_GAP) return { inputs: [], logOdds: -Infinity };
    const unit =
      gapUnit + gambleUnitShare * Math.max(stakeOf(assessment, candidate), stakeOf(assessment, best));
    const units = Math.log1p(gap / unit);
    const inputs = features.of(candidate);
    inputs.push(units / 2, Math.log1p(gap));
    return { inputs, logOdds: policyWeight * network.run(inputs) - GAP_POWER * units };
  };
}

/** The points that a strike at a hidden piece can be expected to lose. */
function stakeOf({ evaluation }: Assessment, { move }: Candidate): number {
  const mover = evaluation.info.board.at(move.from);
  const target = evaluation.info.board.at(move.to);
  if (target === EMPTY) return 0;
  const { win, defender } = evaluation.strikeOdds(mover, target);
  return defender.hidden ? (1 - win) * (evaluation.material.ours.values[kindIn(mover)] ?? 0) : 0;
}
