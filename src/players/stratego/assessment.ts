import { type Cell, sideIn } from '../../games/stratego/cell.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { Beliefs } from './beliefs.js';
import { Evaluation } from './evaluation.js';
import { InformationSet } from './information-set.js';
import { Matchups } from './matchups.js';
import { type Material, materialOf } from './material.js';
import { Planner } from './planner.js';
import { Races } from './races.js';
import type { Weights } from './weights.js';

/** All that one side makes of a position before it searches. Valid until the next is made. */
export interface Assessment {
  readonly view: StrategoView;
  readonly evaluation: Evaluation;
  readonly matchups: Matchups;
  readonly planner: Planner;
  readonly races: Races;
}

/** What holds for a whole game, and what holds until the next strike. */
interface Memory {
  readonly info: InformationSet;
  readonly beliefs: Beliefs;
  readonly enemyBeliefs: Beliefs;
  sinceStrike?: { readonly ply: number; readonly material: Material };
}

/** An assessment depends on the view alone. Keeping the assessor from move to move only saves time. */
export class Assessor {
  private memory: Memory | undefined;

  /** Unless `learnt`, it guesses ranks by counting alone, and sees no race for a goal. */
  constructor(
    private readonly weights: Weights,
    private readonly learnt: boolean,
  ) {}

  assess(view: StrategoView): Assessment {
    const { parameters, networks } = this.weights;
    const memory = this.recall(view);
    const { info, beliefs, enemyBeliefs } = memory;
    const ply = view.plies - info.position.quietPlies;
    if (memory.sinceStrike?.ply !== ply)
      memory.sinceStrike = { ply, material: materialOf(info, view, parameters) };
    const { material } = memory.sinceStrike;
    beliefs.update();
    enemyBeliefs.update();
    const evaluation = new Evaluation(info, parameters, material, beliefs, enemyBeliefs);
    const matchups = new Matchups(evaluation);
    const planner = new Planner(evaluation, matchups);
    return {
      view,
      evaluation,
      matchups,
      planner,
      races: new Races(evaluation, this.learnt ? networks : undefined),
    };
  }

  private recall(view: StrategoView): Memory {
    if (this.memory?.info.isPrefixOf(view) && follow(this.memory, view).agreesWith(view)) return this.memory;
    const info = new InformationSet(view);
    const weights = this.learnt ? this.weights : undefined;
    const beliefs = new Beliefs(info, info.side ^ 1, weights);
    this.memory = { info, beliefs, enemyBeliefs: new Beliefs(info, info.side, weights) };
    follow(this.memory, view);
    return this.memory;
  }
}

function follow({ info, beliefs, enemyBeliefs }: Memory, view: StrategoView): InformationSet {
  return info.follow(view, (piece: Cell, kind: number) =>
    (sideIn(piece) === info.side ? enemyBeliefs : beliefs).observe(piece, kind),
  );
}
