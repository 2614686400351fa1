import { byColor, type Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { columnOf, type Square } from '../../games/grid.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { kindOf, oncePerVariant, type Variant } from '../../games/stratego/variant.js';
import { clearsObstacles, strengths } from './piece-values.js';

/**
 * Where people place each piece, from 64,920 classic and 3,944 Barrage set-ups by the players of
 * gravon.de, as collected by the Ataraxos project.
 *
 * Each list gives the set-ups in a thousand that have the piece on a square. It runs from the front row
 * to the back, and within a row from the edge to the middle: left and right are counted together.
 */
type PlacementTable = Readonly<Record<string, readonly number[]>>;

const TABLE_ROWS = 4;
const TABLE_COLUMNS = 5;
export const PLACES = TABLE_ROWS * TABLE_COLUMNS;

// biome-ignore format: a table
export const FULL_ARMY_PLACEMENTS: PlacementTable = {
  Marshal:    [  5,   6,  71,  89,   8,   28,  34,  62,  64,  45,   12,  19,  16,  10,  21,    3,   2,   1,   1,   2],
  General:    [  6,   8,  56,  89,   6,   29,  38,  64,  67,  68,   10,  12,  13,   9,  18,    3,   2,   1,   1,   1],
  Colonel:    [ 14,  13,  94,  74,  14,   58,  70, 127,  90,  66,   35,  67,  87,  70,  72,    9,  11,   9,   9,  12],
  Major:      [ 47,  56, 119, 104,  67,   90,  90,  75,  71,  99,   59,  80, 111, 121, 103,   28,  36,  48,  47,  49],
  Captain:    [129, 156, 114, 116, 174,  142, 133,  84,  77, 136,   71,  93,  96,  89,  95,   44,  55,  64,  60,  69],
  Lieutenant: [180, 219,  95,  88, 211,  114, 102,  75,  80, 109,   79,  94,  82,  70,  79,   58,  75,  69,  65,  55],
  Sergeant:   [163, 168,  70,  68, 148,  130,  78,  62,  54,  64,  117,  96,  72,  69,  70,  145, 117, 117,  92,  98],
  Miner:      [ 21,  14,  96,  79,  13,   56,  52, 114, 112,  44,  144, 147, 150, 164, 138,  272, 231, 219, 217, 216],
  Scout:      [339, 297, 188, 187, 305,  231, 270, 174, 189, 268,  195, 220, 120, 108, 193,  191, 169, 108, 103, 146],
  Spy:        [  1,   1,  23,  42,   1,    4,   6,  61, 120,  15,   12,  18,  51,  79,  43,    4,   4,   4,   5,   7],
  Bomb:       [ 95,  62,  71,  61,  53,  113, 128,  99,  73,  83,  261, 152, 191, 192, 165,  139, 275, 278, 250, 260],
  Flag:       [  2,   0,   4,   3,   0,    4,   0,   2,   3,   0,    6,   2,  11,  18,   3,  104,  24,  80, 149,  84],
};

// biome-ignore format: a table
export const SMALL_ARMY_PLACEMENTS: PlacementTable = {
  Marshal:    [ 58,  93,  15,  23,  81,   24,  30,  12,  12,  11,   23,  34,  15,   6,   9,    7,  18,  11,  11,   8],
  General:    [ 53,  56,  16,  19,  87,   42,  21,  12,  10,  11,   28,  40,  11,  10,   8,    6,  26,  15,  20,  11],
  Miner:      [ 48,  43,  17,  15,  55,   26,  21,  13,  10,  11,   42,  41,  14,   8,   8,   17,  53,  23,  16,  16],
  Scout:      [ 96,  84,  32,  41,  83,   58,  51,  20,  19,  23,   94,  74,  28,  15,  19,   48, 104,  45,  30,  37],
  Spy:        [ 39,  40,  22,  30,  81,   33,  29,  14,  14,  13,   39,  33,  19,  10,  10,   18,  23,  13,  11,   8],
  Bomb:       [ 20,  26,   9,  14,  24,   17,   8,   7,  11,  11,   80,  13,  10,  13,  10,   68,  74,  22,  51,  14],
  Flag:       [  9,   6,  12,  16,   7,   12,   5,   8,  13,   7,   49,   8,   9,  14,   8,  194,  33,  17,  56,  17],
};

/** By home square and then by kind: how much likelier than chance the piece is to start there. */
export type Priors = ReadonlyMap<Square, readonly number[]>;

/** On a board without statistics: how fast the prior falls with distance from the usual depth. */
const DEPTH_FALLOFF = 1.5;
const GOAL_DEPTH_FALLOFF = 4;

const priorsByColor = oncePerVariant((variant) => byColor((color) => derivePriors(variant, color)));

export function priorsOf(variant: Variant, color: Color): Priors {
  return priorsByColor(variant)[color];
}

function derivePriors(variant: Variant, color: Color): Priors {
  const home = variant.homes[color];
  const table = tableFor(variant, color);
  const advances = home.map((square) => advanceOf(variant, color, square));
  const back = Math.min(...advances);
  const depth = Math.max(1, Math.max(...advances) - back);
  const strength = strengths(variant, color);

  const weigh = (kind: number, square: Square): number => {
    const { name, goal } = kindOf(variant, kind);
    const advance = advanceOf(variant, color, square);
    const seen = table?.[name]?.[placeOf(variant, color, square)];
    if (seen !== undefined) return seen + 1;
    const offset = Math.abs((advance - back) / depth - usualDepth(variant, kind, strength[kind] ?? 0));
    return Math.exp(-offset * (goal ? GOAL_DEPTH_FALLOFF : DEPTH_FALLOFF));
  };
  const means = variant.kinds.map(
    (_, kind) => total(home.map((square) => weigh(kind, square))) / home.length,
  );
  return new Map(home.map((square) => [square, means.map((mean, kind) => weigh(kind, square) / mean)]));
}

/** A home square's index in the lists of a table. */
export function placeOf(variant: Variant, color: Color, square: Square): number {
  const column = Math.min(columnOf(variant, square), variant.width - 1 - columnOf(variant, square));
  return (TABLE_ROWS - 1 - advanceOf(variant, color, square)) * TABLE_COLUMNS + column;
}

const tablesByColor = oncePerVariant((variant) => byColor((color) => chooseTable(variant, color)));

export function tableFor(variant: Variant, color: Color): PlacementTable | undefined {
  return tablesByColor(variant)[color];
}

/** The statistics hold only for a home zone of the usual shape. */
function chooseTable(variant: Variant, color: Color): PlacementTable | undefined {
  const home = variant.homes[color];
  const usual =
    variant.sides === 'top-bottom' &&
    variant.width === 2 * TABLE_COLUMNS &&
    home.length === TABLE_ROWS * variant.width &&
    home.every((square) => advanceOf(variant, color, square) < TABLE_ROWS);
  if (!usual) return undefined;
  return 2 * total(variant.armies[color]) > home.length ? FULL_ARMY_PLACEMENTS : SMALL_ARMY_PLACEMENTS;
}

/** From 0 at the back to 1 at the front. Scouts and strong pieces lead; Miners are needed last. */
function usualDepth(variant: Variant, kind: number, strength: number): number {
  const { movement, goal } = kindOf(variant, kind);
  if (goal) return 0;
  if (movement === 'still' || clearsObstacles(variant, kind)) return 0.2;
  return movement === 'run' ? 0.8 : 0.3 + 0.7 * strength;
}
