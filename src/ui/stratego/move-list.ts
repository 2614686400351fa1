import type { StrategoView } from '../../games/stratego/view.js';
import { moveNumber } from '../board/match-status.js';
import type { Feed } from '../board/panel.js';
import type { Span } from '../paint/canvas.js';
import { clamp, type Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { notate, type Ranks } from './wording.js';

/** The plies so far, one a row, with the latest at the bottom. */
export class MoveList implements Feed {
  readonly title = 'Moves';
  private rowsBack = 0;

  constructor(private readonly source: () => { view: StrategoView | undefined; ranks: Ranks }) {}

  scroll(rows: number): void {
    this.rowsBack -= rows;
  }

  rows(theme: Theme, { height }: Size): Span[][] {
    const { view, ranks } = this.source();
    if (!view?.plies) return [[{ text: 'None yet.', style: theme.dim }]];
    this.rowsBack = clamp(this.rowsBack, 0, view.plies - height);
    const end = view.plies - this.rowsBack;
    const first = Math.max(0, end - height);
    return view.history.slice(first, end).map((ply, index) => [
      { text: `${moveNumber(first + index)}`.padStart(3), style: theme.dim },
      { text: ` ${ply.color.charAt(0).toUpperCase()} ${notate(ranks, ply)}`, style: theme.ink[ply.color] },
    ]);
  }
}
