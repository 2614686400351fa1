/** `npm run train`: trains the marshal from nothing. The same options always give the same weights. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { program } from 'commander';
import { total } from '../base/numbers.js';
import { seededRandom } from '../base/random.js';
import { EVIDENCE_INPUTS } from '../players/stratego/evidence.js';
import { STARTING_PARAMETERS } from '../players/stratego/parameters.js';
import { POLICY_INPUTS } from '../players/stratego/policy.js';
import { ROLES } from '../players/stratego/roles.js';
import { SETUP_INPUTS } from '../players/stratego/setup-value.js';
import { VALUE_INPUTS } from '../players/stratego/value.js';
import { byNetwork, SHIPPED_WEIGHTS, type StoredWeights, storeWeights } from '../players/stratego/weights.js';
import { untrainedNetwork } from './optimizer.js';
import type { Totals } from './self-play.js';
import type { Round, RoundResult, ShardData } from './shard-thread.js';
import { mapParameters } from './tuning.js';

const SHAPES = {
  beliefs: { inputs: EVIDENCE_INPUTS, hidden: 32, outputs: ROLES },
  policy: { inputs: POLICY_INPUTS, hidden: 24, outputs: 1 },
  value: { inputs: VALUE_INPUTS, hidden: 32, outputs: 1 },
  setup: { inputs: SETUP_INPUTS, hidden: 0, outputs: 1 },
};
/** Fixed, so that the number of cores does not change the result. Their weights are averaged after each round. */
const SHARDS = 2;
/** Most of what a game allocates is kept until it ends, and would be copied often in a smaller space. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };
const ROUNDS_PER_REPORT = 10;
const STORED_DIGITS = 4;

const { rounds, plies, seed, setups, out } = program
  .option('--rounds <n>', 'rounds to train', Number, 400)
  .option('--plies <n>', 'plies that each thread plays in a round', Number, 5000)
  .option('--seed <n>', 'seed', Number, 1)
  .option('--setups <folder>', "folder with people's setups-classic.txt.gz and setups-barrage.txt.gz")
  .option('--out <file>', 'where to write the weights', fileURLToPath(SHIPPED_WEIGHTS))
  .parse()
  .opts<{ rounds: number; plies: number; seed: number; setups?: string; out: string }>();

const random = seededRandom(seed);
let weights = storeWeights({
  parameters: STARTING_PARAMETERS,
  networks: byNetwork((name) => untrainedNetwork(SHAPES[name], random)),
});
const shards = Array.from({ length: SHARDS }, () => {
  const workerData: ShardData = { seed: Math.floor(random() * 2 ** 31), setups };
  return new Worker(new URL('./shard-thread.js', import.meta.url), { workerData, resourceLimits });
});

const unreported: Totals[] = [];
for (let round = 1; round <= rounds; round++) {
  const results = await Promise.all(
    shards.map((shard) => play(shard, { weights, progress: (round - 1) / rounds, plies })),
  );
  weights = average(results.map((result) => result.weights));
  unreported.push(...results.map((result) => result.totals));
  if (round % ROUNDS_PER_REPORT !== 0 && round !== rounds) continue;
  report(round, unreported.splice(0));
  const rounded = (_: string, value: unknown) =>
    typeof value === 'number' ? Number(value.toPrecision(STORED_DIGITS)) : value;
  writeFileSync(out, `${JSON.stringify(weights, rounded)}\n`);
}
await Promise.all(shards.map((shard) => shard.terminate()));

async function play(shard: Worker, round: Round): Promise<RoundResult> {
  shard.postMessage(round);
  const [result] = await once(shard, 'message');
  return result;
}

function average(all: readonly StoredWeights[]): StoredWeights {
  const mean = (read: (each: StoredWeights) => number | undefined) =>
    total(all.map((each) => read(each) ?? 0)) / all.length;
  return {
    ...weights,
    parameters: mapParameters((name) => mean((each) => each.parameters[name])),
    networks: byNetwork((name) => ({
      shape: SHAPES[name],
      weights: weights.networks[name].weights.map((_, index) =>
        mean((each) => each.networks[name].weights[index]),
      ),
    })),
  };
}

function report(round: number, all: readonly Totals[]): void {
  const sum = (key: keyof Totals) => total(all.map((totals) => totals[key]));
  const ratio = (over: keyof Totals, under: keyof Totals, digits: number) =>
    (sum(over) / sum(under)).toFixed(digits);
  console.log(
    `Round ${round}, ${process.uptime().toFixed(0)} s: ${sum('games')} games of ${ratio('plies', 'games', 0)} plies,`,
    `${sum('draws')} drawn; log loss ${ratio('logLoss', 'guesses', 3)}; score against the untaught marshal ${ratio('points', 'tests', 2)}`,
  );
}
