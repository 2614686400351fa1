import { type ByColor, byColor, type Color } from '../../base/color.js';
import { ok, problem, type Result } from '../../base/result.js';
import type { Ending, Referee, Step } from '../game.js';
import type { Move, Square } from '../grid.js';
import { codeOf, moveOf } from '../move-code.js';
import { type StartingBoard, SYMBOLS } from './board.js';
import { MAX_JUMPS, Position, RED, SQUARES, touching } from './position.js';
import { type BackstabPly, type BackstabView, CONTENTS, type Content, refusalOf } from './view.js';

/** A step is the code of a move, or this. */
export const PASS: Step = 2 ** 16;

export function moveIn(step: Step): Move | undefined {
  const move = moveOf(step);
  return step >= 0 && move.from < SQUARES && move.to < SQUARES ? move : undefined;
}

export class BackstabReferee implements Referee<BackstabView> {
  private readonly position: Position;
  private readonly history: BackstabPly[] = [];

  constructor(private readonly board: StartingBoard) {
    this.position = new Position(Uint8Array.from(board.cells), RED);
  }

  get actor(): Color {
    return this.position.side === RED ? 'red' : 'blue';
  }

  get plies(): number {
    return this.history.length;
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
    const refusal = this.position.isOver
      ? 'The game is over.'
      : refusalOf({ squares: this.contents(), turn: this.actor }, move);
    return refusal ? problem(refusal) : ok(codeOf(move.from, move.to));
  }

  apply(step: Step): string | undefined {
    const { position, actor: color } = this;
    if (step === PASS) {
      if (this.owed() !== PASS) return 'A player may pass only when there is no move.';
      position.pass();
      return undefined;
    }
    const move = moveIn(step);
    if (!move) return 'That is no move.';
    const checked = this.stepFor(move);
    if (!checked.ok) return checked.reason;
    const flipped = touching(move.to).filter((square) => position.cells[square] === (position.side ^ 1));
    this.history.push({ ...move, color, flipped });
    position.make(step);
    return undefined;
  }

  moves(): Move[] {
    return this.position.isOver ? [] : this.position.moves(true).map(moveOf);
  }

  view(color: Color): BackstabView {
    const { actor: turn, plies, history } = this;
    const moves = color === turn ? this.moves() : [];
    return {
      color,
      turn,
      plies,
      moves,
      history,
      board: this.board.name,
      squares: this.contents(),
      jumps: this.position.jumps,
    };
  }

  squares(): ByColor<readonly Square[]> {
    const contents = this.contents();
    return byColor((color) => contents.flatMap((content, square) => (content === color ? [square] : [])));
  }

  summary(): string {
    const { cells, jumps } = this.position;
    return `${Array.from(cells, (cell) => SYMBOLS[cell]).join('')} ${this.actor} ${jumps}`;
  }

  private contents(): Content[] {
    return Array.from(this.position.cells, (cell) => CONTENTS[cell] ?? 'empty');
  }
}
