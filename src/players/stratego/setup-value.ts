/** How much a set-up adds to the log odds of winning: a rule, corrected by the set-up network. */
import { byColor, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import type { Placement } from '../../games/game.js';
import { allSquares, distancesFrom, neighborsOf, type Square, stepsBetween } from '../../games/grid.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { oncePerVariant, type Variant } from '../../games/stratego/variant.js';
import { type Estimate, type Network, zeros } from './network.js';
import { FULL_ARMY_PLACEMENTS, PLACES, placeOf, tableFor } from './priors.js';
import { BOMB, FLAG, GENERAL, MARSHAL, ROLES, rolesOf, SERGEANT, SPY } from './roles.js';

const DEPTHS = 4;
/** What a piece adds to the input for its place, and to that for its row. */
const PLACE_INPUT = 0.5;
export const SETUP_INPUTS = ROLES * (PLACES + DEPTHS) + 10;

/** The terms of the rule. */
const TRAPPED_PIECE = -0.15;
const BLOCKED_FRONT = -0.08;
const TOP_RANKS_APART = 0.05;

/** A piece guards the goal from this far. */
const GUARD_STEPS = 2;

const farthestFirst = oncePerVariant((variant) =>
  byColor((color) => {
    const fromEnemy = (square: Square) => advanceOf(variant, opposite(color), square);
    return allSquares(variant).sort((a, b) => fromEnemy(a) - fromEnemy(b));
  }),
);

/** Whether an enemy can reach a home square without entering the home zone. */
export function isExposed(variant: Variant, color: Color, square: Square): boolean {
  return neighborsOf(variant, square).some(
    (next) => !variant.lakes.has(next) && !variant.homes[color].includes(next),
  );
}

export function setupInputs(variant: Variant, color: Color, placed: readonly Placement[]): Estimate {
  const roles = rolesOf(variant);
  const byRole = Array.from({ length: ROLES }, (): Square[] => []);
  const inputs = zeros(ROLES * (PLACES + DEPTHS));
  for (const { square, kind } of placed.concat(variant.fixed[color])) {
    const role = roles[kind] ?? 0;
    byRole[role]?.push(square);
    for (const index of placeInputs(variant, color, square, role))
      inputs[index] = (inputs[index] ?? 0) + PLACE_INPUT;
  }
  const squaresOf = (role: number) => byRole[role] ?? [];
  const stills = [...squaresOf(BOMB), ...squaresOf(FLAG)];
  const isOpen = (square: Square) => !variant.lakes.has(square) && !stills.includes(square);
  const fromFarSide = distancesFrom(variant, [farthestFirst(variant)[color].find(isOpen) ?? 0], isOpen);
  const movers = byRole.slice(0, BOMB).flat();
  const trapped = movers.filter((square) => fromFarSide[square] === Infinity).length;
  const blocked = stills.filter((square) => isExposed(variant, color, square)).length;
  const fromGeneral = (square: Square) =>
    Math.min(...squaresOf(GENERAL).map((general) => stepsBetween(variant, general, square)));
  const stepsTo = (role: number) => Math.min(...squaresOf(role).map(fromGeneral));
  const apart = Number(stepsTo(MARSHAL) >= variant.width / 3);
  const walled = squaresOf(FLAG).every((goal) => neighborsOf(variant, goal).every((next) => !isOpen(next)));

  const doors = squaresOf(FLAG).flatMap((goal) => neighborsOf(variant, goal));
  const fromDoors = distancesFrom(variant, doors, isOpen);
  const guards = byRole
    .slice(0, SERGEANT + 1)
    .flat()
    .filter((square) => (fromDoors[square] ?? Infinity) <= GUARD_STEPS);
  const besideBombs = squaresOf(BOMB).flatMap((bomb) => neighborsOf(variant, bomb));
  inputs.push(
    trapped,
    blocked,
    apart,
    Number(walled),
    Number(stepsTo(SPY) === 1),
    doors.length / 2,
    doors.filter(isOpen).length / 2,
    guards.length / 3,
    besideBombs.filter((square) => squaresOf(BOMB).includes(square)).length / 6,
    Math.min(stepsTo(MARSHAL), variant.width) / 5,
  );
  return { base: TRAPPED_PIECE * trapped + BLOCKED_FRONT * blocked + TOP_RANKS_APART * apart, inputs };
}

/** The log odds that a piece adds by standing on a home square. The network is linear, so they are its weights. */
export function placeWorth(
  network: Network,
  variant: Variant,
  color: Color,
  square: Square,
  role: number,
): number {
  return (
    PLACE_INPUT * total(placeInputs(variant, color, square, role).map((index) => network.weights[index] ?? 0))
  );
}

/** Their indexes. What was learnt about places holds only for a full army on the usual board. */
function placeInputs(variant: Variant, color: Color, square: Square, role: number): number[] {
  if (tableFor(variant, color) !== FULL_ARMY_PLACEMENTS) return [];
  const first = role * (PLACES + DEPTHS);
  return [first + placeOf(variant, color, square), first + PLACES + advanceOf(variant, color, square)];
}
