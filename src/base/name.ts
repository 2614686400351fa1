/** What players call themselves. */

import { type ByColor, COLOR_NAMES, COLORS, type Color, opposite } from './color.js';
import { malformed, ok, type Result } from './result.js';
import { printable } from './text.js';

export const MAX_NAME_CHARS = 20;

/** A side that has no name is left out. */
export type Names = Partial<ByColor<string>>;

/** The one rule for a name, whether it is typed, stored or sent by the opponent. An empty name is none. */
export function parseName(text: string): Result<string> {
  const name = printable(text).normalize().replace(/\s+/g, ' ').trim();
  const { length } = [...name];
  if (length <= MAX_NAME_CHARS) return ok(name);
  return malformed(`A name holds ${MAX_NAME_CHARS} characters, and this has ${length}.`);
}

/** For a name that nobody can be asked to correct: one that breaks the rule is none. */
export function nameOrNone(text = ''): string {
  const name = parseName(text);
  return name.ok ? name.value : '';
}

/** Names that differ only in case are the same. */
export function nameKey(name: string): string {
  return name.toLowerCase();
}

/** The side's name, or else its colour. A name that could be taken for somebody else is given with the colour. */
export function nameOf({ names }: { readonly names: Names }, color: Color): string {
  const name = names[color];
  if (!name) return COLOR_NAMES[color];
  const others = ['you', ...COLORS, nameKey(names[opposite(color)] ?? '')];
  return others.includes(nameKey(name)) ? `${name} (${COLOR_NAMES[color]})` : name;
}

/** A line of chat. One under a name is marked, so that a player called "Verified" cannot pass for the program. */
export function chatFrom(state: { readonly names: Names }, color: Color, text: string): string {
  return `${state.names[color] ? '> ' : ''}${nameOf(state, color)}: ${text}`;
}
