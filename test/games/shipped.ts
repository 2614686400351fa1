import { stratego } from '../../src/games/stratego/game.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants } from '../../src/store/variants.js';

/** Folders in which the user has nothing. */
export const SHIPPED_ONLY = findFolders(findFolders().shipped);

export const VARIANTS = Object.fromEntries(
  listVariants(stratego, SHIPPED_ONLY).variants.map(({ variant }) => [variant.name, variant]),
);
