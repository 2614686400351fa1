import type { Theme } from '../paint/theme.js';

const CHOICE = /\{([^{}|]*)\|([^{}|]*)\}/g;

/**
 * Words a hint for the keys that a terminal has. Of each `{F7|/draw}` in it, the second is for one with no
 * function keys, paging keys or mouse. Give it only the program's own words, and never a player's.
 */
export function hint(theme: Theme, text: string): string {
  return text.replace(CHOICE, theme.fullKeyboard ? '$1' : '$2');
}

/** Lines of help, without any that are left empty for this terminal. */
export function hints(theme: Theme, lines: readonly string[]): string[] {
  return lines.flatMap((line) => (line === '' ? line : hint(theme, line) || []));
}
