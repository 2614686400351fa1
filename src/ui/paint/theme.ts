import type { ByColor } from '../../base/color.js';
import type { TerminalKind } from '../../base/terminal-kinds.js';
import type { Style } from './canvas.js';

const UNICODE_GLYPHS = {
  horizontal: '─',
  vertical: '│',
  topCorners: '╭╮',
  bottomCorners: '╰╯',
  tees: '├┤',
  dot: '·',
  target: '•',
  leap: '·',
  bar: '█',
  /** The top of a column in a chart, from low to full. */
  levels: '▁▂▃▄▅▆▇█',
  strike: '×',
  water: '~',
  shade: '░',
  more: '…',
  /** Up, down, left, right. */
  arrows: '↑↓←→',
};

const ASCII_GLYPHS: typeof UNICODE_GLYPHS = {
  horizontal: '-',
  vertical: '|',
  topCorners: '++',
  bottomCorners: '++',
  tees: '++',
  dot: '.',
  target: '@',
  leap: '^',
  bar: '=',
  levels: '.:#',
  strike: 'x',
  water: '~',
  shade: '#',
  more: '...',
  arrows: '^v<>',
};

/** What CP437 has outside its control codes. */
const PC_GLYPHS: typeof UNICODE_GLYPHS = {
  ...UNICODE_GLYPHS,
  topCorners: '┌┐',
  bottomCorners: '└┘',
  target: '■',
  levels: '_▄█',
  strike: ASCII_GLYPHS.strike,
  water: '≈',
  more: ASCII_GLYPHS.more,
  arrows: ASCII_GLYPHS.arrows,
};

export interface Theme {
  /** No colour, and nothing but ASCII. */
  readonly plain: boolean;
  /** Bytes are dear, so nothing changes on the screen that need not: no animation, and little scrolling. */
  readonly frugal: boolean;
  /** The terminal has function keys and paging keys, and hints may name them. */
  readonly fullKeyboard: boolean;
  readonly glyphs: Readonly<typeof UNICODE_GLYPHS>;
  /** Between the parts of a status line. */
  readonly separator: string;
  readonly text: Style;
  readonly dim: Style;
  readonly strong: Style;
  readonly accent: Style;
  readonly good: Style;
  readonly warning: Style;
  readonly frame: Style;
  readonly selected: Style;
  readonly button: Style;
  readonly bar: Style;
  readonly barWarning: Style;
  readonly barAlert: Style;
  /** Text in a player's colour. */
  readonly ink: ByColor<Style>;
  readonly badge: ByColor<Style>;
}

const BACKGROUND = 234;
const BAR = 237;

const COLOR_THEME: Theme = {
  plain: false,
  frugal: false,
  fullKeyboard: true,
  glyphs: UNICODE_GLYPHS,
  separator: ' · ',
  text: { fg: 252, bg: BACKGROUND },
  dim: { fg: 245, bg: BACKGROUND },
  strong: { fg: 231, bg: BACKGROUND, bold: true },
  accent: { fg: 221, bg: BACKGROUND, bold: true },
  good: { fg: 114, bg: BACKGROUND },
  warning: { fg: 215, bg: BACKGROUND },
  frame: { fg: 241, bg: BACKGROUND },
  selected: { fg: 16, bg: 221 },
  button: { fg: 231, bg: 240 },
  bar: { fg: 252, bg: BAR },
  barWarning: { fg: 16, bg: 215 },
  barAlert: { fg: 16, bg: 221, bold: true },
  ink: { red: { fg: 210, bg: BACKGROUND }, blue: { fg: 111, bg: BACKGROUND } },
  badge: { red: { fg: 231, bg: 124, bold: true }, blue: { fg: 231, bg: 25, bold: true } },
};

/** The colours of a PC. `bold`, or adding `bright`, gives a second form of each, which a background cannot have. */
export const PC = { black: 0, red: 1, green: 2, brown: 3, blue: 4, cyan: 6, grey: 7, bright: 8 };

const ANSI_THEME: Theme = {
  ...COLOR_THEME,
  frugal: true,
  fullKeyboard: false,
  glyphs: PC_GLYPHS,
  text: { fg: PC.grey },
  dim: { fg: PC.cyan },
  strong: { fg: PC.grey, bold: true },
  accent: { fg: PC.brown, bold: true },
  good: { fg: PC.green, bold: true },
  warning: { fg: PC.brown, bold: true },
  frame: { fg: PC.cyan },
  selected: { fg: PC.black, bg: PC.green },
  button: { fg: PC.black, bg: PC.grey },
  bar: { fg: PC.black, bg: PC.cyan },
  barWarning: { fg: PC.grey, bg: PC.brown, bold: true },
  barAlert: { fg: PC.black, bg: PC.grey },
  ink: { red: { fg: PC.red, bold: true }, blue: { fg: PC.blue, bold: true } },
  badge: { red: { fg: PC.grey, bg: PC.red, bold: true }, blue: { fg: PC.grey, bg: PC.blue, bold: true } },
};

export const PLAIN_THEME: Theme = {
  plain: true,
  frugal: true,
  fullKeyboard: false,
  glyphs: ASCII_GLYPHS,
  separator: ', ',
  text: {},
  dim: {},
  strong: { bold: true },
  accent: { bold: true },
  good: {},
  warning: { bold: true },
  frame: {},
  selected: { inverse: true },
  button: { inverse: true },
  bar: {},
  barWarning: { inverse: true },
  barAlert: { inverse: true, bold: true },
  ink: { red: {}, blue: {} },
  badge: { red: { bold: true }, blue: { bold: true } },
};

const PLAIN_XTERM_THEME: Theme = { ...PLAIN_THEME, frugal: false, fullKeyboard: true };

/** What the user's terminal can show. */
export interface Capabilities {
  readonly kind: TerminalKind;
  /** As in TERM. */
  readonly name: string;
  readonly unicode: boolean;
  readonly color: boolean;
  readonly mouse: boolean;
}

/** A terminal of which only the kind is known. */
export function capabilitiesOfKind(kind: TerminalKind): Capabilities {
  const xterm = kind === 'xterm';
  return { kind, name: kind, unicode: xterm, color: xterm || kind === 'ansi', mouse: xterm };
}

/** The kind of a terminal with this TERM, or undefined if the name does not say. */
export function kindNamed(name: string): TerminalKind | undefined {
  if (/^(dumb|glass|tty\d|ascii|vt5\d$)/i.test(name)) return 'text';
  if (/^(dec-)?vt[1-5]\d\d/i.test(name)) return 'vt100';
  if (/^((pc|sco)?ansi|syncterm|cterm)/i.test(name)) return 'ansi';
  return /^(xterm|screen|tmux|rxvt|putty|alacritty|foot|kitty|wezterm|st-|vte|gnome|konsole)|256color/i.test(
    name,
  )
    ? 'xterm'
    : undefined;
}

/** It is of the kind `xterm`, but has few colours, no mouse reports and sequences of its own. */
export function isLinuxConsole(name: string): boolean {
  return name.startsWith('linux');
}

export function themeFor({ kind, unicode, color }: Capabilities): Theme {
  if (kind === 'ansi') return color ? ANSI_THEME : PLAIN_THEME;
  if (kind === 'vt100' || kind === 'text') return PLAIN_THEME;
  return unicode && color ? COLOR_THEME : PLAIN_XTERM_THEME;
}
