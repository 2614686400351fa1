import { allSquares, fromOf, type MoveCode, type Square, toOf } from '../grid.js';
import { ATTACKER_SURVIVES, Board, DEFENDER_SURVIVES, DIRECTIONS } from './board.js';
import { belongsTo, type Cell, EMPTY, kindIn, MOVED, RAN, REVEALED, type Side } from './cell.js';
import {
  breaksMoreSquares,
  breaksTwoSquares,
  chaseLength,
  isThreat,
  type MadePly,
  movedOnePieceOnly,
  NO_PLY,
} from './repetition.js';
import { QUIET_DRAW_PLIES, type Rules } from './rules.js';
import { MAX_KINDS, MAX_SQUARES, type Variant } from './variant.js';

/** Room for the moves of any position: a square can be entered once from each direction. */
export function newMoveList(): Uint16Array {
  return new Uint16Array(MAX_SQUARES * DIRECTIONS);
}

/** The rules of play, on integers. The referee and the computer players both use them from here. */
export class Position {
  readonly board: Board;
  private last: MadePly = NO_PLY;

  /** Starts with an empty board. */
  constructor(
    readonly variant: Variant,
    readonly rules: Rules,
    public side: Side,
  ) {
    this.board = new Board(variant);
  }

  get quietPlies(): number {
    return this.last.quiet;
  }

  /** The last ply struck a goal, so the side to move has lost. */
  get goalTaken(): boolean {
    const target = this.last.target;
    return target !== EMPTY && this.board.lookups.goals[kindIn(target)] === 1;
  }

  get drawn(): boolean {
    return this.rules['quiet-draw'] && this.quietPlies >= QUIET_DRAW_PLIES;
  }

  /** Writes the legal moves into a list from `newMoveList`, and returns how many there are. */
  listMoves(moves: Uint16Array): number {
    const { board, last, rules } = this;
    const count = board.listMoves(this.side, rules['scout-strike'], moves);
    const restricted =
      (rules['two-squares'] && movedOnePieceOnly(last)) ||
      (rules['more-squares'] && chaseLength(board, last) > 1);
    if (!restricted) return count;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const move = moves[index] ?? 0;
      if (!this.isRepetition(move)) moves[kept++] = move;
    }
    return kept;
  }

  /** Whether a repetition rule forbids a move that the piece could otherwise make. */
  isRepetition(move: MoveCode): boolean {
    const { board, last, rules } = this;
    return this.breaksTwoSquares(move) || (rules['more-squares'] && breaksMoreSquares(board, last, move));
  }

  breaksTwoSquares(move: MoveCode): boolean {
    return this.rules['two-squares'] && breaksTwoSquares(this.board, this.last, move);
  }

  piecesOf(side: Side): Cell[] {
    return this.squaresOf(side).map((square) => this.board.at(square));
  }

  squaresOf(side: Side): Square[] {
    return allSquares(this.variant).filter((square) => belongsTo(this.board.at(square), side));
  }

  /** Plays a legal move. In a strike, neither piece may be UNKNOWN. */
  make(move: MoveCode): void {
    const { board, last } = this;
    const from = fromOf(move);
    const to = toOf(move);
    const mover = board.at(from);
    const target = board.at(to);
    const threats = this.rules['more-squares'] && isThreat(board, move) ? chaseLength(board, last) + 1 : 0;
    this.last = { move, mover, target, quiet: target === EMPTY ? last.quiet + 1 : 0, threats, before: last };
    board.set(from, EMPTY);
    if (target === EMPTY) board.set(to, mover | (board.adjacent(from, to) ? MOVED : MOVED | RAN));
    else this.strike(move, mover | REVEALED, target | REVEALED);
    this.side ^= 1;
  }

  /** Hands the turn over without a move. This ends any chase. */
  pass(): void {
    this.last = { ...NO_PLY, quiet: this.quietPlies, before: this.last };
    this.side ^= 1;
  }

  /** Takes back the last `make` or `pass`. */
  unmake(): void {
    const { move, mover, target, before } = this.last;
    this.last = before;
    if (mover !== EMPTY) {
      this.board.set(fromOf(move), mover);
      this.board.set(toOf(move), target);
    }
    this.side ^= 1;
  }

  private strike(move: MoveCode, attacker: Cell, defender: Cell): void {
    const { board } = this;
    const to = toOf(move);
    const survivor = board.lookups.survivors[kindIn(attacker) * MAX_KINDS + kindIn(defender)];
    if (survivor === ATTACKER_SURVIVES) {
      board.set(to, attacker | MOVED);
    } else if (survivor !== DEFENDER_SURVIVES) {
      board.set(to, EMPTY);
    } else if (this.rules['defender-occupies'] && !board.isStill(defender)) {
      board.set(to, EMPTY);
      board.set(fromOf(move), defender | MOVED);
    } else {
      board.set(to, defender);
    }
  }
}
