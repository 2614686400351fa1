/** The code counts plies. Players count moves, and a move is one turn of each side. */
import { counted } from '../base/text.js';

/** The number of the move that comes after this many plies. */
export function moveNumber(plies: number): number {
  return Math.floor(plies / 2) + 1;
}

/** How many moves these plies make up, which is also the number of the move that the last of them is in. */
export function movesIn(plies: number): number {
  return Math.ceil(plies / 2);
}

/** "23 moves". */
export function countedMoves(plies: number): string {
  return counted(movesIn(plies), 'move');
}
