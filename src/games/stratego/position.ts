import { fromOf, type MoveCode, toOf } from '../move-code.js';
import { Board } from './board.js';
import { type Cell, EMPTY, kindIn, MOVED, RAN, REVEALED, type Side } from './cell.js';
import { ATTACKER_SURVIVES, DEFENDER_SURVIVES, DIRECTIONS, STILL } from './lookups.js';
import { breaksMoreSquares, breaksTwoSquares, chaseLength, isShuttling, isThreat } from './repetition.js';
import { QUIET_DRAW_PLIES, type Rules } from './rules.js';
import { Trail } from './trail.js';
import { MAX_KINDS, MAX_SQUARES, type Variant } from './variant.js';

/** Room for the moves of any position: a square can be entered once from each direction. */
export function newMoveList(): Uint16Array {
  return new Uint16Array(MAX_SQUARES * DIRECTIONS);
}

/** The rules of play, on integers. The referee and the computer players both use them from here. */
export class Position {
  readonly board: Board;
  private readonly trail = new Trail();

  /** Starts with an empty board. */
  constructor(
    readonly variant: Variant,
    readonly rules: Rules,
    public side: Side,
  ) {
    this.board = new Board(variant);
  }

  get plies(): number {
    return this.trail.length;
  }

  get quietPlies(): number {
    return this.trail.quiet(1);
  }

  /** The last ply struck a goal, so the side to move has lost. */
  get goalTaken(): boolean {
    const target = this.trail.target(1);
    return target !== EMPTY && this.board.lookups.goals[kindIn(target)] === 1;
  }

  get drawn(): boolean {
    return this.rules['quiet-draw'] && this.quietPlies >= QUIET_DRAW_PLIES;
  }

  /** Writes the legal moves into a list from `newMoveList`, and returns how many there are. */
  listMoves(moves: Uint16Array): number {
    const { board, trail, rules } = this;
    const count = board.listMoves(this.side, rules['scout-strike'], moves);
    const restricted =
      (rules['two-squares'] && isShuttling(trail)) ||
      (rules['more-squares'] && chaseLength(board, trail) > 1);
    if (!restricted) return count;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const move = moves[index] ?? 0;
      if (this.ruleAgainst(move) === undefined) moves[kept++] = move;
    }
    return kept;
  }

  /** The rule of repetition that forbids a move which the piece could otherwise make. */
  ruleAgainst(move: MoveCode): 'two-squares' | 'more-squares' | undefined {
    const { board, trail, rules } = this;
    if (rules['two-squares'] && breaksTwoSquares(board, trail, move)) return 'two-squares';
    if (rules['more-squares'] && breaksMoreSquares(board, trail, move)) return 'more-squares';
    return undefined;
  }

  /** Plays a legal move. In a strike, neither piece may be UNKNOWN. */
  make(move: MoveCode): void {
    const { board, trail } = this;
    const from = fromOf(move);
    const to = toOf(move);
    const mover = board.at(from);
    const target = board.at(to);
    const threats = this.rules['more-squares'] && isThreat(board, move) ? chaseLength(board, trail) + 1 : 0;
    trail.push(move, mover, target, target === EMPTY ? trail.quiet(1) + 1 : 0, threats);
    board.set(from, EMPTY);
    if (target === EMPTY) board.set(to, mover | (board.adjacent(from, to) ? MOVED : MOVED | RAN));
    else this.strike(move, mover | REVEALED, target | REVEALED);
    this.side ^= 1;
  }

  /** Hands the turn over without a move. This ends any chase. */
  pass(): void {
    this.trail.push(0, EMPTY, EMPTY, this.quietPlies, 0);
    this.side ^= 1;
  }

  /** Takes back the last `make` or `pass`. */
  unmake(): void {
    const { board, trail } = this;
    if (trail.mover(1) !== EMPTY) {
      board.set(fromOf(trail.move(1)), trail.mover(1));
      board.set(toOf(trail.move(1)), trail.target(1));
    }
    trail.pop();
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
    } else if (this.rules['defender-occupies'] && board.movementOf(defender) !== STILL) {
      board.set(to, EMPTY);
      board.set(fromOf(move), defender | MOVED);
    } else {
      board.set(to, defender);
    }
  }
}
