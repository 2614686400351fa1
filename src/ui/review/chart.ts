import { movesIn } from '../../games/move-count.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';

/** The columns that the scale takes, to the left of the bars. */
export const SCALE_WIDTH = '100% '.length;

/** A bar chart of a game's chances, with the plies spread evenly over its columns. */
export class Chart {
  constructor(
    private readonly chances: readonly number[],
    /** Of the bars alone. The height is odd, since the line at 50% has the middle row to itself. */
    private readonly size: Size,
  ) {}

  plyAt(column: number): number {
    return Math.round((column * (this.chances.length - 1)) / (this.size.width - 1));
  }

  columnOf(ply: number): number {
    return Math.round((ply * (this.size.width - 1)) / Math.max(1, this.chances.length - 1));
  }

  /** Top row first: its label on the scale, and one character for each column. */
  rows({ glyphs: { levels, horizontal } }: Theme): { label: string; cells: string[] }[] {
    const { width, height } = this.size;
    const barRows = height - 1;
    const middle = barRows / 2;
    const labels = { 0: '100% ', [middle]: '50% ', [barRows]: '0% ' };
    return Array.from({ length: height }, (_, row) => ({
      label: (labels[row] ?? '').padStart(SCALE_WIDTH),
      cells: Array.from({ length: width }, (_, column) => {
        if (row === middle) return horizontal;
        const rowsBelow = barRows - row - (row < middle ? 1 : 0);
        const filled = (this.chances[this.plyAt(column)] ?? 0) * barRows - rowsBelow;
        return levels[Math.round(Math.min(1, filled) * levels.length) - 1] ?? ' ';
      }),
    }));
  }

  /** For each column, the number (from 1) of the ply marked there. Marks move apart, so that 3 and 2 are no 32. */
  marks(plies: readonly number[]): (number | undefined)[] {
    const { width } = this.size;
    const marks = new Array<number | undefined>(width).fill(undefined);
    let free = 0;
    for (const [index, ply] of plies.toSorted((a, b) => a - b).entries()) {
      const last = width - 1 - 2 * (plies.length - 1 - index);
      const column = Math.min(Math.max(this.columnOf(ply), free), last);
      marks[column] = plies.indexOf(ply) + 1;
      free = column + 2;
    }
    return marks;
  }

  /** The row under the marks: "move 1" at the left, and the last move's number at the right. */
  get moveScale(): string {
    return `move 1${`${movesIn(this.chances.length - 1)}`.padStart(this.size.width - 1)}`;
  }
}
