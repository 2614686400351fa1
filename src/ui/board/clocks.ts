import { type Color, opposite } from '../../base/color.js';
import { describeDuration } from '../../base/text.js';
import type { View } from '../../games/game.js';
import type { Attendance } from '../../seats/seat.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { elided, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Section } from './panel.js';

const LOW_MS = 30_000;
/** A timer may fire up to this much early. */
const TIMER_SLACK_MS = 2;
/** In a wide panel, a time stays this near to its name. */
const MAX_WIDTH = 32;

export function isLow(msLeft: number | undefined): boolean {
  return msLeft !== undefined && msLeft <= LOW_MS;
}

/** How long until a time that is counting down shows another second. */
export function untilTick(attendance: Attendance | undefined): number | undefined {
  const waits = (attendance?.countdowns ?? [])
    .filter((ms) => ms > 0)
    .map((ms) => Math.ceil(ms % 1000 || 1000));
  return waits.length > 0 ? Math.min(...waits) + TIMER_SLACK_MS : undefined;
}

/** A row for each player. The viewer's is the lower one, as on the board. A game without clocks has no section. */
export function clockSections(theme: Theme, room: Size, view: View, attendance?: Attendance): Section[] {
  if (attendance?.players.red.msLeft === undefined) return [];
  // Bold would cost more bytes each second than the digit.
  const usual = theme.frugal ? theme.text : theme.strong;
  const rowOf = (color: Color): Span[] => {
    const { name, msLeft = 0 } = attendance.players[color];
    const running = attendance.countdowns.length > 0 && color === view.turn;
    const time = `${isLow(msLeft) ? 'LOW ' : ''}${describeDuration(msLeft)}`;
    const width = Math.min(room.width, MAX_WIDTH) - time.length;
    const label = elided(`${running ? '>' : ' '}${name}`, width - 1, theme.glyphs.more);
    return [
      { text: label + ' '.repeat(width - widthOf(label)), style: theme.ink[color] },
      { text: time, style: isLow(msLeft) ? { ...theme.barWarning, bold: true } : usual },
    ];
  };
  return [{ title: 'Clocks', rows: [opposite(view.color), view.color].map(rowOf) }];
}
