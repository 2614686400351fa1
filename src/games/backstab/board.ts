/** A starting board, as a file that people type and as the FEN of Ataxx programs. */
import { parsing, type Result, reject } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import { type Heading, makeVariantText, parseVariantText, type VariantFormat } from '../variant-text.js';
import { BLUE, EMPTY, GRID, Position, RED } from './position.js';

export interface StartingBoard extends Heading {
  /** By square. */
  readonly cells: readonly number[];
}

const FORMAT: VariantFormat<'row'> = { title: 'backstab', version: 1, single: [], repeated: ['row'] };

/** Indexed by the value of a cell. */
export const SYMBOLS = 'xo.-';

export function parseBoard(text: string): Result<StartingBoard> {
  return parsing(() => {
    const file = parseVariantText(FORMAT, text);
    const lines = file.lines('row');
    const cells = parseRows(
      lines.map(({ words }) => words.join('')),
      (row) => (lines[row] ?? lines.at(-1))?.number,
    );
    if (new Position(Uint8Array.from(cells), RED).isOver) {
      reject('Each side needs a piece (x and o), and one of them a move.', lines[0]?.number);
    }
    return { ...file.heading, cells };
  });
}

export function makeBoard(board: StartingBoard): string {
  const symbols = board.cells.map((cell) => SYMBOLS[cell]).join('');
  const rows = symbols.match(new RegExp(`.{${GRID.width}}`, 'g')) ?? [];
  return makeVariantText(
    FORMAT,
    board,
    rows.reverse().map((row) => `row ${row}`),
  );
}

/** The rows from the top, the side to move, and optionally the jumps since the last clone. */
export function parseFen(fen: string): Result<Position> {
  return parsing(() => {
    const [rows = '', turn = 'x', jumps = '0'] = fen.trim().toLowerCase().split(/\s+/);
    const expanded = rows.replace(/\d/g, (gap) => SYMBOLS.charAt(EMPTY).repeat(Number(gap)));
    const cells = parseRows(expanded.split('/'), () => undefined);
    if (turn !== 'x' && turn !== 'o') reject(`The side to move is x or o, not ${quoted(turn)}.`);
    if (!/^\d{1,6}$/.test(jumps)) reject(`The count of jumps must be a number, not ${quoted(jumps)}.`);
    return new Position(Uint8Array.from(cells), turn === 'x' ? RED : BLUE, Number(jumps));
  });
}

function parseRows(rows: readonly string[], lineOf: (row: number) => number | undefined): number[] {
  const { width, height } = GRID;
  if (rows.length !== height) reject(`A board has ${height} rows, not ${rows.length}.`, lineOf(height));
  const cells: number[] = [];
  for (const [index, row] of rows.entries()) {
    const symbols = [...row.toLowerCase()];
    const stray = symbols.find((symbol) => !SYMBOLS.includes(symbol));
    if (stray) {
      const legend = 'x is Red, o is Blue, - is a barrier and . is empty';
      reject(`${quoted(stray)} is no square: ${legend}.`, lineOf(index));
    }
    if (symbols.length !== width) {
      reject(`A row has ${width} squares, and row ${index + 1} has ${symbols.length}.`, lineOf(index));
    }
    cells.unshift(...symbols.map((symbol) => SYMBOLS.indexOf(symbol)));
  }
  return cells;
}
