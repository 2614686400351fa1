/** The levels that think: beliefs give each strike a value, a plan rates each step, and a search checks both. */
import type { Random } from '../../base/random.js';
import { codeOf, type Move } from '../../games/grid.js';
import { EMPTY } from '../../games/stratego/cell.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Budget, Meter } from '../budget.js';
import type { Player } from '../player.js';
import { beliefsOf } from './beliefs.js';
import { Appraisal } from './evaluation.js';
import { Watch } from './flag-defence.js';
import { Dossier } from './information-set.js';
import { Campaign } from './planner.js';
import { Search } from './search.js';
import { deploy } from './setup-generator.js';

export interface Talent {
  /** In plies, beyond which only strikes are followed. */
  readonly depth: number;
  /** Reads ranks from where pieces started and how they behave, and keeps watch over its goal. */
  readonly shrewd: boolean;
  /** Points of noise in its judgement of each move. */
  readonly whim: number;
}

/** A step this far from every enemy changes no fight, so only the most promising few are searched. */
const REMOTE_STEPS = 4;
const REMOTE_MOVES = 3;
/** Scores this close are equal. */
const ROUNDING = 1e-9;
/** Every move is searched one ply deep, whatever the budget. */
const UNLIMITED: Budget = { thinkMs: Infinity };

interface Candidate {
  readonly move: Move;
  /** What the plan thinks of it. */
  readonly promise: number;
}

export function thinker(talent: Talent): (random: Random, budget: Budget) => Player<StrategoView> {
  return (random, budget) => thinkingPlayer(talent, random, budget);
}

function thinkingPlayer(talent: Talent, random: Random, budget: Budget): Player<StrategoView> {
  let dossier: Dossier | undefined;
  return {
    setUp: ({ variant, color }) => deploy(variant, color, random),
    move(view) {
      const meter = new Meter(budget);
      dossier = Dossier.of(view, dossier);
      const appraisal = new Appraisal(dossier, view, beliefsOf(dossier, view, talent.shrewd));
      const candidates = candidatesOf(dossier, appraisal, view, talent, random);
      const glance = new Meter(UNLIMITED);
      promoteBest(candidates, new Search(dossier, appraisal, glance), glance, 1);
      const search = new Search(dossier, appraisal, meter);
      for (let depth = 2; depth <= talent.depth && candidates.length > 1 && meter.mayDeepen; depth++) {
        promoteBest(candidates, search, meter, depth);
      }
      const [chosen] = candidates;
      if (!chosen) throw new RangeError('There is no move to choose.');
      return chosen.move;
    },
  };
}

/** The moves worth searching, the most promising first. */
function candidatesOf(
  dossier: Dossier,
  appraisal: Appraisal,
  view: StrategoView,
  { shrewd, whim }: Talent,
  random: Random,
): Candidate[] {
  const { position, terrain, side } = dossier;
  const campaign = new Campaign(dossier, appraisal);
  const watch = shrewd ? new Watch(dossier, appraisal) : undefined;
  const enemies = dossier.squaresOf(side ^ 1);
  const isRemote = ({ from, to }: Move) =>
    enemies.every(
      (enemy) => Math.min(terrain.distance(from, enemy), terrain.distance(to, enemy)) >= REMOTE_STEPS,
    );
  const promiseOf = (move: Move) =>
    (position.board.at(move.to) === EMPTY ? campaign.progress(move) : 0) + (watch?.relief(move) ?? 0);
  const lawful = view.moves.filter(({ from, to }) => !position.isRepetition(codeOf(from, to)));
  let remote = 0;
  return (lawful.length > 0 ? lawful : view.moves)
    .map((move) => ({ move, promise: promiseOf(move) + whim * random() }))
    .sort((a, b) => b.promise - a.promise)
    .filter(({ move }) => !isRemote(move) || ++remote <= REMOTE_MOVES);
}

/** Searches each candidate in turn, and moves each new best to the front. */
function promoteBest(candidates: Candidate[], search: Search, meter: Meter, depth: number): void {
  let best = -Infinity;
  for (const [index, { move, promise }] of [...candidates].entries()) {
    const score = promise + search.scoreOf(codeOf(move.from, move.to), depth, best - promise);
    if (meter.spent) return;
    if (score <= best + ROUNDING) continue;
    best = score;
    candidates.unshift(...candidates.splice(index, 1));
  }
}
