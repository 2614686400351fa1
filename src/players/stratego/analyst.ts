import { codeOf } from '../../games/grid.js';
import { EMPTY, kindIn } from '../../games/stratego/cell.js';
import { survivorOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Analyst } from '../analyst.js';
import { BudgetMeter } from '../budget.js';
import { beliefsOf } from './beliefs.js';
import { Evaluation } from './evaluation.js';
import { InformationSet } from './information-set.js';
import { Search } from './search.js';

export function strategoAnalyst(): Analyst<StrategoView> {
  let info: InformationSet | undefined;
  const look = (view: StrategoView) => {
    const known = InformationSet.of(view, info);
    info = known;
    const evaluation = new Evaluation(known, view, beliefsOf(known, view, true));
    const worth = (side: number) =>
      known.position
        .piecesOf(side)
        .filter((cell) => !known.board.isStill(cell))
        .flatMap((cell) => evaluation.modelOf(cell).ranks)
        .filter(({ kind }) => view.variant.kinds[kind]?.movement !== 'still')
        .reduce((sum, { chance, value }) => sum + chance * value, 1);
    const [ours, theirs] = [worth(known.side), worth(known.side ^ 1)];
    const chance = (gain: number) => 1 / (1 + Math.exp((-8 * (ours + gain - theirs)) / (ours + theirs)));
    return { known, evaluation, chance };
  };
  return {
    chanceOf: (view) => look(view).chance(0),
    rateMoves(view) {
      const { known, evaluation, chance } = look(view);
      const search = new Search(known, evaluation, new BudgetMeter({ thinkMs: Infinity }));
      return view.moves
        .map((move) => {
          const [mover, target] = [known.board.at(move.from), known.board.at(move.to)];
          const share = (survivor: string) =>
            evaluation
              .modelOf(target)
              .ranks.filter(({ kind }) => survivorOf(view.variant, kindIn(mover), kind) === survivor)
              .reduce((sum, rank) => sum + rank.chance, 0);
          const odds =
            target === EMPTY
              ? undefined
              : { win: share('attacker'), tie: share('neither'), loss: share('defender') };
          return { move, chance: chance(search.scoreOf(codeOf(move.from, move.to), 3, -Infinity)), odds };
        })
        .sort((a, b) => b.chance - a.chance);
    },
  };
}
