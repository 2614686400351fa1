import { maxBy } from '../../base/numbers.js';
import type { Span } from '../paint/canvas.js';

/**
 * A window that goes round as talk's does, since scrolling means sending every row again. Once it is full, a
 * new row replaces the oldest, and an empty row follows the newest.
 */
export class Ring {
  private shown: readonly string[] = [];

  /** `rows` are the latest that fit, oldest first. */
  arrange(rows: Span[][], height: number): Span[][] {
    const ring = [...rows.slice(1), []];
    const turns = ring.map((_, by) => [...ring.slice(by), ...ring.slice(0, by)]);
    const rowsKept = (turn: Span[][]): number =>
      turn.filter((row, y) => textOf(row) === this.shown[y]).length;
    const arranged = rows.length < height ? rows : maxBy(turns, rowsKept);
    this.shown = arranged.map(textOf);
    return arranged;
  }
}

function textOf(row: readonly Span[]): string {
  return row.map(({ text }) => text).join('');
}
