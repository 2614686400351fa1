import { type ByColor, COLORS } from '../base/color.js';
import { listed } from '../base/text.js';
import { type Grid, makeSquare, type Square } from '../games/grid.js';

/** Which squares each side holds. */
export type Occupancy = ByColor<readonly Square[]>;

/** More names than this would bury the advice that follows them. */
const MAX_NAMED_SQUARES = 8;

/** The squares on which two boards differ, as in "e4, e5 and 3 more"; undefined if there are none. */
export function differences(grid: Grid, ours: Occupancy, theirs: Occupancy): string | undefined {
  const names: string[] = [];
  for (let square = 0; square < grid.width * grid.height; square++) {
    const differs = COLORS.some((color) => ours[color].includes(square) !== theirs[color].includes(square));
    if (differs) names.push(makeSquare(grid, square));
  }
  if (names.length === 0) return undefined;
  const more = names.splice(MAX_NAMED_SQUARES).length;
  return listed(more > 0 ? [...names, `${more} more`] : names);
}
