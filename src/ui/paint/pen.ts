/** The attributes that a VT100 or an ANSI terminal writes with, in one byte as on a PC's screen. */
import type { Style } from './canvas.js';

export type Pen = number;

const FOREGROUND = 0x07;
/** Also the bright form of a colour. A background has no such form. */
const BOLD = 0x08;
const BACKGROUND = 0x70;
const INVERSE = 0x80;

const [BLACK, GREY] = [0, 7];
/** What a terminal writes with after a reset. */
export const NORMAL: Pen = GREY;

export function monochromePen({ bold, inverse }: Style): Pen {
  return NORMAL | (bold ? BOLD : 0) | (inverse ? INVERSE : 0);
}

export function colorPen({ fg = GREY, bg = BLACK, bold, inverse }: Style): Pen {
  const ink = nearestOf16(inverse ? bg : fg);
  const paper = nearestOf16(inverse ? fg : bg) & FOREGROUND;
  // Bold would turn black to dark grey. It also keeps apart two shades that have become one colour.
  const bright = (bold && ink !== BLACK) || (ink === paper && fg !== bg);
  return ink | (bright ? BOLD : 0) | (paper << 4);
}

/** What is left of a pen in a space, where no ink shows. */
export function paperOf(pen: Pen): Pen {
  return pen & INVERSE ? pen : (pen & BACKGROUND) | NORMAL;
}

/** The parameters of the shortest SGR sequence from one pen to another. Only a reset turns anything off. */
export function penChange(from: Pen, to: Pen): string {
  const added = (base: Pen): number[] =>
    [
      to & ~base & BOLD && 1,
      to & ~base & INVERSE && 7,
      (to ^ base) & FOREGROUND && 30 + (to & FOREGROUND),
      (to ^ base) & BACKGROUND && 40 + ((to & BACKGROUND) >> 4),
    ].filter(Boolean);
  const afresh = [0, ...added(NORMAL)].join(';');
  const onTop = added(from).join(';');
  return from & ~to & (BOLD | INVERSE) || afresh.length <= onTop.length ? afresh : onTop;
}

/** The 256 colours are the 16, a 6x6x6 cube and 24 greys. One of the cube keeps its hue, however pale it is. */
function nearestOf16(color: number): number {
  if (color < 16) return color;
  if (color >= 232) return greyOf((color - 232) / 23);
  const levels = [36, 6, 1].map((step) => Math.floor((color - 16) / step) % 6);
  const [least, most] = [Math.min(...levels), Math.max(...levels)];
  if (least === most) return greyOf(most / 5);
  const hue = levels.reduce((bits, level, index) => bits | (2 * level > least + most ? 1 << index : 0), 0);
  return hue | (most >= 4 ? BOLD : 0);
}

function greyOf(lightness: number): number {
  return [BLACK, BLACK | BOLD, GREY, GREY | BOLD][Math.min(3, Math.floor(lightness * 4))] ?? GREY;
}
