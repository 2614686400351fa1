/** Scores moves by whether a piece that can stop an intruder would reach our goal before it. */

import { total } from '../../base/numbers.js';
import { distancesFrom, type Move, type Square } from '../../games/grid.js';
import { belongsTo, kindIn, MOVED, REVEALED } from '../../games/stratego/cell.js';
import { survivorOf } from '../../games/stratego/variant.js';
import type { Evaluation } from './evaluation.js';
import type { InformationSet } from './information-set.js';
import { WEIGHTS } from './weights.js';

/** An enemy further than this from every entry is ignored. */
const MAX_THREAT_STEPS = 10;
/** The factor on a threat, for each step of distance. */
const THREAT_DECAY = 0.75;
/** The factor on the chance of stopping an enemy, for each step that the defender is late. */
const LATE_DECAY = 0.75;
/** The distance of a defender that cannot get there, or does not exist. */
const UNREACHABLE = 99;

/** A square from which the goal, or a Bomb beside it, can be struck. */
interface Entry {
  readonly steps: readonly number[];
  /** The kind that is struck from it. */
  readonly target: number;
}

interface Threat {
  readonly square: Square;
  readonly points: number;
  /** For each entry: the distances to it by square, and the enemy's own distance. */
  readonly routes: readonly { readonly steps: readonly number[]; readonly distance: number }[];
  readonly defenders: readonly Square[];
}

export class FlagDefence {
  private readonly threats: readonly Threat[];

  constructor(
    private readonly info: InformationSet,
    private readonly evaluation: Evaluation,
  ) {
    const entries = evaluation.ourGoals.flatMap((goal) => this.entriesOf(goal));
    const { position, side } = info;
    const guards = position.squaresOf(side).filter((square) => !this.isWall(square));
    this.threats = position
      .squaresOf(side ^ 1)
      .flatMap((square) => this.threatsFrom(square, entries, guards));
  }

  /** The points by which a move makes the goal safer. */
  scoreOf({ from, to }: Move): number {
    let points = 0;
    for (const threat of this.threats) {
      if (threat.square !== to && threat.defenders.includes(from))
        points += riskOf(threat, from, from) - riskOf(threat, from, to);
    }
    return points;
  }

  private entriesOf(goal: Square): Entry[] {
    const { terrain, position } = this.info;
    const passable = (square: Square) => !position.variant.lakes.has(square) && !this.isWall(square);
    return [goal, ...terrain.beside(goal).filter((square) => this.isWall(square))].flatMap((wall) =>
      terrain
        .beside(wall)
        .filter(passable)
        .map((entry) => ({
          steps: distancesFrom(position.variant, [entry], passable),
          target: kindIn(position.board.at(wall)),
        })),
    );
  }

  private threatsFrom(square: Square, entries: readonly Entry[], guards: readonly Square[]): Threat[] {
    const { board, variant } = this.info.position;
    const enemy = board.at(square);
    if (!(enemy & (MOVED | REVEALED)) || board.isStill(enemy)) return [];
    const { ranks } = this.evaluation.modelOf(enemy);
    return [...new Set(entries.map(({ target }) => target))].flatMap((target) => {
      const routes = entries
        .filter((entry) => entry.target === target)
        .map(({ steps }) => ({ steps, distance: steps[square] ?? Infinity }));
      const nearest = Math.min(...routes.map(({ distance }) => distance));
      const able = ranks.filter(({ kind }) => survivorOf(variant, kind, target) === 'attacker');
      const chance = total(able.map((rank) => rank.chance));
      if (nearest > MAX_THREAT_STEPS || chance === 0) return [];
      const stops = (guard: Square) => {
        const kind = kindIn(board.at(guard));
        const beaten = able.filter((rank) => survivorOf(variant, kind, rank.kind) !== 'defender');
        return 2 * total(beaten.map((rank) => rank.chance)) >= chance;
      };
      const points = WEIGHTS.goalDefenceShare * this.evaluation.valuesFor(this.info.side).goal * chance;
      return { square, points, routes, defenders: guards.filter(stops) };
    });
  }

  private isWall(square: Square): boolean {
    const { board, side } = this.info;
    return belongsTo(board.at(square), side) && board.isStill(board.at(square));
  }
}

/** The points at risk from a threat, once the defender on `from` has moved to `to`. */
function riskOf({ points, routes, defenders }: Threat, from: Square, to: Square): number {
  let worst = 0;
  for (const { steps, distance } of routes) {
    let nearest = UNREACHABLE;
    for (const square of defenders)
      nearest = Math.min(nearest, steps[square === from ? to : square] ?? UNREACHABLE);
    const late = Math.max(0, nearest - Math.max(1, distance - 1));
    worst = Math.max(worst, THREAT_DECAY ** distance * (1 - LATE_DECAY ** late));
  }
  return points * worst;
}
