/** The reasons for a turning point in Stratego. They name only what the mover could see. */

import { COLOR_NAMES, opposite } from '../base/color.js';
import type { Square } from '../games/grid.js';
import { allSquares, distancesFrom, type Move, makeSquare, moveName, neighborsOf } from '../games/grid.js';
import { isMobile, kindOf, survivorOf } from '../games/stratego/variant.js';
import { deduced, type Ply, type StrategoView } from '../games/stratego/view.js';
import type { RatedMove, StrikeChances } from '../players/analyst.js';

/** An enemy this many steps from the Flag is a danger to it. */
const NEAR_GOAL_STEPS = 4;

export function outcomeOfStrike({ strike }: Ply): keyof StrikeChances | undefined {
  return strike && ({ attacker: 'win', neither: 'tie', defender: 'loss' } as const)[strike.survivor];
}

/** The first reason that fits, from the gravest and plainest down. */
export function explainStratego(view: StrategoView, played: RatedMove, best: RatedMove): string {
  const { variant } = view;
  const { move, odds } = played;
  const mover = nameAt(view, move.from);
  const threats = threatsAfter(view, played);
  // A threat that the better move leaves too is not what tells the two apart.
  const anyway = threatsAfter(view, best).map(({ victim }) => victim);
  const avoidable = threats.filter(({ victim }) => !anyway.includes(victim));

  const onGoal = avoidable.find(({ victim }) => isGoal(view, victim));
  if (onGoal) {
    const enemy = COLOR_NAMES[opposite(view.color)];
    return `This let ${enemy} reach the ${nameAt(view, onGoal.victim)}, by ${moveName(variant, onGoal)}.`;
  }
  if (odds && odds.loss >= 0.5) {
    const known = kindAt(view, move.to) !== undefined;
    return `The ${mover} struck ${enemyAt(view, move.to)}${known ? ', which beats it' : ' at poor odds'}.`;
  }
  const [threat] = avoidable;
  if (threat) {
    const [enemy, reply] = [enemyAt(view, threat.from), moveName(variant, threat)];
    if (threat.victim !== move.from)
      return `This left the ${nameAt(view, threat.victim)} to be taken by ${enemy}: ${reply}.`;
    const risk = kindAt(view, threat.from) === undefined ? 'might' : 'could';
    return `The ${mover} ${odds ? 'struck within reach of' : 'walked into'} ${enemy}, which ${risk} take it: ${reply}.`;
  }
  if (best.odds && best.odds.win > 0.5) {
    const verb = kindAt(view, best.move.to) === undefined ? 'had good odds against' : 'could take';
    return `This missed a capture: the ${nameAt(view, best.move.from)} ${verb} ${enemyOn(view, best.move.to)}.`;
  }
  if (odds && odds.tie >= 0.5) return `Trading the ${mover} for its equal helped the other side more.`;
  if (odds && odds.win < 1) return `The strike risked the ${mover} for too little.`;
  return explainBetter(view, best);
}

/** For a move with no plain fault: what the better one would have done. */
function explainBetter(view: StrategoView, { move, odds }: RatedMove): string {
  const { variant, pieces, color } = view;
  const piece = nameAt(view, move.from);
  if (odds) return `It was worth risking the ${piece} to strike ${enemyOn(view, move.to)}.`;

  const stepsFrom = (start: Square) => {
    const steps = distancesFrom(variant, [start], (square) => !variant.lakes.has(square));
    return (square: Square): number => steps[square] ?? Infinity;
  };
  const [before, after] = [stepsFrom(move.from), stepsFrom(move.to)];
  const approached = allSquares(variant)
    .filter((square) => pieces[square]?.color === opposite(color) && after(square) < before(square))
    .sort((a, b) => after(a) - after(b));

  const goal = allSquares(variant).find((square) => pieces[square]?.color === color && isGoal(view, square));
  if (goal !== undefined) {
    const fromGoal = stepsFrom(goal);
    const intruder = approached.find((at) => pieces[at]?.moved && fromGoal(at) <= NEAR_GOAL_STEPS);
    if (intruder !== undefined)
      return `The ${piece} was needed to keep ${enemyOn(view, intruder)} from the ${nameAt(view, goal)}.`;
  }
  const prey = approached.find((square) => beats(view, move.from, square));
  if (prey !== undefined) return `The ${piece} could have closed in on ${enemyOn(view, prey)}.`;
  return `Nothing was lost at once, but the ${piece} would have stood better on ${makeSquare(variant, move.to)}.`;
}

/** An enemy's strike. `victim` is where its target stood before the mover's own move. */
type Threat = Move & { readonly victim: Square };

/** The analyst's reply if it is a strike, then the strikes by neighbours that are sure to win. */
function threatsAfter(view: StrategoView, { move, reply }: RatedMove): Threat[] {
  const { variant, pieces, color } = view;
  const strikesOn = (to: Square): Threat[] => {
    const victim = to === move.to ? move.from : to;
    if (to === move.from || pieces[victim]?.color !== color) return [];
    const mayTakeGoal = (from: Square) => isGoal(view, victim) && kindAt(view, from) === undefined;
    const sure = neighborsOf(variant, to).filter(
      (from) =>
        from !== move.to &&
        pieces[from]?.color === opposite(color) &&
        (beats(view, from, victim) || mayTakeGoal(from)),
    );
    return [...(reply?.to === to ? [reply.from] : []), ...sure].map((from) => ({ from, to, victim }));
  };
  const isReply = ({ to }: Move) => Number(to === reply?.to);
  return allSquares(variant)
    .flatMap(strikesOn)
    .sort((a, b) => isReply(b) - isReply(a));
}

/** Whether both ranks are known, and the first can strike the second and win. */
function beats(view: StrategoView, from: Square, to: Square): boolean {
  const [attacker, defender] = [kindAt(view, from), kindAt(view, to)];
  if (attacker === undefined || defender === undefined || !isMobile(view.variant, attacker)) return false;
  return survivorOf(view.variant, attacker, defender) === 'attacker';
}

function kindAt({ variant, pieces }: StrategoView, square: Square): number | undefined {
  const piece = pieces[square] && deduced(variant, pieces[square]);
  return piece && 'kind' in piece ? piece.kind : undefined;
}

function isGoal(view: StrategoView, square: Square): boolean {
  const kind = kindAt(view, square);
  return kind !== undefined && kindOf(view.variant, kind).goal;
}

function nameAt(view: StrategoView, square: Square): string {
  const kind = kindAt(view, square);
  return kind === undefined ? 'piece' : kindOf(view.variant, kind).name;
}

/** "a known Marshal", "an unmoved piece". */
function enemyAt(view: StrategoView, square: Square): string {
  if (kindAt(view, square) !== undefined) return `a known ${nameAt(view, square)}`;
  return view.pieces[square]?.moved ? 'a hidden piece' : 'an unmoved piece';
}

function enemyOn(view: StrategoView, square: Square): string {
  return `${enemyAt(view, square)} on ${makeSquare(view.variant, square)}`;
}
