import type { Position } from './position.js';

/** The number of move sequences of this length. A forced pass is a move; a finished game has none. */
export function perft(position: Position, depth: number): number {
  if (depth === 0) return 1;
  if (position.isOver) return 0;
  const moves = position.moves();
  if (depth === 1) return Math.max(1, moves.length);
  if (moves.length === 0) {
    position.pass();
    const count = perft(position, depth - 1);
    position.pass();
    return count;
  }
  let count = 0;
  for (const move of moves) {
    const undo = position.make(move);
    count += perft(position, depth - 1);
    position.unmake(move, undo);
  }
  return count;
}
