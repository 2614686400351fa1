import { columnName, columnOf, type Move, rowOf, type Square } from '../../games/grid.js';
import { type BoardArea, placeOf, rectOf } from '../input/pointer.js';
import type { Canvas, Span, Style } from '../paint/canvas.js';
import { inset, type Point, type Rect, rowIn } from '../paint/geometry.js';
import { clipped, padCenter, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { paletteOf } from './palette.js';
import type { Look, Tile } from './presenter.js';

/** Room for the row numbers, left of the board. */
export const ROW_LABEL_WIDTH = 3;

interface Cell {
  readonly rect: Rect;
  readonly look: Look;
  /** What the square says, if it has no tile. */
  readonly note: Span | undefined;
  readonly dark: boolean;
  readonly underCursor: boolean;
}

export function drawBoard(
  canvas: Canvas,
  theme: Theme,
  board: BoardArea,
  lookAt: (square: Square) => Look,
  cursor: Square,
): void {
  const { grid } = board;
  const labelStyle = (inLine: boolean): Style => (inLine && !theme.frugal ? theme.accent : theme.dim);
  for (let square = 0; square < grid.width * grid.height; square++) {
    const rect = rectOf(board, square);
    const column = columnOf(grid, square);
    const row = rowOf(grid, square);
    const look = lookAt(square);
    const cell = {
      rect,
      look,
      note: noteOf(theme, board, look),
      dark: (column + row) % 2 === 0,
      underCursor: square === cursor && !(theme.frugal && theme.plain),
    };
    if (theme.plain) drawPlainSquare(canvas, theme, cell);
    else drawColorSquare(canvas, theme, cell);
    if (look.tile && rect.height > 1) drawFallenBelow(canvas, theme, cell);

    const { x, y } = middleOf(rect);
    if (row === 0)
      canvas.text({ x, y: board.y - 1 }, columnName(column), labelStyle(columnOf(grid, cursor) === column));
    if (column === 0) {
      const style = labelStyle(rowOf(grid, cursor) === row);
      canvas.text({ x: board.x - ROW_LABEL_WIDTH, y }, String(row + 1).padStart(2), style);
    }
  }
  // The terminal's own cursor moves in a few bytes.
  if (theme.frugal) canvas.cursor = middleOf(rectOf(board, cursor));
}

function middleOf(rect: Rect): Point {
  return { x: rect.x + ((rect.width - 1) >> 1), y: labelRow(rect).y };
}

function labelRow(rect: Rect): Rect {
  return rowIn(rect, (rect.height - 1) >> 1);
}

function noteOf(theme: Theme, board: BoardArea, { note, fallen, departure }: Look): Span | undefined {
  if (note) return { text: note.text, style: theme.strong };
  if (fallen) return { text: struckOut(theme, fallen.symbol), style: theme.ink[fallen.color] };
  return (
    departure && {
      text: arrowOf(theme, board, departure),
      style: { ...theme.ink[departure.color], bold: true },
    }
  );
}

function struckOut({ glyphs }: Theme, symbol: string): string {
  return glyphs.horizontal + symbol + glyphs.horizontal;
}

function arrowOf({ glyphs }: Theme, board: BoardArea, move: Move): string {
  const from = placeOf(board, move.from);
  const to = placeOf(board, move.to);
  return glyphs.arrows.charAt([to.y < from.y, to.y > from.y, to.x < from.x, true].indexOf(true));
}

/** The winner of a strike stands on the square, so the loser shows under it. */
function drawFallenBelow(canvas: Canvas, theme: Theme, cell: Cell): void {
  const { rect, look } = cell;
  const { fallen } = look;
  if (!fallen) return;
  const text = struckOut(theme, fallen.symbol);
  const style = theme.plain
    ? {}
    : { fg: theme.ink[fallen.color].fg, bg: backgroundOf(theme, { ...cell, underCursor: false }) };
  const { x, y } = rowIn(rect, -1);
  canvas.text({ x: x + ((rect.width - text.length) >> 1), y }, text, style);
}

function drawColorSquare(canvas: Canvas, theme: Theme, cell: Cell): void {
  const { rect, look, note, underCursor } = cell;
  const { tiles, wall, water, dotted } = paletteOf(theme);
  const bg = backgroundOf(theme, cell);
  canvas.fill(rect, { bg });
  if (look.tile) {
    if (look.tile.edgeOn) drawEdgeOn(canvas, theme, rect, { fg: tiles[look.tile.color].pattern, bg });
    else drawColorTile(canvas, theme, cell, look.tile, bg);
  } else if (look.barrier === 'wall') {
    canvas.fill(rect, { fg: wall, bg }, theme.glyphs.shade);
  } else if (look.barrier) {
    drawWater(canvas, theme, rect, { ...water, bg });
  } else if (note) {
    const fg = underCursor ? 16 : note.style.fg;
    canvas.text(labelRow(rect), padCenter(note.text, rect.width), { ...note.style, fg, bg });
  } else if (dotted) {
    canvas.text(middleOf(rect), theme.glyphs.dot, { fg: theme.text.fg, bg });
  }
}

function backgroundOf(
  theme: Theme,
  { look: { barrier, emphasis }, dark, underCursor }: Cell,
): number | undefined {
  const palette = paletteOf(theme);
  if (underCursor) return palette.cursor;
  if (barrier) return barrier === 'water' ? palette.water.bg : 16;
  if (emphasis === 'target' || emphasis === 'recent') return palette[emphasis];
  return (emphasis === 'open' ? palette.openSquares : palette.squares)[dark ? 0 : 1];
}

function drawEdgeOn(canvas: Canvas, { plain }: Theme, rect: Rect, style: Style): void {
  const edge = { ...rect, x: middleOf(rect).x, width: 1 };
  canvas.fill(edge, style, plain ? '|' : '█');
}

function drawWater(canvas: Canvas, { glyphs }: Theme, rect: Rect, style: Style): void {
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) {
      if ((x + 2 * y) % 4 === 0) canvas.text({ x, y }, glyphs.water, style);
    }
  }
}

/** Half blocks round the face leave a margin, so that neighbouring pieces do not touch. */
function drawColorTile(
  canvas: Canvas,
  theme: Theme,
  cell: Cell,
  tile: Tile,
  background: number | undefined,
): void {
  const { rect } = cell;
  const selected = cell.look.emphasis === 'selected';
  const palette = paletteOf(theme);
  const { own, hostile, pattern } = palette.tiles[tile.color];
  const hatched = tile.hostile && !tile.moved;
  const usual = { fg: 231, bg: hatched ? hostile : own, ...(tile.role && palette.roles[tile.role]) };
  const ink = selected ? { fg: own, ...palette.selected } : usual;
  const { bg } = ink;
  const edge = { fg: bg, bg: background };

  const sided = rect.width >= 5;
  const top = rect.height >= 3 ? 1 : 0;
  const face = {
    x: rect.x + (sided ? 1 : 0),
    y: rect.y + top,
    width: rect.width - (sided ? 2 : 1),
    height: Math.max(1, rect.height - top - 1),
  };
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    const below = y >= face.y + face.height;
    const [left = '', middle = '', right = ''] = palette.margins[y < face.y ? 0 : below ? 2 : 1];
    const row = middle.repeat(face.width);
    canvas.text({ x: rect.x, y }, sided ? left + row + right : row, edge);
  }

  canvas.fill(face, { fg: pattern, bg }, hatched ? theme.glyphs.shade : ' ');
  const row = labelRow(rect);
  // A long label in brackets, such as a guess, widens the tile.
  const area = bracketed(tile).length > face.width && tile.moved && !tile.before ? rect : face;
  const label = labelOf(tile, area.width, selected ? '[]' : undefined);
  // Node 20 makes a lasting hidden class each time a property follows a spread, and this runs for every piece.
  canvas.text({ x: area.x + label.indent, y: row.y }, label.text, { bold: true, ...ink });
  if (row.y + 1 < face.y + face.height && tile.caption) {
    const caption = padCenter(shortened(tile.caption, face.width), face.width);
    canvas.text({ x: face.x, y: row.y + 1 }, caption, ink);
  }
}

/** "Lieutenant" becomes "Lieut.". */
function shortened(name: string, width: number): string {
  return widthOf(name) <= width ? name : `${clipped(name, width - 1).replace(/[aeiou ]+$/, '')}.`;
}

function drawPlainSquare(canvas: Canvas, theme: Theme, { rect, look, note, underCursor }: Cell): void {
  const { tile, barrier, emphasis } = look;
  const style = { inverse: underCursor, bold: emphasis === 'selected' || emphasis === 'target' };
  const row = labelRow(rect);
  if (barrier) {
    canvas.fill(rect, style, barrier === 'water' ? theme.glyphs.water : theme.glyphs.shade);
  } else if (tile?.edgeOn) {
    drawEdgeOn(canvas, theme, row, style);
  } else if (!tile) {
    canvas.text(
      row,
      padCenter(note?.text ?? (emphasis === 'open' ? '_' : theme.glyphs.dot), rect.width),
      style,
    );
  } else {
    const [left, right] = emphasis === 'selected' ? '><' : tile.role ? '{}' : '[]';
    // Hatched tiles have no brackets, so a gap keeps them apart.
    const face = tile.moved ? row : tile.hostile ? { ...row, width: row.width - 1 } : inset(row, 1, 0);
    if (tile.hostile) canvas.fill(face, style, tile.moved ? ' ' : theme.glyphs.shade);
    else canvas.text(row, left + ' '.repeat(face.width) + right, style);
    const label = labelOf(tile, face.width);
    canvas.text({ x: face.x + label.indent, y: row.y }, label.text, style);
  }
}

function bracketed({ before, symbol }: Tile): string {
  return `(${before + symbol || ' '})`;
}

/** The symbol with as many of its marks as fit, placed so that the symbol itself stays in the middle. */
function labelOf(tile: Tile, width: number, brackets?: string): { text: string; indent: number } {
  const whole = bracketed(tile);
  if (tile.moved && !brackets && whole.length <= width)
    return { text: whole, indent: (width - whole.length) >> 1 };
  const [before = '', after = ''] = brackets ? [...brackets] : [tile.before, tile.after];
  if (!tile.symbol) return { text: before || after, indent: (width - 1) >> 1 };
  const lead = before.length + tile.symbol.length <= width ? before : '';
  const text = (lead + tile.symbol + after).slice(0, Math.max(width, tile.symbol.length));
  const indent = Math.min(((width - tile.symbol.length) >> 1) - lead.length, width - text.length);
  return { text, indent: Math.max(0, indent) };
}
