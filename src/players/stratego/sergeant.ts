/**
 * A player with a list of priorities, after the Atari ST game Strathello: take the goal, save a
 * threatened piece, protect one that cannot be saved, take what is weaker, and hunt a chosen target.
 */

import { maxBy } from '../../base/numbers.js';
import type { Random } from '../../base/random.js';
import { type Move, neighborsOf, type Square } from '../../games/grid.js';
import { isMobile, survivorOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Player } from '../player.js';
import { strengths } from './piece-values.js';
import { Glance } from './remembered-board.js';
import { deploy } from './setup-generator.js';

const MEMORY_PLIES = 120;
/** A piece that is this likely to be the goal is struck with anything. */
const GOAL_CHANCE = 0.5;
/** The odds, from -1 to 1, that it wants for a strike at a piece that has moved. */
const GOOD_ODDS = 0.3;
/** Stronger pieces than this, from 0 to 1, keep away from what may be a Bomb. */
const EXPENDABLE_STRENGTH = 0.45;
/** It gives up a hunt after so many moves, and takes more risk for each such spell without a strike. */
const HUNT_MOVES = 12;
const PATIENCE_PLIES = 60;

interface Hunt {
  readonly hunter: Square;
  readonly target: Square;
  readonly moves: number;
}

export function sergeant(random: Random): Player<StrategoView> {
  let hunt: Hunt | undefined;
  return {
    setUp: ({ variant, color }) => deploy(variant, color, random),
    move(view) {
      const orders = new Orders(view, random);
      const urgent = orders.takeGoal() ?? orders.retreat() ?? orders.protect() ?? orders.strike();
      if (urgent) return urgent;
      const chosen = (hunt && orders.followed(hunt)) ?? orders.chooseHunt();
      const move = (chosen && orders.homeIn(chosen)) ?? orders.wander();
      hunt =
        chosen?.hunter === move.from ? { ...chosen, hunter: move.to, moves: chosen.moves + 1 } : undefined;
      return move;
    },
  };
}

class Orders {
  private readonly glance: Glance;
  private readonly strength: readonly number[];
  private readonly impatience: number;
  private readonly strikes: readonly Move[];
  private readonly safeSteps: readonly Move[];

  constructor(
    private readonly view: StrategoView,
    private readonly random: Random,
  ) {
    const glance = new Glance(view, MEMORY_PLIES);
    this.glance = glance;
    this.strength = strengths(view.variant, view.color);
    this.impatience = Math.max(0, view.quietPlies / PATIENCE_PLIES - 0.5);
    this.strikes = view.moves.filter(({ to }) => glance.pieces[to]);
    this.safeSteps = view.moves.filter(
      ({ from, to }) => !glance.pieces[to] && this.threatsTo(from, to).length === 0,
    );
  }

  takeGoal(): Move | undefined {
    return this.strikes.find(({ to }) => this.glance.goalChance(to) >= GOAL_CHANCE);
  }

  /** An impatient sergeant stands its ground, which ends a chase. */
  retreat(): Move | undefined {
    if (this.random() < this.impatience - 1) return undefined;
    const flights = this.safeSteps.filter(({ from }) => this.threatsTo(from, from).length > 0);
    return this.choose(flights, ({ from }) => this.strengthOn(from));
  }

  /** Moves beside a threatened piece with one that would avenge it. */
  protect(): Move | undefined {
    const { glance, view } = this;
    const avenges = ({ from, to }: Move) =>
      neighborsOf(view.variant, to).some(
        (ward) =>
          ward !== from &&
          glance.pieces[ward]?.color === view.color &&
          this.threatsTo(ward, ward).some((enemy) => glance.odds(this.kindOn(from), enemy) > 0),
      );
    if (this.impatience > 1) return undefined;
    return this.choose(this.safeSteps.filter(avenges), ({ from }) => -this.strengthOn(from));
  }

  strike(): Move | undefined {
    const worthwhile = this.strikes.filter(({ from, to }) => this.isQuarry(from, to));
    return this.choose(worthwhile, ({ from, to }) => this.glance.odds(this.kindOn(from), to));
  }

  /** The same hunt after the enemy's move, if it is still on. */
  followed(hunt: Hunt): Hunt | undefined {
    const { history, plies, color, pieces } = this.view;
    const last = history[plies - 1];
    const target = last?.from === hunt.target ? last.to : hunt.target;
    const alive = pieces[hunt.hunter]?.color === color && this.glance.enemies.includes(target);
    return alive && hunt.moves < HUNT_MOVES && this.isQuarry(hunt.hunter, target)
      ? { ...hunt, target }
      : undefined;
  }

  /** Prefers a target that is near, and one whose rank it knows. */
  chooseHunt(): Hunt | undefined {
    const { glance } = this;
    const hunts = glance.enemies.flatMap((target) => {
      const distances = glance.march([target]);
      return this.safeSteps
        .filter(({ from, to }) => distances[to] !== Infinity && this.isQuarry(from, target))
        .map(({ from, to }) => ({ hunter: from, target, moves: 0, distance: distances[to] ?? 0 }));
    });
    return this.choose(hunts, ({ target, distance }) => {
      const whim = this.random() * HUNT_MOVES * this.impatience;
      return (glance.kindOn(target) === undefined ? 0 : HUNT_MOVES / 2) - distance + whim;
    });
  }

  homeIn({ hunter, target }: Hunt): Move | undefined {
    const distances = this.glance.march([target]);
    const steps = this.safeSteps.filter(({ from, to }) => from === hunter && distances[to] !== Infinity);
    return this.choose(steps, ({ to }) => -(distances[to] ?? 0));
  }

  wander(): Move {
    const restless = this.safeSteps.length === 0 || this.impatience > 2;
    return maxBy(restless ? this.view.moves : this.safeSteps, this.random);
  }

  private isQuarry(hunter: Square, target: Square): boolean {
    const { glance, impatience } = this;
    const odds = glance.odds(this.kindOn(hunter), target);
    if (glance.kindOn(target) !== undefined) return odds > -Math.floor(impatience) / 2;
    const expendable = this.strengthOn(hunter) <= EXPENDABLE_STRENGTH + impatience / 2;
    return expendable || (glance.pieces[target]?.moved === true && odds >= GOOD_ODDS);
  }

  /** The known enemies that would take the piece on `from` if it stood on `square`. */
  private threatsTo(from: Square, square: Square): Square[] {
    const { glance } = this;
    const { variant, color } = this.view;
    return neighborsOf(variant, square).filter((next) => {
      const kind = glance.pieces[next]?.color === color ? undefined : glance.kindOn(next);
      if (kind === undefined || !isMobile(variant, kind)) return false;
      return survivorOf(variant, kind, this.kindOn(from)) === 'attacker';
    });
  }

  private kindOn(own: Square): number {
    return this.glance.kindOn(own) ?? 0;
  }

  private strengthOn(own: Square): number {
    return this.strength[this.kindOn(own)] ?? 0;
  }

  /** Chance settles what is nearly equal. */
  private choose<T>(choices: readonly T[], score: (choice: T) => number): T | undefined {
    return choices.length > 0 ? maxBy(choices, (choice) => score(choice) + this.random() / 100) : undefined;
  }
}
