/** How well the marshal guesses hidden ranks, in games that it was not trained on. BELIEF_RECORDS names a folder of others' games. */
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadReplay } from '../src/app/load-replay.js';
import { COLORS, type Color, opposite } from '../src/base/color.js';
import { seededRandom } from '../src/base/random.js';
import type { Replay } from '../src/game-log/replay.js';
import { identityIn, MOVED } from '../src/games/stratego/cell.js';
import { strategoRuleset } from '../src/games/stratego/game.js';
import { PRESETS } from '../src/games/stratego/rules.js';
import { Assessor } from '../src/players/stratego/assessment.js';
import { createLevel } from '../src/players/stratego/engine.js';
import { shippedWeights } from '../src/players/stratego/weights.js';
import { findFolders } from '../src/store/folders.js';
import { VARIANTS } from '../test/games/shipped.js';
import { seeds, sum, table } from './figures.js';
import { played } from './played.js';

const GAMES = 30;
const BUDGET = { thinkMs: 0, nodes: 300 };
const PLIES_PER_SAMPLE = 10;

export async function benchBeliefs(): Promise<string[]> {
  const rows = [];
  const ruleset = strategoRuleset(VARIANTS.classic, PRESETS.tournament);
  for (const opponent of ['marshal', 'general', 'sergeant'] as const) {
    const guesses = [];
    for (const seed of seeds(GAMES)) {
      const random = seededRandom(seed);
      const players = {
        red: createLevel('marshal', random, BUDGET),
        blue: createLevel(opponent, random, BUDGET),
      };
      guesses.push(guessesIn(await played(ruleset, players), 'red'));
    }
    rows.push(rowOf(opponent, guesses.flat()));
  }
  const folder = process.env.BELIEF_RECORDS;
  if (folder) {
    const replays = readdirSync(folder).map((name) => loadReplay(resolve(folder, name), {}, findFolders()));
    const guesses = replays.flatMap((replay) => COLORS.flatMap((color) => guessesIn(replay, color)));
    rows.push(rowOf(`${replays.length} records`, guesses));
  }
  return table([['Opponent', 'Moved: counted', 'Believed', 'Unmoved: counted', 'Believed'], ...rows]);
}

/** For each hidden enemy piece in each sampled view: the chances that its true rank was given. */
function guessesIn(replay: Replay, color: Color) {
  const assessor = new Assessor(shippedWeights(), true);
  const kinds = new Map(replay.log.armies[opposite(color)].map(({ square, kind }) => [square, kind]));
  const guesses = [];
  for (let ply = 0; ply < replay.lastPly; ply += PLIES_PER_SAMPLE) {
    const { info, beliefs } = assessor.assess(replay.viewAt(ply, color)).evaluation;
    for (const piece of info.piecesOf(info.side ^ 1)) {
      const kind = kinds.get(identityIn(piece));
      const believed = beliefs.guessAt(identityIn(piece))?.chances[kind];
      if (believed !== undefined)
        guesses.push({ moved: (piece & MOVED) !== 0, believed, counted: beliefs.countedFor(piece)[kind] });
    }
  }
  return guesses;
}

function rowOf(name: string, guesses): string[] {
  const logLosses = [true, false].flatMap((moved) => {
    const some = guesses.filter((guess) => guess.moved === moved);
    return ['counted', 'believed'].map(
      (key) => sum(some.map((guess) => -Math.log(guess[key]))) / some.length,
    );
  });
  return [name, ...logLosses.map((loss) => loss.toFixed(2))];
}
