import type { StrategoView } from '../../games/stratego/view.js';
import { Beliefs } from './beliefs.js';
import { Evaluation } from './evaluation.js';
import { type Entry, entriesOf, FlagDefence } from './flag-defence.js';
import { InformationSet } from './information-set.js';
import { type Material, materialOf } from './material.js';
import { Planner } from './planner.js';
import type { Weights } from './weights.js';

/** All that one side makes of a position before it searches. Valid until the next is made. */
export interface Assessment {
  readonly view: StrategoView;
  readonly evaluation: Evaluation;
  readonly planner: Planner;
  readonly defence: FlagDefence;
}

/** What holds for a whole game, and what holds until the next strike. */
interface Memory {
  readonly info: InformationSet;
  readonly beliefs: Beliefs;
  readonly enemyBeliefs: Beliefs;
  sinceStrike?: { readonly ply: number; readonly material: Material; readonly entries: readonly Entry[] };
}

/** An assessment depends on the view alone. Keeping the assessor from move to move only saves time. */
export class Assessor {
  private memory: Memory | undefined;

  /** Without `inference` it guesses ranks by counting alone, and does not defend its goal. */
  constructor(
    private readonly weights: Weights,
    private readonly inference: boolean,
  ) {}

  assess(view: StrategoView): Assessment {
    const { parameters } = this.weights;
    const memory = this.recall(view);
    const { info, beliefs, enemyBeliefs } = memory;
    const ply = view.plies - info.position.quietPlies;
    if (memory.sinceStrike?.ply !== ply) {
      const entries = this.inference ? entriesOf(info) : [];
      memory.sinceStrike = { ply, material: materialOf(info, view, parameters), entries };
    }
    const { material, entries } = memory.sinceStrike;
    beliefs.update(material.theirs.unseen);
    enemyBeliefs.update(material.ours.unseen);
    const evaluation = new Evaluation(info, parameters, material, beliefs, enemyBeliefs);
    return {
      view,
      evaluation,
      planner: new Planner(evaluation),
      defence: new FlagDefence(evaluation, entries),
    };
  }

  private recall(view: StrategoView): Memory {
    const info = InformationSet.of(view, this.memory?.info);
    if (info !== this.memory?.info) {
      const network = this.inference ? this.weights.networks.beliefs : undefined;
      const beliefs = new Beliefs(info, info.side ^ 1, network);
      this.memory = { info, beliefs, enemyBeliefs: new Beliefs(info, info.side, network) };
    }
    return this.memory;
  }
}
