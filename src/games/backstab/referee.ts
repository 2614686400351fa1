import { type ByColor, byColor, type Color } from '../../base/color.js';
import { OK, ok, type Result, refusals } from '../../base/result.js';
import { type Ending, type Referee, reasonOf, type Step } from '../game.js';
import { codeOf, type Move, makeSquare, moveOf, type Square } from '../grid.js';
import { type StartingBoard, SYMBOLS } from './board.js';
import { distance, EMPTY, GRID, MAX_JUMPS, neighbors, Position, RED, SQUARES } from './position.js';
import { type BackstabPly, type BackstabView, CONTENTS, type Content } from './view.js';

/** A step is the code of a move, or this. */
export const PASS: Step = 2 ** 16;

export function moveIn(step: Step): Move | undefined {
  const move = moveOf(step);
  return step >= 0 && move.from < SQUARES && move.to < SQUARES ? move : undefined;
}

export const refuse = refusals({
  'no-setup': 'Backstab has no set-up.',
  'game-over': 'The game is over.',
  'unknown-step': 'That is no move.',
  'has-move': 'A player may pass only when there is no move.',
  'no-piece': (square: Square) => `You have no piece on ${makeSquare(GRID, square)}.`,
  occupied: (square: Square) => `${makeSquare(GRID, square)} is not empty.`,
  'too-far': 'A piece clones one square, or jumps two.',
});

export function checkMove({ isOver, cells, side }: Position, { from, to }: Move): Result {
  if (isOver) return refuse('game-over');
  if (cells[from] !== side) return refuse('no-piece', from);
  if (cells[to] !== EMPTY) return refuse('occupied', to);
  return distance(from, to) > 2 ? refuse('too-far') : OK;
}

export class BackstabReferee implements Referee<BackstabView> {
  private position: Position;
  private history: BackstabPly[] = [];
  /** The position before each ply. */
  private readonly earlier: Position[] = [];

  constructor(private readonly board: StartingBoard) {
    this.position = new Position(Uint8Array.from(board.cells), RED);
  }

  get actor(): Color {
    return this.position.side === RED ? 'red' : 'blue';
  }

  get plies(): number {
    return this.history.length;
  }

  get reversiblePlies(): number {
    return this.plies;
  }

  get ending(): Ending | undefined {
    const { isOver, counts, jumps } = this.position;
    if (!isOver) return undefined;
    const [red, blue] = counts;
    const score = `${Math.max(red, blue)} to ${Math.min(red, blue)}`;
    const detail = jumps < MAX_JUMPS ? score : `${score}, after ${MAX_JUMPS} jumps in a row`;
    if (red === blue) return { winner: null, reason: 'draw', detail };
    return { winner: red > blue ? 'red' : 'blue', reason: 'pieces', detail };
  }

  owed(): Step | undefined {
    const { position } = this;
    return position.canMove(position.side) || position.isOver ? undefined : PASS;
  }

  stepFor(move: Move): Result<Step> {
    const checked = checkMove(this.position, move);
    return checked.ok ? ok(codeOf(move.from, move.to)) : checked;
  }

  apply(step: Step): string | undefined {
    return reasonOf(this.play(step));
  }

  takeBack(): void {
    this.position = this.earlier.pop() ?? this.position;
    // Earlier views share the old array.
    this.history = this.history.slice(0, -1);
  }

  moves(): Move[] {
    return this.position.isOver ? [] : this.position.moves(true).map(moveOf);
  }

  view(color: Color): BackstabView {
    const { actor: turn, plies, history } = this;
    const moves = color === turn ? this.moves() : [];
    const { jumps } = this.position;
    return { color, turn, plies, moves, history, board: this.board.name, squares: this.contents(), jumps };
  }

  squares(): ByColor<readonly Square[]> {
    const contents = this.contents();
    return byColor((color) => contents.flatMap((content, square) => (content === color ? [square] : [])));
  }

  summary(): string {
    const { cells, jumps } = this.position;
    return `${Array.from(cells, (cell) => SYMBOLS[cell]).join('')} ${this.actor} ${jumps}`;
  }

  private play(step: Step): Result {
    const { position, actor: color } = this;
    if (step === PASS) {
      if (this.owed() !== PASS) return refuse('has-move');
      this.position = position.afterPass();
      return OK;
    }
    const move = moveIn(step);
    if (!move) return refuse('unknown-step');
    const checked = checkMove(position, move);
    if (!checked.ok) return checked;
    const flipped = neighbors(move.to).filter((square) => position.cells[square] === (position.side ^ 1));
    this.history.push({ ...move, color, flipped });
    this.earlier.push(position);
    this.position = position.after(step);
    return OK;
  }

  private contents(): Content[] {
    return Array.from(this.position.cells, (cell) => CONTENTS[cell] ?? 'empty');
  }
}
