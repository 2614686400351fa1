import { type ByColor, byColor } from '../../base/color.js';
import type { Terms } from '../../games/game.js';
import type { Budget } from '../budget.js';
import type { FinishedGame } from '../play-game.js';

/** A series of games as plain data, which a thread can be given. */
export interface Schedule<Spec> {
  readonly game: string;
  readonly terms: Terms;
  readonly players: readonly [Spec, Spec];
  readonly games: number;
  readonly seed: number;
  readonly budget: Budget;
  readonly maxPlies: number;
  readonly keepSteps: boolean;
}

export interface PlayedGame extends FinishedGame {
  /** Counting from 0. */
  readonly index: number;
}

/** Spreads the games of neighbouring seeds apart. */
const SEED_STRIDE = 0x9e3779b1;

/** The games that no job has begun yet. `begun` is a counter that all jobs share, across threads. */
export function* claimGames({ games }: Schedule<string>, begun: Uint32Array): Generator<number> {
  for (let index = Atomics.add(begun, 0, 1); index < games; index = Atomics.add(begun, 0, 1)) yield index;
}

/** Passes games on in the order in which they began, holding back those that finish early. */
export function inOrder(take: (played: PlayedGame) => void): (played: PlayedGame) => void {
  const waiting = new Map<number, PlayedGame>();
  let next = 0;
  return (played) => {
    waiting.set(played.index, played);
    for (let game = waiting.get(next); game; game = waiting.get(next)) {
      waiting.delete(next++);
      take(game);
    }
  };
}

/** Which of the two has each colour: the first player is Red in the first game. */
export function seatsIn(index: number): ByColor<0 | 1> {
  return index % 2 === 0 ? { red: 0, blue: 1 } : { red: 1, blue: 0 };
}

/** The players of one game. Their seeds depend only on the game, so it is the same on any core and in any order. */
export function playersFor<Spec, P>(
  { players, seed }: Schedule<Spec>,
  index: number,
  create: (spec: Spec, seed: number) => P,
): ByColor<P> {
  return byColor((color) => {
    const seat = seatsIn(index)[color];
    return create(players[seat], Math.imul(seed, SEED_STRIDE) + 2 * index + seat);
  });
}
