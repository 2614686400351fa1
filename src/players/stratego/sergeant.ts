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
import { RememberedBoard } from './remembered-board.js';
import { generateSetup } from './setup-generator.js';

const MEMORY_PLIES = 120;
/** Any piece strikes one that is this likely to be the goal. */
const GOAL_CHANCE = 0.5;
/** The least odds, on a scale of -1 to 1, for a strike at a hidden piece that has moved. */
const GOOD_ODDS = 0.3;
/** Stronger pieces than this, from 0 to 1, keep away from what may be a Bomb. */
const EXPENDABLE_STRENGTH = 0.45;
/** It gives up a hunt after this many moves. */
const HUNT_MOVES = 12;
/** It takes more risk for each such run of plies without a strike. */
const PATIENCE_PLIES = 60;

interface Hunt {
  readonly hunter: Square;
  readonly target: Square;
  readonly moves: number;
}

export function sergeantPlayer(random: Random): Player<StrategoView> {
  let hunt: Hunt | undefined;
  return {
    setUp: ({ variant, color }) => generateSetup(variant, color, random),
    move(view) {
      const priorities = new Priorities(view, random);
      const urgent =
        priorities.takeGoal() ?? priorities.retreat() ?? priorities.protect() ?? priorities.strike();
      if (urgent) return urgent;
      const chosen = (hunt && priorities.continueHunt(hunt)) ?? priorities.chooseHunt();
      const move = (chosen && priorities.approach(chosen)) ?? priorities.wander();
      hunt =
        chosen?.hunter === move.from ? { ...chosen, hunter: move.to, moves: chosen.moves + 1 } : undefined;
      return move;
    },
  };
}

class Priorities {
  private readonly board: RememberedBoard;
  private readonly strength: readonly number[];
  private readonly impatience: number;
  private readonly strikes: readonly Move[];
  private readonly safeSteps: readonly Move[];

  constructor(
    private readonly view: StrategoView,
    private readonly random: Random,
  ) {
    this.board = new RememberedBoard(view, MEMORY_PLIES);
    this.strength = strengths(view.variant, view.color);
    this.impatience = Math.max(0, view.quietPlies / PATIENCE_PLIES - 0.5);
    this.strikes = view.moves.filter(({ to }) => view.pieces[to]);
    this.safeSteps = view.moves.filter(
      ({ from, to }) => !view.pieces[to] && this.threatsTo(from, to).length === 0,
    );
  }

  takeGoal(): Move | undefined {
    return this.strikes.find(({ to }) => this.board.goalChance(to) >= GOAL_CHANCE);
  }

  /** After a long time without a strike it may not retreat, which ends a chase. */
  retreat(): Move | undefined {
    if (this.random() < this.impatience - 1) return undefined;
    const retreats = this.safeSteps.filter(({ from }) => this.threatsTo(from, from).length > 0);
    return this.choose(retreats, ({ from }) => this.strengthOn(from));
  }

  /** Moves a piece beside a threatened one, where it could recapture. */
  protect(): Move | undefined {
    const { board, view } = this;
    const protects = ({ from, to }: Move) =>
      neighborsOf(view.variant, to).some(
        (friend) =>
          friend !== from &&
          board.pieces[friend]?.color === view.color &&
          this.threatsTo(friend, friend).some((enemy) => board.odds(this.kindOn(from), enemy) > 0),
      );
    if (this.impatience > 1) return undefined;
    return this.choose(this.safeSteps.filter(protects), ({ from }) => -this.strengthOn(from));
  }

  strike(): Move | undefined {
    const worthwhile = this.strikes.filter(({ from, to }) => this.isTarget(from, to));
    return this.choose(worthwhile, ({ from, to }) => this.board.odds(this.kindOn(from), to));
  }

  /** The hunt, updated for the enemy's move. Undefined if it is over. */
  continueHunt(hunt: Hunt): Hunt | undefined {
    const { history, plies, color, pieces } = this.view;
    const last = history[plies - 1];
    const target = last?.from === hunt.target ? last.to : hunt.target;
    const alive = pieces[hunt.hunter]?.color === color && this.board.enemies.includes(target);
    return alive && hunt.moves < HUNT_MOVES && this.isTarget(hunt.hunter, target)
      ? { ...hunt, target }
      : undefined;
  }

  /** Prefers a target that is near, and one whose rank it knows. */
  chooseHunt(): Hunt | undefined {
    const { board } = this;
    const hunts = board.enemies.flatMap((target) => {
      const distances = board.distancesTo([target]);
      return this.safeSteps
        .filter(({ from, to }) => distances[to] !== Infinity && this.isTarget(from, target))
        .map(({ from, to }) => ({ hunter: from, target, moves: 0, distance: distances[to] ?? 0 }));
    });
    return this.choose(hunts, ({ target, distance }) => {
      const noise = this.random() * HUNT_MOVES * this.impatience;
      return (board.kindOn(target) === undefined ? 0 : HUNT_MOVES / 2) - distance + noise;
    });
  }

  approach({ hunter, target }: Hunt): Move | undefined {
    const distances = this.board.distancesTo([target]);
    const steps = this.safeSteps.filter(({ from, to }) => from === hunter && distances[to] !== Infinity);
    return this.choose(steps, ({ to }) => -(distances[to] ?? 0));
  }

  wander(): Move {
    const restless = this.safeSteps.length === 0 || this.impatience > 2;
    return maxBy(restless ? this.view.moves : this.safeSteps, this.random);
  }

  private isTarget(hunter: Square, target: Square): boolean {
    const { board, impatience } = this;
    const odds = board.odds(this.kindOn(hunter), target);
    if (board.kindOn(target) !== undefined) return odds > -Math.floor(impatience) / 2;
    const expendable = this.strengthOn(hunter) <= EXPENDABLE_STRENGTH + impatience / 2;
    return expendable || (board.pieces[target]?.moved === true && odds >= GOOD_ODDS);
  }

  /** The known enemies that would take the piece on `from` if it stood on `square`. */
  private threatsTo(from: Square, square: Square): Square[] {
    const { board } = this;
    const { variant, color } = this.view;
    return neighborsOf(variant, square).filter((next) => {
      const kind = board.pieces[next]?.color === color ? undefined : board.kindOn(next);
      if (kind === undefined || !isMobile(variant, kind)) return false;
      return survivorOf(variant, kind, this.kindOn(from)) === 'attacker';
    });
  }

  private kindOn(own: Square): number {
    return this.board.kindOn(own) ?? 0;
  }

  private strengthOn(own: Square): number {
    return this.strength[this.kindOn(own)] ?? 0;
  }

  /** Near ties are broken at random. */
  private choose<T>(choices: readonly T[], score: (choice: T) => number): T | undefined {
    return choices.length > 0 ? maxBy(choices, (choice) => score(choice) + this.random() / 100) : undefined;
  }
}
