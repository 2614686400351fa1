/** The classic game, which is the only one that the programs of other people know. */

import type { Variant } from './variant.js';

/** The symbols of its kinds, in order. */
export const RANKS = '123456789S*F';
const SIDE_SQUARES = 10;

/** The name alone will not do: an edited copy of the variant may keep it. */
export function isClassic({ name, width, height, kinds }: Variant): boolean {
  const symbols = kinds.map(({ symbol }) => symbol).join('');
  return name === 'classic' && width === SIDE_SQUARES && height === SIDE_SQUARES && symbols === RANKS;
}
