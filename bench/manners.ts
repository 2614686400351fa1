/** What comes of the games that a level would resign, offer to draw or call won, when they are played out. */

import { byColor, COLORS, type Color } from '../src/base/color.js';
import { seededRandom } from '../src/base/random.js';
import { stratego, strategoRuleset } from '../src/games/stratego/game.js';
import { PRESET_NAMES, PRESETS } from '../src/games/stratego/rules.js';
import type { StrategoView } from '../src/games/stratego/view.js';
import { playGame } from '../src/players/play-game.js';
import { LEVELS, type Level } from '../src/players/player.js';
import { createLevel } from '../src/players/stratego/engine.js';
import { leadOf, strategoManners } from '../src/players/stratego/manners.js';
import { findFolders } from '../src/store/folders.js';
import { loadVariant } from '../src/store/variants.js';
import { seeds, table } from './figures.js';

const GAMES = Number(process.env.MANNERS_GAMES ?? 10_000);
/** The limits were tuned on seeds below this. */
const FIRST_HELD_OUT_SEED = 3_000_000;
/** Every level searches two plies, and no further. */
const BUDGET = { thinkMs: 0, nodes: 1 };
const MAX_PLIES = 2000;
const CONTESTANTS = LEVELS.slice(LEVELS.indexOf('recruit'));
const WINNING_LEAD = 3;

const MOMENTS: Record<string, (view: StrategoView, level: Level) => boolean> = {
  'Would resign': strategoManners.resigns,
  'Would offer a draw': strategoManners.offersDraw,
  'The marshal leads three to one': (view, level) => level === 'marshal' && leadOf(view) >= WINNING_LEAD,
};

interface Sequel {
  readonly moment: string;
  readonly result: 'won' | 'drawn' | 'lost';
  readonly moves: number;
}

export async function benchManners(): Promise<string[]> {
  const sequels: Sequel[] = [];
  let decided = 0;
  for (const seed of seeds(GAMES)) {
    const { ending, plies, firstPlies } = await watchGame(FIRST_HELD_OUT_SEED + seed);
    if (ending.winner) decided++;
    for (const color of COLORS) {
      const result = ending.winner ? (ending.winner === color ? 'won' : 'lost') : 'drawn';
      for (const [moment, ply] of firstPlies[color])
        sequels.push({ moment, result, moves: Math.ceil((plies - ply) / 2) });
    }
  }
  const rows = Object.keys(MOMENTS).map((moment) => {
    const held = sequels.filter((sequel) => sequel.moment === moment);
    const counts = ['won', 'drawn', 'lost'].map(
      (each) => held.filter(({ result }) => result === each).length,
    );
    const moves = held.map((sequel) => sequel.moves).sort((a, b) => a - b);
    const lengths = [0.5, 0.9, 0.99].map((share) => moves[Math.ceil(share * moves.length) - 1]);
    return [moment, String(held.length), counts.join(', '), lengths.join(', ')];
  });
  return [
    `${GAMES} games, of which ${decided} had a loser`,
    '',
    ...table([['From when', 'Times', 'Won, drawn, lost', 'Moves left: median, 90%, 99%'], ...rows]),
  ];
}

/** Seeds in a row go through every pairing of levels under both sets of rules. Notes when each moment first came. */
async function watchGame(seed: number) {
  const { variant } = loadVariant(stratego, stratego.usualVariant, findFolders(findFolders().shipped));
  const ruleset = strategoRuleset(variant, PRESETS[PRESET_NAMES[seed % PRESET_NAMES.length]]);
  const random = seededRandom(seed);
  const firstPlies = byColor(() => new Map<string, number>());
  const watched = (color: Color) => {
    const index = color === 'red' ? seed : Math.floor(seed / CONTESTANTS.length);
    const level = CONTESTANTS[index % CONTESTANTS.length];
    const player = createLevel(level, random, BUDGET);
    const move = (view: StrategoView) => {
      for (const [moment, hasCome] of Object.entries(MOMENTS))
        if (!firstPlies[color].has(moment) && hasCome(view, level)) firstPlies[color].set(moment, view.plies);
      return player.move(view);
    };
    return { setUp: player.setUp, move };
  };
  return { ...(await playGame(ruleset, byColor(watched), MAX_PLIES)), firstPlies };
}
