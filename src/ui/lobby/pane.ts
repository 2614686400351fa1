import type { Input } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { contains, inset, type Point, type Rect, rowIn } from '../paint/geometry.js';
import { elided, widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { List, type ListRow } from '../widgets/list.js';

/** The width of the marker before each row of a List. */
const INDENT = 2;
const DETAIL_ROWS = 3;
const GAP = { least: 2, most: 4 };

export interface Row {
  /** Identifies the row, so that the highlight stays on it when other rows are added or removed. */
  readonly key: string;
  /** One for each column, or a single one that spans them. */
  readonly cells: readonly (string | number)[];
  readonly heading?: string | undefined;
  readonly dimmed?: boolean;
  /** Completes "Enter ...". */
  readonly does?: string | undefined;
  pick?(): void;
}

export interface PaneContent {
  readonly title: string;
  /** The headings. A leading "#" marks a column of numbers, which is aligned right. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** Shown under the rows. */
  readonly remark?: string | undefined;
}

/** A framed table whose rows can be picked. */
export class Pane {
  private readonly list = new List<Row & ListRow>();
  private box: Rect | undefined;
  /** Until the player has chosen a row, the highlight stays at the top. */
  private touched = false;

  constructor(readonly content: () => PaneContent) {}

  get current(): Row | undefined {
    return this.list.current;
  }

  covers(point: Point): boolean {
    return this.box !== undefined && contains(this.box, point);
  }

  draw(canvas: Canvas, theme: Theme, box: Rect, focused: boolean): void {
    const { title, columns, rows, remark = '' } = this.content();
    const moved = rows.findIndex(({ key }) => key === this.current?.key);
    if (moved >= 0 && this.touched) this.list.index = moved;
    this.box = box;
    drawFrame(canvas, theme, box, title);

    const inside = inset(box, 1, 1);
    const room = inside.width - INDENT - 1;
    const tabular = rows.filter(({ cells }) => cells.length > 1).map(({ cells }) => cells);
    const format = formatter(columns, tabular, room, theme.glyphs.more);
    const top = tabular.length > 0 ? 1 : 0;
    if (top > 0) canvas.text({ ...inside, x: inside.x + INDENT, width: room }, format(columns), theme.dim);

    const labelled = rows.map((row) => ({
      ...row,
      label: row.cells.length > 1 ? format(row.cells) : `${row.cells[0]}`,
    }));
    // Cells of the current row that did not fit are shown in full under the list.
    const { cells = [], label = '' } = labelled[this.list.index] ?? {};
    const cut = focused ? cells.filter((cell) => !label.includes(`${cell}`)) : [];
    const details = cut.length > 0 ? wrapped(cut.join(theme.separator), room).slice(0, DETAIL_ROWS) : [];
    const area = { ...inside, y: inside.y + top, height: inside.height - top - details.length };
    this.list.draw(canvas, theme, area, labelled, focused);
    canvas.lines({ ...rowIn(area, area.height), x: area.x + INDENT, width: room }, details, theme.accent);

    const used = List.heightOf(labelled) + Math.min(1, rows.length);
    const lines = wrapped(remark, room).slice(0, Math.max(0, area.height - used));
    canvas.lines({ ...rowIn(area, used), x: area.x + INDENT, width: room }, lines, theme.dim);
  }

  handle(input: Input): void {
    this.touched = true;
    if (this.current && this.list.handle(input)) this.current?.pick?.();
  }
}

/** Lines up the columns, narrowing the widest until they fit. */
function formatter(columns: readonly string[], rows: readonly Row['cells'][], room: number, more: string) {
  const textOf = (cells: Row['cells'], column: number): string =>
    cells === columns ? (columns[column] ?? '').replace(/^#/, '') : String(cells[column] ?? '');
  const widths = columns.map((_, column) =>
    Math.max(...[columns, ...rows].map((cells) => widthOf(textOf(cells, column)))),
  );
  const spare = (): number => widths.reduce((left, width) => left - width, room);
  const gaps = widths.length - 1;
  while (spare() < GAP.least * gaps)
    widths.splice(widths.indexOf(Math.max(...widths)), 1, Math.max(...widths) - 1);
  const gap = Math.min(GAP.most, Math.floor(spare() / gaps));

  return (cells: Row['cells']): string =>
    widths
      .map((width, column) => {
        const fitted = elided(textOf(cells, column), width, more);
        const padding = ' '.repeat(Math.max(0, width - widthOf(fitted)));
        return columns[column]?.startsWith('#') ? padding + fitted : fitted + padding;
      })
      .join(' '.repeat(gap));
}
