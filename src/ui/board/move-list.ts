import { clamp } from '../../base/numbers.js';
import type { View } from '../../games/game.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { MenuItem } from '../widgets/menu.js';
import { moveNumber } from './match-status.js';
import type { Feed } from './panel.js';
import type { Presenter, Showing } from './presenter.js';

/** The plies so far, one a row, with the latest at the bottom. */
export class MoveList implements Feed {
  readonly title = 'Moves';
  /** The player has asked to see it. */
  wanted = false;
  private rowsBack = 0;

  constructor(
    private readonly presenter: Presenter<View>,
    private readonly showing: () => Showing<View>,
  ) {}

  menuItem(): MenuItem {
    const run = (): void => {
      this.wanted = !this.wanted;
    };
    return { label: 'Move List', command: 'moves', key: 'f3', checked: this.wanted, run };
  }

  scroll(rows: number): void {
    this.rowsBack -= rows;
  }

  rows(theme: Theme, { height }: Size): Span[][] {
    const showing = this.showing();
    const { history, plies } = showing.view;
    if (plies === 0) return [[{ text: 'None yet.', style: theme.dim }]];
    this.rowsBack = clamp(this.rowsBack, 0, plies - height);
    const end = plies - this.rowsBack;
    const first = Math.max(0, end - height);
    return history.slice(first, end).map(({ color }, row) => {
      const { notation } = this.presenter.describePly(showing, first + row);
      return [
        { text: `${moveNumber(first + row)}`.padStart(3), style: theme.dim },
        { text: ` ${color.charAt(0).toUpperCase()} ${notation}`, style: theme.ink[color] },
      ];
    });
  }
}
