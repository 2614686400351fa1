import type { ByColor } from '../../base/color.js';
import type { Style } from '../paint/canvas.js';
import { PC, type Theme } from '../paint/theme.js';

/** The colours of a board, as numbers in the terminal's palette. */
export interface Palette {
  /** A dark and a light square. */
  readonly squares: readonly [number, number];
  readonly openSquares: readonly [number, number];
  /** Marks an empty square, where the two shades are the same. */
  readonly dotted: boolean;
  readonly target: number;
  readonly recent: number;
  readonly cursor: number;
  readonly selected: Style;
  readonly water: Style;
  readonly wall: number;
  readonly tiles: ByColor<{ own: number; hostile: number; pattern: number }>;
  /** The pieces that never move. The hatching tells an enemy's from one's own. */
  readonly roles: { readonly goal: Style; readonly obstacle: Style };
  /** The left, middle and right of a tile's margin: above its face, beside it and below it. */
  readonly margins: readonly [string, string, string];
}

const FULL: Palette = {
  squares: [236, 237],
  openSquares: [239, 240],
  dotted: false,
  target: 22,
  recent: 58,
  cursor: 178,
  selected: { bg: 231 },
  water: { fg: 37, bg: 23 },
  wall: 246,
  tiles: { red: { own: 160, hostile: 88, pattern: 167 }, blue: { own: 26, hostile: 18, pattern: 69 } },
  roles: { goal: { fg: 16, bg: 226 }, obstacle: { fg: 226, bg: 16 } },
  margins: ['▗▄▖', '▐ ▌', '▝▀▘'],
};

/** Red and blue are kept for the pieces, and a black board costs the fewest bytes. */
const SIXTEEN: Palette = {
  squares: [PC.black, PC.black],
  openSquares: [PC.black, PC.black],
  dotted: true,
  target: PC.green,
  recent: PC.black,
  cursor: PC.brown,
  selected: { fg: PC.black, bg: PC.grey },
  water: { fg: PC.cyan + PC.bright, bg: PC.cyan },
  wall: PC.grey,
  tiles: {
    red: { own: PC.red, hostile: PC.red, pattern: PC.red + PC.bright },
    blue: { own: PC.blue, hostile: PC.blue, pattern: PC.blue + PC.bright },
  },
  roles: { goal: { fg: PC.brown }, obstacle: { fg: PC.brown } },
  margins: [' ▄ ', '   ', ' ▀ '],
};

export function paletteOf(theme: Theme): Palette {
  return theme.frugal ? SIXTEEN : FULL;
}
