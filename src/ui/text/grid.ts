/** A board in rows of text, three characters to a square. */
import { columnName, columnOf, rowOf, type Square } from '../../games/grid.js';
import type { Look, Tile } from '../board/presenter.js';
import { type Orientation, squareIn } from '../input/pointer.js';
import { COLUMNS } from './lines.js';

const CELL = 3;
const LABEL = 3;
/** A wider board is printed in parts, one below another. */
const PART_SQUARES = Math.floor((COLUMNS - LABEL) / CELL);

export const LEGEND = [
  'Far side: [ ] unmoved, ( ) moved,',
  ' (4) known, (4? your guess.',
  'Near side: 4. moved, 4! known to them.',
];

/** Each part is a line of column letters, and then the rows. */
export function gridParts(board: Orientation, lookAt: (square: Square) => Look): string[][] {
  const { grid } = board;
  const at = (x: number, y: number): Square => squareIn(board, { x, y }) ?? 0;
  return Array.from({ length: Math.ceil(grid.width / PART_SQUARES) }, (_, part) => {
    const columns = [...Array(grid.width).keys()].slice(part * PART_SQUARES, (part + 1) * PART_SQUARES);
    const line = (label: string, cell: (x: number) => string): string =>
      `${label.padStart(LABEL - 1)} ${columns.map(cell).join('')}`;
    return [
      line('', (x) => centred(columnName(columnOf(grid, at(x, 0))))),
      ...Array.from({ length: grid.height }, (_, y) =>
        line(`${rowOf(grid, at(0, y)) + 1}`, (x) => cellOf(lookAt(at(x, y)))),
      ),
    ];
  });
}

function cellOf({ barrier, tile, emphasis }: Look): string {
  if (barrier) return (barrier === 'water' ? '~' : '#').repeat(CELL);
  return tile ? tileOf(tile) : centred(emphasis === 'open' ? '_' : '.');
}

/** A long symbol takes the place of the closing bracket, and then of the opening one. */
function tileOf({ hostile, moved, symbol, after }: Tile): string {
  if (!hostile) return (symbol || '?').padStart(CELL - 1) + (after || ' ');
  const [left, right] = moved ? '()' : '[]';
  return symbol.length >= CELL ? symbol.slice(-CELL) : `${left}${symbol || ' '}${right}`.slice(0, CELL);
}

function centred(char: string): string {
  return ` ${char} `;
}
