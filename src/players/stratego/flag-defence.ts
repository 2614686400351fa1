/** The defence of our goal: someone who can stop an intruder must be able to reach it first. */

import { total } from '../../base/numbers.js';
import { distancesFrom, type Move, type Square } from '../../games/grid.js';
import { belongsTo, kindIn, MOVED, REVEALED } from '../../games/stratego/cell.js';
import { survivorOf } from '../../games/stratego/variant.js';
import type { Appraisal } from './evaluation.js';
import type { Dossier } from './information-set.js';
import { WEIGHTS } from './weights.js';

/** An enemy further than this from a gate can wait. */
const ALARM_STEPS = 10;
/** What is left of a threat that is one step further away. */
const FADING = 0.75;
/** What is left of a defender's lateness with each step that it gains. */
const LATENESS = 0.75;
/** Without a defender, this is how late one counts as. */
const NEVER = 99;

/** A square from which the goal, or a Bomb beside it, can be struck. */
interface Gate {
  readonly steps: readonly number[];
  /** The kind that stands behind it. */
  readonly barrier: number;
}

interface Threat {
  readonly square: Square;
  readonly points: number;
  /** Each way in: the gate's distances, and how far the enemy has to go. */
  readonly ways: readonly { readonly steps: readonly number[]; readonly lead: number }[];
  readonly defenders: readonly Square[];
}

export class Watch {
  private readonly threats: readonly Threat[];

  constructor(
    private readonly dossier: Dossier,
    private readonly appraisal: Appraisal,
  ) {
    const gates = appraisal.ourGoals.flatMap((goal) => this.gatesOf(goal));
    const guards = dossier.squaresOf(dossier.side).filter((square) => !this.isWall(square));
    this.threats = dossier
      .squaresOf(dossier.side ^ 1)
      .flatMap((square) => this.threatsFrom(square, gates, guards));
  }

  /** The points by which a move makes the goal safer. */
  relief({ from, to }: Move): number {
    let points = 0;
    for (const threat of this.threats) {
      if (threat.square !== to && threat.defenders.includes(from))
        points += riskOf(threat, from, from) - riskOf(threat, from, to);
    }
    return points;
  }

  private gatesOf(goal: Square): Gate[] {
    const { terrain, position } = this.dossier;
    const passable = (square: Square) => !position.variant.lakes.has(square) && !this.isWall(square);
    return [goal, ...terrain.beside(goal).filter((square) => this.isWall(square))].flatMap((wall) =>
      terrain
        .beside(wall)
        .filter(passable)
        .map((gate) => ({
          steps: distancesFrom(position.variant, [gate], passable),
          barrier: kindIn(position.board.at(wall)),
        })),
    );
  }

  private threatsFrom(square: Square, gates: readonly Gate[], guards: readonly Square[]): Threat[] {
    const { board, variant } = this.dossier.position;
    const enemy = board.at(square);
    if (!(enemy & (MOVED | REVEALED)) || board.isStill(enemy)) return [];
    const { stakes } = this.appraisal.profile(enemy);
    return [...new Set(gates.map(({ barrier }) => barrier))].flatMap((barrier) => {
      const ways = gates
        .filter((gate) => gate.barrier === barrier)
        .map(({ steps }) => ({ steps, lead: steps[square] ?? Infinity }));
      const nearest = Math.min(...ways.map(({ lead }) => lead));
      const able = stakes.filter(({ kind }) => survivorOf(variant, kind, barrier) === 'attacker');
      const chance = total(able.map((stake) => stake.chance));
      if (nearest > ALARM_STEPS || chance === 0) return [];
      const stops = (guard: Square) => {
        const beaten = able.filter(
          ({ kind }) => survivorOf(variant, kindIn(board.at(guard)), kind) !== 'defender',
        );
        return 2 * total(beaten.map((stake) => stake.chance)) >= chance;
      };
      return {
        square,
        points: WEIGHTS.guarding * this.appraisal.pricesOf(this.dossier.side).goal * chance,
        ways,
        defenders: guards.filter(stops),
      };
    });
  }

  private isWall(square: Square): boolean {
    const { board } = this.dossier.position;
    return belongsTo(board.at(square), this.dossier.side) && board.isStill(board.at(square));
  }
}

/** With the defender on `from` moved to `to`. */
function riskOf({ points, ways, defenders }: Threat, from: Square, to: Square): number {
  let worst = 0;
  for (const { steps, lead } of ways) {
    let nearest = NEVER;
    for (const square of defenders)
      nearest = Math.min(nearest, steps[square === from ? to : square] ?? NEVER);
    const late = Math.max(0, nearest - Math.max(1, lead - 1));
    worst = Math.max(worst, FADING ** lead * (1 - LATENESS ** late));
  }
  return points * worst;
}
