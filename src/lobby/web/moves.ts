/** A game's moves in words, and the links that step through them. */
import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { clamp } from '../../base/numbers.js';
import type { Ruleset, View } from '../../games/game.js';
import { moveName } from '../../games/grid.js';
import { moveNumber } from '../../games/move-count.js';
import { type Html, html } from './html.js';

const JUMP_MOVES = 10;
const LISTED_PLIES = 10;

/** Each link jumps to the board, so the controls stay in the same place on the screen. */
export function stepper(ply: number, last: number): Html {
  const step = (label: string, wanted: number): Html => {
    const target = clamp(wanted, 0, last);
    return target === ply ? html`<span>${label}</span>` : html`<a href="?ply=${target}#board">${label}</a>`;
  };
  const targets = {
    First: 0,
    [`-${JUMP_MOVES}`]: ply - 2 * JUMP_MOVES,
    Back: ply - 1,
    Next: ply + 1,
    [`+${JUMP_MOVES}`]: ply + 2 * JUMP_MOVES,
    Last: last,
  };
  return html`<nav class="steps" aria-label="Replay">${Object.entries(targets).map(([label, wanted]) => step(label, wanted))}</nav>`;
}

export function lastMove(ruleset: Ruleset<View>, view: View): Html {
  return html`<p class="last-move">${describeMove(ruleset, view, view.plies - 1) ?? 'Nobody has moved.'}</p>`;
}

export function earlierMoves(ruleset: Ruleset<View>, view: View): Html {
  const first = Math.max(0, view.plies - LISTED_PLIES);
  const items = view.history.slice(first, view.plies - 1).map((_, index) => {
    const ply = first + index;
    const reply = index > 0 && ply % 2 === 1 && html` class="reply"`;
    return html`<li value="${moveNumber(ply)}"${reply}>${describeMove(ruleset, view, ply)}</li>`;
  });
  return html`<ol class="moves">${items}</ol>`;
}

function describeMove({ game, grid }: Ruleset<View>, view: View, ply: number): Html | undefined {
  const move = view.history[ply];
  if (!move) return undefined;
  const side = (color: Color): Html => html`<span class="pip ${color}"></span>${COLOR_NAMES[color]}`;
  // A pass is no ply, so it shows only as one side moving twice.
  const passed = view.history[ply - 1]?.color === move.color;
  return html`${passed && html`${side(opposite(move.color))} passes. `}${side(move.color)} <code>${moveName(grid, move)}</code> ${game.describePly(view, ply)}`;
}
