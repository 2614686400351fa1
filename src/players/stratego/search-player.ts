/** The searching levels: beliefs give each strike a value, the planner rates each step, and a search checks both. */
import type { Random } from '../../base/random.js';
import { codeOf, type Move } from '../../games/grid.js';
import { EMPTY } from '../../games/stratego/cell.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Budget, BudgetMeter } from '../budget.js';
import type { Player } from '../player.js';
import { beliefsOf } from './beliefs.js';
import { Evaluation } from './evaluation.js';
import { FlagDefence } from './flag-defence.js';
import { InformationSet } from './information-set.js';
import { Planner } from './planner.js';
import { Search } from './search.js';
import { generateSetup } from './setup-generator.js';

export interface LevelConfig {
  /** In plies, beyond which only strikes are followed. */
  readonly depth: number;
  /** Infers ranks from where pieces started and how they behave, and defends its goal. */
  readonly inference: boolean;
  /** The most random points that are added to each move. */
  readonly noise: number;
}

/** A step this far from every enemy affects no tactics, so only the best few such steps are searched. */
const REMOTE_STEPS = 4;
const REMOTE_MOVES = 3;
/** Scores this close are equal. */
const ROUNDING = 1e-9;

interface Candidate {
  readonly move: Move;
  /** Its score from the planner and the flag defence, before any search. */
  readonly planScore: number;
}

export function searchPlayer(config: LevelConfig, random: Random, budget: Budget): Player<StrategoView> {
  let info: InformationSet | undefined;
  return {
    setUp: ({ variant, color }) => generateSetup(variant, color, random),
    move(view) {
      const meter = new BudgetMeter(budget);
      info = InformationSet.of(view, info);
      const evaluation = new Evaluation(info, view, beliefsOf(info, view, config.inference));
      const candidates = candidatesOf(info, evaluation, view, config, random);
      // Every move is searched one ply deep, whatever the budget.
      searchRoot(candidates, new Search(info, evaluation, new BudgetMeter({ thinkMs: Infinity })), 1);
      const search = new Search(info, evaluation, meter);
      for (let depth = 2; depth <= config.depth && candidates.length > 1 && meter.mayDeepen; depth++) {
        searchRoot(candidates, search, depth);
      }
      const [chosen] = candidates;
      if (!chosen) throw new RangeError('There is no move to choose.');
      return chosen.move;
    },
  };
}

/** The moves worth searching, the most promising first. */
function candidatesOf(
  info: InformationSet,
  evaluation: Evaluation,
  view: StrategoView,
  { inference, noise }: LevelConfig,
  random: Random,
): Candidate[] {
  const { position, terrain, side } = info;
  const planner = new Planner(info, evaluation);
  const defence = inference ? new FlagDefence(info, evaluation) : undefined;
  const enemies = position.squaresOf(side ^ 1);
  const isRemote = ({ from, to }: Move) =>
    enemies.every(
      (enemy) => Math.min(terrain.distance(from, enemy), terrain.distance(to, enemy)) >= REMOTE_STEPS,
    );
  const planScoreOf = (move: Move) =>
    (position.board.at(move.to) === EMPTY ? planner.progress(move) : 0) + (defence?.scoreOf(move) ?? 0);
  const allowed = view.moves.filter(({ from, to }) => !position.isRepetition(codeOf(from, to)));
  let remote = 0;
  return (allowed.length > 0 ? allowed : view.moves)
    .map((move) => ({ move, planScore: planScoreOf(move) + noise * random() }))
    .sort((a, b) => b.planScore - a.planScore)
    .filter(({ move }) => !isRemote(move) || ++remote <= REMOTE_MOVES);
}

/** Searches each candidate in turn, and moves each new best to the front. */
function searchRoot(candidates: Candidate[], search: Search, depth: number): void {
  let best = -Infinity;
  for (const [index, { move, planScore }] of [...candidates].entries()) {
    const score = planScore + search.scoreOf(codeOf(move.from, move.to), depth, best - planScore);
    if (search.meter.exhausted) return;
    if (score <= best + ROUNDING) continue;
    best = score;
    candidates.unshift(...candidates.splice(index, 1));
  }
}
