import { COLOR_NAMES, type Color } from '../../base/color.js';
import type { BackstabView } from '../../games/backstab/view.js';
import type { Ruleset, View } from '../../games/game.js';
import { columnName, makeSquare, type Square } from '../../games/grid.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { type Html, html } from './html.js';

interface Picture {
  readonly ground?: 'water' | 'rock' | undefined;
  /** With no symbol, a piece is seen from the back. */
  readonly piece?: { color: Color; name: string; symbol?: string; shape?: 'moved' | 'disc' | undefined };
}

interface Painter<V extends View> {
  paint(view: V, square: Square): Picture;
  /** What came of a ply, beyond the move itself. */
  remark(view: V, ply: number): string | undefined;
}

const stratego: Painter<StrategoView> = {
  paint({ variant, pieces }, square) {
    const piece = pieces[square];
    if (!piece) return { ground: variant.lakes.has(square) ? 'water' : undefined };
    const { color, moved } = piece;
    if (!('kind' in piece))
      return { piece: { color, name: 'hidden piece', shape: moved ? 'moved' : undefined } };
    const { name, symbol } = kindOf(variant, piece.kind);
    return { piece: { color, name, symbol } };
  },
  remark({ variant, history }, ply) {
    const strike = history[ply]?.strike;
    if (!strike) return undefined;
    const verb = { attacker: 'takes', defender: 'falls to', neither: 'falls with' }[strike.survivor];
    return `${kindOf(variant, strike.attacker).name} ${verb} ${kindOf(variant, strike.defender).name}`;
  },
};

const backstab: Painter<BackstabView> = {
  paint({ squares }, square) {
    const content = squares[square];
    if (content !== 'red' && content !== 'blue')
      return { ground: content === 'barrier' ? 'rock' : undefined };
    return { piece: { color: content, name: 'piece', symbol: content === 'red' ? 'X' : 'O', shape: 'disc' } };
  },
  remark({ history }, ply) {
    const flips = history[ply]?.flipped.length;
    return flips ? `flips ${flips}` : undefined;
  },
};

const LISTED_MOVES = 10;
const PAINTERS: Readonly<Record<string, Painter<View>>> = { stratego, backstab };

/** A table with Red at the bottom, and the last move marked. */
export function board({ game, grid }: Ruleset<View>, view: View): Html {
  const last = view.history[view.plies - 1];
  const columns = Array.from({ length: grid.width }, (_, column) => column);
  const rows = Array.from({ length: grid.height }, (_, index) => grid.height - 1 - index);

  const cell = (column: number, row: number): Html => {
    const square = row * grid.width + column;
    const { ground, piece } = PAINTERS[game.name]?.paint(view, square) ?? {};
    const shade = (column + row) % 2 === 0 ? 'dark' : 'light';
    const look = square === last?.from || square === last?.to ? 'last' : (ground ?? shade);
    const title = piece && `${makeSquare(grid, square)}: ${COLOR_NAMES[piece.color]}'s ${piece.name}`;
    const tile =
      piece && html`<b class="piece ${piece.color} ${piece.shape}" title="${title}">${piece.symbol}</b>`;
    return html`<td class="${look}"><div>${tile}</div></td>`;
  };
  return html`<div class="stage"><table class="board" aria-label="The board">
${rows.map((row) => html`<tr><th scope="row">${row + 1}</th>${columns.map((column) => cell(column, row))}</tr>\n`)}
<tr><th></th>${columns.map((column) => html`<th scope="col">${columnName(column)}</th>`)}</tr>
</table></div>`;
}

export function latestMoves({ game, grid }: Ruleset<View>, view: View): Html {
  if (view.plies === 0) return html`<p class="dim">None so far.</p>`;
  const first = Math.max(0, view.plies - LISTED_MOVES);
  const items = view.history.slice(first, view.plies).map(({ color, from, to }, index) => {
    const move = html`<code>${makeSquare(grid, from)}-${makeSquare(grid, to)}</code>`;
    return html`<li><span class="pip ${color}"></span>${move} ${PAINTERS[game.name]?.remark(view, first + index)}</li>`;
  });
  return html`<ol class="moves" start="${first + 1}">${items}</ol>`;
}
