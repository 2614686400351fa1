import type { Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { columnOf, type Square } from '../../games/grid.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { kindOf, type Variant } from '../../games/stratego/variant.js';
import { FULL_ARMY_HABITS, HABIT_COLUMNS, HABIT_ROWS, type Habits, SMALL_ARMY_HABITS } from './habits.js';
import { clearsObstacles, strengths } from './worth.js';

/** By home square and then by kind: how much likelier than chance the piece is to start there. */
export type Priors = ReadonlyMap<Square, readonly number[]>;

/** On a board without statistics: how sharply pieces keep to their usual depth, and a goal to the back. */
const TIDINESS = 1.5;
const GOAL_TIDINESS = 4;

export function priorsOf(variant: Variant, color: Color): Priors {
  const home = variant.homes[color];
  const habits = habitsFor(variant, color);
  const advances = home.map((square) => advanceOf(variant, color, square));
  const back = Math.min(...advances);
  const depth = Math.max(1, Math.max(...advances) - back);
  const strength = strengths(variant, color);

  const weigh = (kind: number, square: Square): number => {
    const { name, goal } = kindOf(variant, kind);
    const advance = advanceOf(variant, color, square);
    const column = Math.min(columnOf(variant, square), variant.width - 1 - columnOf(variant, square));
    const seen = habits?.[name]?.[(HABIT_ROWS - 1 - advance) * HABIT_COLUMNS + column];
    if (seen !== undefined) return seen + 1;
    const stray = Math.abs((advance - back) / depth - usualDepth(variant, kind, strength[kind] ?? 0));
    return Math.exp(-stray * (goal ? GOAL_TIDINESS : TIDINESS));
  };
  const means = variant.kinds.map(
    (_, kind) => total(home.map((square) => weigh(kind, square))) / home.length,
  );
  return new Map(home.map((square) => [square, means.map((mean, kind) => weigh(kind, square) / mean)]));
}

/** The statistics hold only for a home zone of the usual shape. */
function habitsFor(variant: Variant, color: Color): Habits | undefined {
  const home = variant.homes[color];
  const usual =
    variant.sides === 'top-bottom' &&
    variant.width === 2 * HABIT_COLUMNS &&
    home.length === HABIT_ROWS * variant.width &&
    home.every((square) => advanceOf(variant, color, square) < HABIT_ROWS);
  if (!usual) return undefined;
  return 2 * total(variant.armies[color]) > home.length ? FULL_ARMY_HABITS : SMALL_ARMY_HABITS;
}

/** From 0 at the back to 1 at the front. Scouts and strong pieces lead; Miners are needed last. */
function usualDepth(variant: Variant, kind: number, strength: number): number {
  const { movement, goal } = kindOf(variant, kind);
  if (goal) return 0;
  if (movement === 'still' || clearsObstacles(variant, kind)) return 0.2;
  return movement === 'run' ? 0.8 : 0.3 + 0.7 * strength;
}
