/** How well the marshal guesses hidden ranks, in games that it was not trained on. */
import { seededRandom } from '../src/base/random.js';
import { strategoRuleset } from '../src/games/stratego/game.js';
import { PRESETS } from '../src/games/stratego/rules.js';
import { playGame } from '../src/players/play-game.js';
import { Assessor } from '../src/players/stratego/assessment.js';
import { createLevel } from '../src/players/stratego/engine.js';
import { shippedWeights } from '../src/players/stratego/weights.js';
import { VARIANTS } from '../test/games/shipped.js';
import { seeds, sum, table } from './figures.js';

const GAMES = 30;
const BUDGET = { thinkMs: 0, nodes: 300 };
const TURNS_PER_SAMPLE = 5;

export async function benchBeliefs(): Promise<string[]> {
  const rows = [];
  for (const opponent of ['marshal', 'general', 'sergeant'] as const) {
    const byCounting: number[] = [];
    const learnt: number[] = [];
    for (const seed of seeds(GAMES)) {
      const random = seededRandom(seed);
      const marshal = createLevel('marshal', random, BUDGET);
      const views = [];
      const red = { ...marshal, move: (view) => views.push(view) && marshal.move(view) };
      const ruleset = strategoRuleset(VARIANTS.classic, PRESETS.tournament);
      const { armies } = await playGame(ruleset, { red, blue: createLevel(opponent, random, BUDGET) }, 2000);
      const sampled = views.filter((_, turn) => turn % TURNS_PER_SAMPLE === 0);
      byCounting.push(...logLosses(sampled, armies.blue, false));
      learnt.push(...logLosses(sampled, armies.blue, true));
    }
    rows.push([opponent, ...[byCounting, learnt].map((losses) => (sum(losses) / losses.length).toFixed(2))]);
  }
  return table([['Opponent', 'By counting', 'Learnt'], ...rows]);
}

/** For each hidden enemy piece in each view. */
function logLosses(views, enemies, inference: boolean): number[] {
  const assessor = new Assessor(shippedWeights(), inference);
  return views.flatMap((view) => {
    const { chances } = assessor.assess(view).evaluation.beliefs;
    return enemies.flatMap(({ square, kind }) =>
      chances.has(square) ? [-Math.log(chances.get(square)[kind])] : [],
    );
  });
}
