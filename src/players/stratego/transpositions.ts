/** What a search has found out about positions that it may reach again, by another order of moves or at its next depth. */
import { scramble } from '../../base/random.js';
import { fromOf, type MoveCode, toOf } from '../../games/grid.js';
import type { Board } from '../../games/stratego/board.js';

export interface Finding {
  /** The score holds only for a search of the same depth, that far from the root. The move is worth a try in any. */
  readonly depth: number;
  readonly ply: number;
  readonly move: MoveCode;
  /** The score lies between these. */
  readonly least: number;
  readonly most: number;
}

/** Past this many findings, a search of minutes would fill the memory. It then keeps only those near the root. */
const CAPACITY = 500_000;
const NEAR_PLIES = 3;

export class Transpositions {
  /** Of the present position: the hashes of all changes since the root, joined by exclusive or. */
  hash = 0;
  private readonly findings = new Map<number, Finding>();

  /** `passed`: the position was reached by a pass, which another pass would answer by ending the line. */
  get(passed: boolean): Finding | undefined {
    return this.findings.get(this.hash ^ Number(passed));
  }

  set(passed: boolean, finding: Finding): void {
    if (this.findings.size < CAPACITY || finding.ply <= NEAR_PLIES)
      this.findings.set(this.hash ^ Number(passed), finding);
  }

  /** Call it before a move is made, and after. */
  toggleSquares(board: Board, move: MoveCode): void {
    this.hash ^=
      scramble((board.at(fromOf(move)) << 8) + fromOf(move)) ^
      scramble((board.at(toOf(move)) << 8) + toOf(move));
  }

  /** For anything else that sets a position apart. Each such fact needs a number of its own, from 0. */
  toggleFact(fact: number): void {
    this.hash ^= scramble(~fact);
  }
}
