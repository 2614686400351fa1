/** The board of any game, drawn from that game's description of its squares. */
import { COLOR_NAMES } from '../../base/color.js';
import { capitalized } from '../../base/text.js';
import type { Ruleset, SquareContent, View } from '../../games/game.js';
import { allSquares, columnName, makeSquare } from '../../games/grid.js';
import { type Html, html } from './html.js';

type Piece = NonNullable<SquareContent['piece']>;

const GROUNDS = { water: 'Lake', rock: 'Barrier', last: 'Last move' } as const;

/** A table with Red at the bottom, and the last move marked. */
export function board({ game, grid }: Ruleset<View>, view: View): Html {
  const last = view.history[view.plies - 1];
  const columns = Array.from({ length: grid.width }, (_, column) => column);
  const rows = Array.from({ length: grid.height }, (_, index) => grid.height - 1 - index);

  const cell = (column: number, row: number): Html => {
    const square = row * grid.width + column;
    const { ground, piece } = game.describeSquare(view, square);
    const shade = (column + row) % 2 === 0 ? 'dark' : 'light';
    const look = square === last?.from || square === last?.to ? 'last' : (ground ?? shade);
    const title = piece && `${makeSquare(grid, square)}: ${COLOR_NAMES[piece.color]}'s ${piece.name}`;
    const tile =
      piece &&
      html`<b class="piece ${piece.color} ${piece.shape}" role="img" title="${title}">${piece.symbol}</b>`;
    return html`<td class="${look}"><div>${tile}</div></td>`;
  };
  return html`<div class="stage"><table class="board columns-${grid.width} rows-${grid.height}" aria-label="The board">
${rows.map((row) => html`<tr><th scope="row">${row + 1}</th>${columns.map((column) => cell(column, row))}</tr>\n`)}
<tr><td></td>${columns.map((column) => html`<th scope="col">${columnName(column)}</th>`)}</tr>
</table></div>`;
}

/** What each symbol on these boards means. */
export function boardKey({ game, grid }: Ruleset<View>, views: readonly View[]): Html {
  const squares = views.flatMap((view) =>
    allSquares(grid).map((square) => game.describeSquare(view, square)),
  );
  const pieces = squares.flatMap(({ piece }) => piece ?? []);
  const lookOf = ({ symbol = '', shape }: Piece): string => symbol + (shape ?? '');
  // The first of each look is kept, which is Red's where both sides have it.
  const kinds = [...new Map(pieces.toReversed().map((piece) => [lookOf(piece), piece])).values()];
  kinds.sort((a, b) => lookOf(a).localeCompare(lookOf(b), 'en', { numeric: true }));

  const nameOf = (piece: Piece): string => {
    if (piece.shape === 'moved') return `Moved ${piece.name}`;
    const shared = piece.symbol && kinds.some((other) => other !== piece && other.name === piece.name);
    return shared ? `${COLOR_NAMES[piece.color]}'s ${piece.name}` : capitalized(piece.name);
  };
  const tiles = kinds.map(
    (piece) =>
      html`<li><span><b class="piece sample ${piece.color} ${piece.shape}">${piece.symbol}</b></span>${nameOf(piece)}</li>`,
  );
  const grounds = Object.entries(GROUNDS)
    .filter(([look]) => look === 'last' || squares.some(({ ground }) => ground === look))
    .map(([look, name]) => html`<li><span class="${look}"></span>${name}</li>`);
  return html`<ul class="key">${tiles}${grounds}</ul>`;
}
