/** Scores moves by whether a piece that can stop an intruder would reach our goal before it. */

import { total } from '../../base/numbers.js';
import { distancesFrom, type Move, type Square } from '../../games/grid.js';
import { belongsTo, kindIn, MOVED, REVEALED } from '../../games/stratego/cell.js';
import { survivorOf } from '../../games/stratego/variant.js';
import type { Evaluation } from './evaluation.js';
import type { InformationSet } from './information-set.js';
import type { Parameters } from './parameters.js';
import { FLAG } from './roles.js';

/** An enemy further than this from every entry is ignored. */
const MAX_THREAT_STEPS = 10;
/** The distance of a defender that cannot get there, or does not exist. */
const UNREACHABLE = 99;

/** A square from which the goal, or a Bomb beside it, can be struck. */
export interface Entry {
  readonly steps: readonly number[];
  /** The kind that is struck from it. */
  readonly target: number;
}

/** For each entry: the distances to it by square. */
type Routes = readonly (readonly number[])[];

interface Threat {
  readonly square: Square;
  readonly points: number;
  readonly routes: Routes;
  readonly defenders: readonly Square[];
  /** The points at risk as the defenders stand. */
  readonly risk: number;
}

/** They change only with a strike. */
export function entriesOf(info: InformationSet): Entry[] {
  const { terrain, position, board, roles } = info;
  const passable = (square: Square) => !position.variant.lakes.has(square) && !isWall(info, square);
  return info.ours
    .filter((square) => roles[kindIn(board.at(square))] === FLAG)
    .flatMap((goal) => [goal, ...terrain.beside(goal).filter((square) => isWall(info, square))])
    .flatMap((wall) =>
      terrain
        .beside(wall)
        .filter(passable)
        .map((entry) => ({
          steps: distancesFrom(position.variant, [entry], passable),
          target: kindIn(board.at(wall)),
        })),
    );
}

function isWall({ board, side }: InformationSet, square: Square): boolean {
  return belongsTo(board.at(square), side) && board.isStill(board.at(square));
}

export class FlagDefence {
  private readonly threats: Threat[] = [];

  constructor(
    private readonly evaluation: Evaluation,
    entries: readonly Entry[],
  ) {
    const { info } = evaluation;
    const guards = info.ours.filter((square) => !isWall(info, square));
    for (const target of new Set(entries.map((entry) => entry.target))) {
      const routes = entries.filter((entry) => entry.target === target).map(({ steps }) => steps);
      for (const square of info.theirs) this.addThreat(square, target, routes, guards);
    }
  }

  /** The points at risk from all threats together. */
  get risk(): number {
    return total(this.threats.map((threat) => threat.risk));
  }

  /** The points by which a move makes the goal safer. */
  scoreOf({ from, to }: Move): number {
    let points = 0;
    for (const threat of this.threats) {
      if (threat.square !== to && threat.defenders.includes(from))
        points += threat.risk - riskOf(threat, from, to, this.evaluation.parameters);
    }
    return points;
  }

  private addThreat(square: Square, target: number, routes: Routes, guards: readonly Square[]): void {
    const { info, parameters, material } = this.evaluation;
    const { board, variant } = info.position;
    const enemy = board.at(square);
    if (!(enemy & (MOVED | REVEALED)) || board.isStill(enemy)) return;
    const near = routes.filter((steps) => (steps[square] ?? Infinity) <= MAX_THREAT_STEPS);
    if (near.length === 0) return;
    const { ranks } = this.evaluation.modelOf(enemy);
    const able = ranks.filter(({ kind }) => survivorOf(variant, kind, target) === 'attacker');
    const chance = total(able.map((rank) => rank.chance));
    if (chance === 0) return;
    const stops = variant.kinds.map((_, kind) => {
      let stopped = 0;
      for (const rank of able)
        if (survivorOf(variant, kind, rank.kind) !== 'defender') stopped += rank.chance;
      return 2 * stopped >= chance;
    });
    const share = info.roles[target] === FLAG ? parameters.openGoalShare : parameters.walledGoalShare;
    const defenders = guards.filter((guard) => stops[kindIn(board.at(guard))]);
    const threat = {
      square,
      points: share * material.ours.goal * chance ** parameters.suspicionPower,
      routes: near,
      defenders,
      risk: 0,
    };
    threat.risk = riskOf(threat, square, square, parameters);
    this.threats.push(threat);
  }
}

/** The points at risk from a threat, once any defender on `from` has moved to `to`. */
function riskOf(
  { square, points, routes, defenders }: Threat,
  from: Square,
  to: Square,
  { threatDecay, lateDecay }: Parameters,
): number {
  let worst = 0;
  for (const steps of routes) {
    const distance = steps[square] ?? UNREACHABLE;
    let nearest = UNREACHABLE;
    for (const defender of defenders)
      nearest = Math.min(nearest, steps[defender === from ? to : defender] ?? UNREACHABLE);
    const late = nearest - Math.max(1, distance - 1);
    if (late > 0) worst = Math.max(worst, threatDecay ** distance * (1 - lateDecay ** late));
  }
  return points * worst;
}
