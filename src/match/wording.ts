import type { Color } from '../base/color.js';
import { COLOR_NAMES, opposite } from '../base/color.js';
import { printable } from '../base/text.js';
import { MAX_CHAT_CHARS } from './match.js';

/** The opponent's words as they may be shown. */
export function bounded(text: string): string {
  return [...printable(text).trim()].slice(0, MAX_CHAT_CHARS).join('');
}

/** A sentence as part of a longer one. */
export function asClause(sentence: string): string {
  const clause = sentence.replace(/\.$/, '');
  const named = Object.values(COLOR_NAMES).some((name) => clause.startsWith(name));
  return named ? clause : clause.charAt(0).toLowerCase() + clause.slice(1);
}

export function sameColor(color: Color): string {
  const other = COLOR_NAMES[opposite(color)];
  return `The other side chose ${COLOR_NAMES[color]} too. One of you must restart as ${other}.`;
}
