import { maxBy } from '../../base/numbers.js';
import type { Canvas, Style } from './canvas.js';
import type { Point } from './geometry.js';
import type { Painter } from './painter.js';
import { colorPen, monochromePen, NORMAL, type Pen, paperOf, penChange } from './pen.js';
import { inAscii, inCp437 } from './repertoire.js';
import type { Capabilities } from './theme.js';

const CSI = '\x1b[';
const ERASE_LINE = `${CSI}K`;
const HOME: Point = { x: 0, y: 0 };

/** Where the two kinds differ. Both get only what the oldest of their kind obeys. */
interface Dialect {
  byteOf(glyph: string): number;
  /** Clears the screen, homes the cursor, and undoes what noise on the line may have set. */
  readonly clear: string;
  readonly normal: string;
  /** Short ways to move one cell. */
  readonly steps: { readonly [final in 'A' | 'B' | 'C' | 'D']?: string };
  /** Saves and restores the cursor and the pen. */
  readonly memory?: readonly [save: string, restore: string];
}

const VT100: Dialect = {
  byteOf: (glyph) => inAscii(glyph).charCodeAt(0),
  clear: `\x0f\x1b(B${CSI}r${CSI}m${CSI}H${CSI}2J`,
  normal: `${CSI}m`,
  // No bare LF, to which a tty or a terminal may add a CR.
  steps: { A: '\x1bM', B: '\x1bD', D: '\b' },
  memory: ['\x1b7', '\x1b8'],
};

/** Some of these erase with BS, and they disagree on whether a saved cursor has a pen. */
const ANSI: Dialect = { byteOf: inCp437, clear: `${CSI}0m${CSI}2J${CSI}H`, normal: `${CSI}0m`, steps: {} };

/** A pen in the high byte, and a character in the low. */
type Cell = number;
const SPACE = 0x20;
const EMPTY: Cell = (NORMAL << 8) | SPACE;

interface Cursor {
  /** Unknown after a write in the last column, where some terminals wrap at once and others later. */
  readonly at: Point | undefined;
  readonly pen: Pen;
}

/** Bytes that set a run of a row's cells to one value. */
interface Stroke {
  readonly bytes: string;
  readonly fill: readonly [cell: Cell, start: number, end: number];
  readonly after: Cursor;
}

/** Paints a VT100 or an ANSI terminal in as few bytes as it can find. */
export class SerialPainter implements Painter {
  private readonly dialect: Dialect;
  private readonly penOf: (style: Style) => Pen;
  private shown: Uint16Array[] = [];
  private cursor: Cursor = { at: undefined, pen: NORMAL };
  private saved: Cursor | undefined;
  /** Where the last piece stopped. The next goes on from there, so that a busy row cannot starve the rest. */
  private firstRow = 0;

  constructor({ kind, color }: Capabilities) {
    this.dialect = kind === 'ansi' ? ANSI : VT100;
    this.penOf = color ? colorPen : monochromePen;
  }

  enter(): Uint8Array {
    this.invalidate();
    return Uint8Array.of();
  }

  leave(): Uint8Array {
    return Buffer.from(this.dialect.clear);
  }

  invalidate(): void {
    this.shown = [];
  }

  update(canvas: Canvas, budget: number): Uint8Array {
    const fits = this.shown.length === canvas.height && this.shown[0]?.length === canvas.width;
    let bytes = fits ? '' : this.clear(canvas);
    // Neither kind can hide its cursor, so it waits in the corner.
    const rest = canvas.cursor ?? HOME;
    for (let count = 0; count < canvas.height; count++) {
      const y = (this.firstRow + count) % canvas.height;
      for (const { bytes: stroke, fill, after } of this.cheapestStrokes(y, this.cellsOf(canvas, y))) {
        if (bytes.length >= budget) {
          this.firstRow = y;
          return Buffer.from(bytes, 'latin1');
        }
        bytes += this.saveIfAt(rest) + stroke;
        this.shown[y]?.fill(...fill);
        this.cursor = after;
      }
    }
    this.firstRow = 0;
    return Buffer.from(bytes + this.returnTo(rest), 'latin1');
  }

  private clear({ width, height }: Canvas): string {
    this.shown = Array.from({ length: height }, () => new Uint16Array(width).fill(EMPTY));
    this.cursor = { at: HOME, pen: NORMAL };
    this.saved = undefined;
    this.firstRow = 0;
    return this.dialect.clear;
  }

  private cellsOf({ width, height, glyphs, styles }: Canvas, y: number): Uint16Array {
    const cells = new Uint16Array(width);
    for (let x = 0; x < width; x++) {
      const byte = this.dialect.byteOf(glyphs[y * width + x] ?? ' ');
      cells[x] = cellOf(byte, this.penOf(styles[y * width + x] ?? {}));
    }
    // Writing the bottom right cell would scroll a terminal that wraps at once.
    return y === height - 1 ? cells.fill(EMPTY, -1) : cells;
  }

  /** Tries the row with no erasing, erasing from its first change, and erasing only its empty end. */
  private cheapestStrokes(y: number, wanted: Uint16Array): Stroke[] {
    const shown = this.shown[y] ?? wanted;
    if (shown.every((cell, x) => cell === wanted[x])) return [];
    const end = wanted.findLastIndex((cell) => cell !== EMPTY) + 1;
    const plans = [Infinity, end, 0].map((eraseFrom) => this.strokes(y, shown.slice(), wanted, eraseFrom));
    return maxBy(plans, (plan) => -plan.reduce((sum, { bytes }) => sum + bytes.length, 0));
  }

  private strokes(y: number, row: Uint16Array, wanted: Uint16Array, eraseFrom: number): Stroke[] {
    const strokes: Stroke[] = [];
    const add = (x: number, cell: Cell, end: number, text: string, advance: number): void => {
      const cursor = strokes.at(-1)?.after ?? this.cursor;
      const pen = writes(cursor.pen, cell) ? cursor.pen : cell >> 8;
      const bytes = this.motion(cursor, { x, y }, row) + this.select(cursor.pen, pen) + text;
      const at = x + advance < row.length ? { x: x + advance, y } : undefined;
      strokes.push({ bytes, fill: [cell, x, end], after: { at, pen } });
      row.fill(cell, x, end);
    };
    const eraseAt = wanted.findIndex((cell, x) => x >= eraseFrom && cell !== row[x]);
    wanted.forEach((cell, x) => {
      if (x === eraseAt) add(x, EMPTY, row.length, ERASE_LINE, 0);
      if (cell !== row[x]) add(x, cell, x + 1, characterOf(cell), 1);
    });
    return strokes;
  }

  private select(from: Pen, to: Pen): string {
    if (from === to) return '';
    return to === NORMAL ? this.dialect.normal : `${CSI}${penChange(from, to)}m`;
  }

  /** The shortest way to a cell in this row. One way to pass over cells is to write them again. */
  private motion({ at, pen }: Cursor, to: Point, row: Uint16Array): string {
    if (isSame(at, to)) return '';
    const absolute = `${CSI}${to.x > 0 ? `${to.y + 1};${to.x + 1}` : to.y > 0 ? to.y + 1 : ''}H`;
    if (!at) return absolute;
    const along = (x: number): string => {
      if (x > to.x) return this.step('D', x - to.x);
      const [jump, passed] = [this.step('C', to.x - x), row.subarray(x, to.x)];
      const rewrites = passed.length < jump.length && passed.every((cell) => writes(pen, cell));
      return rewrites ? Array.from(passed, characterOf).join('') : jump;
    };
    const down = to.y - at.y;
    const vertical = this.step(down < 0 ? 'A' : 'B', Math.abs(down));
    const toMargin = down > 0 ? '\r\n'.repeat(down) : `\r${vertical}`;
    return shortest([absolute, vertical + along(at.x), toMargin + along(0)]);
  }

  private step(final: keyof Dialect['steps'], count: number): string {
    if (count === 0) return '';
    const counted = `${CSI}${count > 1 ? count : ''}${final}`;
    return shortest([counted, this.dialect.steps[final]?.repeat(count) ?? counted]);
  }

  /** Before the cursor leaves the place that it will come back to, as it does for each tick of a clock. */
  private saveIfAt(rest: Point): string {
    const { cursor, dialect } = this;
    if (!dialect.memory || !isSame(cursor.at, rest) || isSame(this.saved?.at, rest)) return '';
    this.saved = cursor;
    return dialect.memory[0];
  }

  private returnTo(rest: Point): string {
    const { cursor, saved, dialect } = this;
    const motion = this.motion(cursor, rest, this.shown[rest.y] ?? Uint16Array.of());
    const restore = saved && isSame(saved.at, rest) && motion.length > 2 && dialect.memory?.[1];
    this.cursor = restore ? saved : { at: rest, pen: cursor.pen };
    return restore || motion;
  }
}

function cellOf(byte: number, pen: Pen): Cell {
  return ((byte === SPACE ? paperOf(pen) : pen) << 8) | byte;
}

function characterOf(cell: Cell): string {
  return String.fromCharCode(cell & 0xff);
}

/** Whether this pen will do for the cell. Many will for a space. */
function writes(pen: Pen, cell: Cell): boolean {
  return cellOf(cell & 0xff, pen) === cell;
}

function isSame(one: Point | undefined, other: Point): boolean {
  return one?.x === other.x && one.y === other.y;
}

function shortest(texts: readonly string[]): string {
  return maxBy(texts, (text) => -text.length);
}
