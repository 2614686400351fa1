/** Random playouts with full move generation: the inner loop of any search on these rules. */

import { byColor } from '../src/base/color.js';
import { type Random, seededRandom } from '../src/base/random.js';
import { openingOf } from '../src/games/game.js';
import { openingPosition, stratego } from '../src/games/stratego/game.js';
import { newMoveList, type Position } from '../src/games/stratego/position.js';
import { PRESET_NAMES, PRESETS, type PresetName } from '../src/games/stratego/rules.js';
import { shuffledSetup } from '../src/games/stratego/setup.js';
import type { Variant } from '../src/games/stratego/variant.js';
import { findFolders } from '../src/store/folders.js';
import { loadVariant } from '../src/store/variants.js';

const WARM_UP_PLIES = 500_000;
const ROUND_PLIES = 2_000_000;
const ROUNDS = 5;
/** Random play under the 1994 rules need not end. */
const MAX_GAME_PLIES = 5_000;

export function benchPlayouts(): string[] {
  const classic = loadVariant(stratego, 'classic', findFolders()).variant;
  return PRESET_NAMES.map((preset) => {
    const random = seededRandom(1);
    pliesPerSecond(classic, preset, WARM_UP_PLIES, random);
    const rates = Array.from({ length: ROUNDS }, () => pliesPerSecond(classic, preset, ROUND_PLIES, random));
    const millions = rates.sort((a, b) => a - b).map((rate) => (rate / 1e6).toFixed(2));
    const spread = `median of ${ROUNDS}, ${millions[0]} to ${millions.at(-1)}`;
    return `Playouts, ${preset} rules: ${millions[ROUNDS >> 1]} million plies a CPU second (${spread})`;
  });
}

/** Times whole games, dealing included. CPU time keeps other work on the machine out of the figure. */
function pliesPerSecond(variant: Variant, preset: PresetName, atLeast: number, random: Random): number {
  const moves = newMoveList();
  const start = process.cpuUsage();
  let plies = 0;
  while (plies < atLeast) {
    const armies = byColor((color) => shuffledSetup(variant, color, random).pieces);
    plies += playOut(openingPosition(variant, PRESETS[preset], openingOf(armies), armies), moves, random);
  }
  const { user, system } = process.cpuUsage(start);
  return plies / ((user + system) / 1e6);
}

function playOut(position: Position, moves: Uint16Array, random: Random): number {
  let plies = 0;
  for (; !position.goalTaken && !position.drawn && plies < MAX_GAME_PLIES; plies++) {
    const count = position.listMoves(moves);
    if (count === 0) break;
    position.make(moves[Math.floor(random() * count)] ?? 0);
  }
  return plies;
}
