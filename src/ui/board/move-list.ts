import { COLORS, type Color } from '../../base/color.js';
import { clamp } from '../../base/numbers.js';
import type { View } from '../../games/game.js';
import { moveNumber } from '../../games/move-count.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Feed, Link } from './panel.js';
import type { Presenter } from './presenter.js';
import type { Timeline } from './timeline.js';

const NUMBER_WIDTH = 3;
/** Room for a mark and the longest ply, "a10xb10 10>9", and a gap. */
const MAX_COLUMN_WIDTH = 15;

/** The index of each side's ply. One is missing where that side passed, or has yet to move. */
type Row = Partial<Record<Color, number>>;

/** All the moves of a game, with Red's and Blue's on one row. A click on one shows the board after it. */
export class MoveList implements Feed {
  readonly title = 'Moves';
  private top = 0;
  /** Where the game stood at the last draw. When that changes, the list scrolls back to it. */
  private followed = '';

  constructor(private readonly source: () => { presenter: Presenter<View>; timeline: Timeline }) {}

  scroll(rows: number): void {
    this.top += rows;
  }

  rows(theme: Theme, { width, height }: Size): Link[][] {
    const { presenter, timeline } = this.source();
    const { latest, ply } = timeline;
    const rows = inRows(latest.view);
    const place = `${ply} ${latest.view.plies} ${height}`;
    const current = rows.findIndex((row) => Object.values(row).includes(ply - 1));
    const inView = current >= this.top && current < this.top + height;
    if (place !== this.followed && !inView) this.top = current - (height >> 1);
    this.followed = place;
    this.top = clamp(this.top, 0, Math.max(0, rows.length - height));

    const numberWidth = Math.max(NUMBER_WIDTH, `${moveNumber(latest.view.plies)}`.length);
    const column = Math.min(MAX_COLUMN_WIDTH, (width - numberWidth) >> 1);
    const isPresent = latest.live && ply === latest.view.plies;
    const cellOf = (color: Color, index: number | undefined): Link => {
      if (index === undefined) return { text: ' '.repeat(column), style: theme.text };
      const { notation } = presenter.describePly(latest, index);
      // Where there is no room for the outcome of a move, its squares come first.
      const fitting = notation.length < column ? notation : notation.replace(/ .*/, '');
      const marked = index === ply - 1 && !isPresent;
      return {
        text: `${marked ? '>' : ' '}${fitting}`.padEnd(column),
        style: marked ? theme.selected : theme.ink[color],
        command: `ply ${index + 1}`,
      };
    };
    return rows
      .slice(this.top, this.top + height)
      .map((row) => [
        { text: `${moveNumber(row.red ?? row.blue ?? 0)}`.padStart(numberWidth), style: theme.dim },
        ...COLORS.map((color) => cellOf(color, row[color])),
      ]);
  }
}

function inRows({ history, plies }: View): Row[] {
  const rows: Row[] = [];
  for (const [index, { color }] of history.slice(0, plies).entries()) {
    const last = rows.at(-1);
    if (last && color === 'blue' && last.blue === undefined) last.blue = index;
    else rows.push({ [color]: index });
  }
  return rows;
}
