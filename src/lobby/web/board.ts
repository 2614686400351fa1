/** The board of any game, drawn from that game's description of its squares. */
import { byColor, COLOR_NAMES } from '../../base/color.js';
import { counted } from '../../base/text.js';
import type { Ruleset, View } from '../../games/game.js';
import { allSquares, columnName, makeSquare } from '../../games/grid.js';
import { type Html, html } from './html.js';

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

/** "Red has 12 pieces, Blue 9." In Backstab this is the score. */
export function describePieceCounts({ game, grid }: Ruleset<View>, view: View): string {
  const owners = allSquares(grid).map((square) => game.describeSquare(view, square).piece?.color);
  const { red, blue } = byColor((color) => owners.filter((owner) => owner === color).length);
  return `Red has ${counted(red, 'piece')}, Blue ${blue}.`;
}

/** What each symbol on the board means. */
export function boardKey({ game, grid }: Ruleset<View>, view: View): Html {
  const tiles = game
    .listPieces(view)
    .map(
      ({ color, shape, symbol, name }) =>
        html`<li><span><b class="piece sample ${color} ${shape}">${symbol}</b></span>${name}</li>`,
    );
  const used = allSquares(grid).map((square) => game.describeSquare(view, square).ground);
  const grounds = Object.entries(GROUNDS)
    .filter(([look]) => look === 'last' || used.some((ground) => ground === look))
    .map(([look, name]) => html`<li><span class="${look}"></span>${name}</li>`);
  return html`<ul class="key">${tiles}${grounds}</ul>`;
}
