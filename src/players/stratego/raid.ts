/** One piece's way to one side of a goal, and the chance that it decides the game: a rule, corrected by a network. */
import type { Move, Square } from '../../games/grid.js';
import { NOWHERE } from '../../games/stratego/board.js';
import { type Estimate, type Network, sigmoid, squash } from './network.js';
import type { PotentialField } from './potential-field.js';
import type { Terrain } from './terrain.js';

export const RAID_INPUTS = 21;

/** A square with a piece on it counts as this many steps more than an empty one. */
export const BLOCKED_STEPS = 2;
/** The distance of a guard that cannot get there, or does not exist. */
const FAR_STEPS = 24;

/** A square beside a goal. Whoever stands on it takes the goal next, unless a guard strikes first. */
export class Door {
  /** `field` halves with each step from the door. */
  constructor(
    readonly goal: Square,
    readonly square: Square,
    private readonly field: PotentialField,
    private readonly terrain: Terrain,
  ) {}

  stepsFrom(square: Square): number {
    return Math.min(FAR_STEPS, -Math.log2(this.field.at(square)));
  }

  /** The field counts the mover as standing in its own way back. */
  stepsAfter({ from, to }: Move): number {
    return Math.min(this.stepsFrom(to), this.stepsFrom(from) + this.terrain.distance(from, to));
  }

  /** On the empty board. */
  distanceFrom(square: Square): number {
    return this.terrain.distance(square, this.square);
  }

  /** The squares between that one and the door. */
  pathFrom(start: Square): Square[] {
    const path: Square[] = [];
    for (
      let next = this.field.stepFrom(start);
      next !== NOWHERE && next !== this.square;
      next = this.field.stepFrom(next)
    )
      path.push(next);
    return path;
  }
}

/** A piece that would stop the raider. */
export interface Guard {
  readonly square: Square;
  readonly steps: number;
}

interface RaidEstimate extends Estimate {
  /** The steps by which the nearest guard would reach the door after the raider. */
  readonly late: number;
}

export class Raid {
  readonly chance: number;
  /** The way of our own piece in it: the raider, or else the nearest guard. */
  private readonly path: readonly Square[];
  private readonly steps: number;
  private readonly guardSteps: number;
  private readonly reserveSteps: number;

  constructor(
    private readonly network: Network,
    readonly door: Door,
    readonly raider: Square,
    readonly ours: boolean,
    /** Nearest first. */
    private readonly guards: readonly Guard[],
    /** The part of the estimate that no single move changes. */
    private readonly setting: Estimate,
    private readonly guardWeight: number,
  ) {
    this.steps = door.stepsFrom(raider);
    this.guardSteps = guards[0]?.steps ?? FAR_STEPS;
    this.reserveSteps = guards[1]?.steps ?? FAR_STEPS;
    const runner = ours ? raider : guards[0]?.square;
    this.path = runner === undefined ? [] : door.pathFrom(runner);
    this.chance = sigmoid(network.logOddsOf(this.estimate()));
  }

  /** After a move of ours, in which the piece arrives or else is lost. */
  chanceAfter(move: Move, arrives: boolean): number {
    const killed = this.ours
      ? move.from === this.raider && !arrives
      : move.to === this.raider && this.isGuard(move.from);
    if (killed) return 0;
    const changed = this.changedBy(move, arrives);
    if (!changed) return this.chance;
    // Guards come when there is danger, so games teach the network too little of what a guard's step is worth.
    const delay = this.ours ? 0 : lateness(changed.late) - lateness(this.guardSteps - this.steps);
    return sigmoid(this.network.logOddsOf(changed) + this.guardWeight * delay);
  }

  /** What the network is given once that step is made. */
  estimateAfter(move: Move): Estimate {
    return this.changedBy(move, true) ?? this.estimate();
  }

  private isGuard(square: Square): boolean {
    return this.guards.some((guard) => guard.square === square);
  }

  /** Undefined if the move changes nothing. */
  private changedBy(move: Move, arrives: boolean): RaidEstimate | undefined {
    const { door, path } = this;
    const { from, to } = move;
    if (from === this.raider) return this.estimate(door.stepsAfter(move), to);
    const blocking = BLOCKED_STEPS * (Number(arrives && path.includes(to)) - Number(path.includes(from)));
    if (this.ours) return blocking ? this.estimate(Math.max(1, this.steps + blocking)) : undefined;
    let nearest = FAR_STEPS;
    let second = FAR_STEPS;
    for (const guard of this.guards) {
      let steps = guard === this.guards[0] ? guard.steps + blocking : guard.steps;
      if (guard.square === from) steps = arrives ? door.stepsAfter(move) : FAR_STEPS;
      second = Math.min(second, Math.max(nearest, steps));
      nearest = Math.min(nearest, steps);
    }
    const same = nearest === this.guardSteps && second === this.reserveSteps;
    return same ? undefined : this.estimate(this.steps, this.raider, nearest, second);
  }

  private estimate(
    steps = this.steps,
    raider = this.raider,
    guard = this.guardSteps,
    reserve = this.reserveSteps,
  ): RaidEstimate {
    const distance = this.door.distanceFrom(raider);
    const late = guard - steps;
    const inputs = this.setting.inputs.slice();
    inputs.push(
      steps / 6 - 1,
      2 / (1 + steps),
      distance / 6 - 1,
      ramp(late - 0.5),
      ramp(late / 4),
      ramp((guard - distance) / 2),
      ramp((reserve - steps) / 3),
      squash(guard) - 1.5,
    );
    return { base: this.setting.base - steps / 4 + ramp(late / 2), inputs, late };
  }
}

/** It rises fastest between a guard who reaches the door with the raider, and one who is a step late. */
function lateness(steps: number): number {
  return ramp((steps - 0.5) / 2);
}

/** From -1 to 1. */
function ramp(value: number): number {
  return value / (1 + Math.abs(value));
}
