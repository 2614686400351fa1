/**
 * Decides whether other weights make a stronger marshal than the shipped ones.
 *
 *   npx tsx bench/weights.ts FILE [ELO0,ELO1]
 */
import { byColor } from '../src/base/color.js';
import { orFail } from '../src/base/failure.js';
import { seededRandom } from '../src/base/random.js';
import { strategoRuleset } from '../src/games/stratego/game.js';
import { PRESETS } from '../src/games/stratego/rules.js';
import { DEFAULT_MAX_PLIES } from '../src/players/fastplay/fastplay.js';
import { makeSprt, parseHypotheses, sprtOf } from '../src/players/fastplay/sprt.js';
import { playGame } from '../src/players/play-game.js';
import { createLevel } from '../src/players/stratego/engine.js';
import { readWeights, shippedWeights } from '../src/players/stratego/weights.js';
import { VARIANTS } from '../test/games/shipped.js';

const BUDGET = { thinkMs: 0, nodes: 300 };

const [file, elos = '0,30'] = process.argv.slice(2);
const challenger = readWeights(file);
const hypotheses = orFail(parseHypotheses(elos), elos);
const ruleset = strategoRuleset(VARIANTS.classic, PRESETS.tournament);
const results = { wins: 0, draws: 0, losses: 0 };

for (let game = 0; !sprtOf(hypotheses, results).verdict; game++) {
  const random = seededRandom(game);
  const ours = game % 2 === 0 ? 'red' : 'blue';
  const players = byColor((color) =>
    createLevel('marshal', random, BUDGET, color === ours ? challenger : shippedWeights()),
  );
  const { winner } = (await playGame(ruleset, players, DEFAULT_MAX_PLIES)).ending;
  results[winner === null ? 'draws' : winner === ours ? 'wins' : 'losses']++;
  console.log(
    `+${results.wins} =${results.draws} -${results.losses}. ${makeSprt(sprtOf(hypotheses, results))}`,
  );
}
