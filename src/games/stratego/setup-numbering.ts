/** The ways in which people number the pieces when they type an army. */
import type { Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import type { TextLine } from '../text-lines.js';
import { shortfall } from './setup.js';
import { parseKind, type Variant } from './variant.js';

/** A kind of piece, or any other symbol as it was written. */
export type Mark = number | string;

/** Lists that use numbers alone put the Bomb and the Flag beyond the ranks. */
const UNRANKED = { 11: '*', 12: 'F', 0: 'F' };

/** Each names the field of a kind that holds its symbol, and gives other spellings of some symbols. */
const NUMBERINGS: readonly (readonly ['symbol' | 'modernSymbol', Readonly<Record<string, string>>])[] = [
  ['modernSymbol', { ...UNRANKED, X: '10', 1: 'S' }],
  ['symbol', { ...UNRANKED, 10: 'S' }],
];

/** The numbers of 1994, in which the Marshal is 1 and each character is a square. */
export function readOld({ kinds }: Variant, words: readonly string[]): Mark[] {
  return [...words.join('')].map((char) => parseKind(kinds, char) ?? char);
}

/** One for each square, in a numbering that goes above 9. */
export function symbolsOf(words: readonly string[]): string[] {
  return words.flatMap((word) => word.toUpperCase().match(/^1[12]$|10|./gu) ?? []);
}

/** The reading with the fewest pieces missing or extra. It is the old one, unless another is most of an army. */
export function readByCounts(variant: Variant, color: Color, lines: readonly TextLine[]): Mark[][] {
  const army = variant.armies[color];
  const misfits = (rows: Mark[][]): number => {
    const pieces = rows.flat().flatMap((kind) => (typeof kind === 'number' ? [{ kind }] : []));
    return total(shortfall(variant, army, pieces).map(Math.abs));
  };
  const others = NUMBERINGS.map(([field, spellings]) => {
    const kinds = variant.kinds.map((kind) => ({ ...kind, symbol: kind[field] }));
    const read = (symbol: string): Mark =>
      parseKind(kinds, symbol) ?? parseKind(kinds, spellings[symbol] ?? '') ?? symbol;
    return lines.map(({ words }) => symbolsOf(words).map(read));
  });
  const old = lines.map(({ words }) => readOld(variant, words));
  return others
    .filter((rows) => misfits(rows) < total(army) / 2)
    .reduce((best, rows) => (misfits(rows) < misfits(best) ? rows : best), old);
}
