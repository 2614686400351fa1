/** One guess at a hidden piece: as it is typed, stored and shown on a tile. */
import { isMobile } from '../../games/stratego/variant.js';
import type { Theme } from '../paint/theme.js';
import type { Ranks } from './text.js';

export const BOUNDS = ['stronger', 'weaker'] as const;
/** The face of the smallest tile. */
const TILE_COLUMNS = 3;

export interface Guess {
  /** Without a form, the piece is one of these. A bound has one kind, and a range has its two ends. */
  readonly kinds: readonly number[];
  readonly form?: (typeof BOUNDS)[number] | 'not' | 'range';
}

/** Each is tried in turn, so a piece whose name has a dash or a "not" in it is still found. */
const SPELLINGS: readonly (readonly [pattern: RegExp, form?: Guess['form']])[] = [
  [/^(.+)$/],
  [/^(.+) or stronger$/i, 'stronger'],
  [/^(.+) or weaker$/i, 'weaker'],
  [/^not? (?:an? |the )?(.+)$/i, 'not'],
  [/^(.+?)(?:\p{Pd}| to |\.\.)(.+)$/iu, 'range'],
];

/** "Miner", "Bomb or Flag", "5 or stronger", "not Bomb", "5-7". */
export function parseGuess(ranks: Ranks, text: string): Guess | undefined {
  for (const [pattern, form] of SPELLINGS) {
    const parts = pattern.exec(text.trim())?.slice(1) ?? [];
    const words = form && form !== 'not' ? parts : parts.flatMap((part) => part.split(/ n?or |[,/]/i));
    const found = words.map((word) => ranks.parse(word.trim()));
    if (found.length === 0 || !found.every((kind) => kind !== undefined)) continue;
    const kinds = [...new Set(found)];
    if (form !== 'range') return { kinds, form };
    if (kinds.every((kind) => isMobile(ranks.variant, kind)))
      return kinds.length > 1 ? { kinds, form } : { kinds };
  }
  return undefined;
}

/** It uses names, so that it reads back the same under either numbering. */
export function describeGuess(ranks: Ranks, { kinds, form }: Guess): string {
  const names = kinds.map((kind) => ranks.name(kind));
  if (form === 'range') return names.join(' to ');
  return form === 'not' ? `not ${names.join(' or ')}` : [...names, ...(form ? [form] : [])].join(' or ');
}

/** "8?", "5↑?", "*F?", "5-7", "no*", and for one that does not fit, "S…?". */
export function guessSymbol(ranks: Ranks, { kinds, form }: Guess, { glyphs }: Theme): string {
  const symbols = kinds.map((kind) => ranks.symbol(kind));
  const [first = ''] = symbols;
  const whole = {
    any: `${symbols.join('')}?`,
    stronger: first + glyphs.arrows.charAt(0),
    weaker: first + glyphs.arrows.charAt(1),
    not: `no${symbols.join('')}`,
    range: symbols.join('-'),
  }[form ?? 'any'];
  const shown = whole.length <= TILE_COLUMNS ? whole : (form === 'not' ? 'no' : first) + glyphs.more;
  return shown.padEnd(form || shown !== whole ? TILE_COLUMNS : 0, '?').slice(0, TILE_COLUMNS);
}
