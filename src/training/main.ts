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
import type { Pattern } from '../players/stratego/patterns.js';
import { POLICY_INPUTS } from '../players/stratego/policy.js';
import { RAID_INPUTS } from '../players/stratego/raid.js';
import { ROLES } from '../players/stratego/roles.js';
import { draftSetup } from '../players/stratego/setup-generator.js';
import { SETUP_INPUTS } from '../players/stratego/setup-value.js';
import { VALUE_INPUTS } from '../players/stratego/value.js';
import {
  byNetwork,
  readWeights,
  SHIPPED_WEIGHTS,
  type StoredWeights,
  storeWeights,
} from '../players/stratego/weights.js';
import { HumanSetups } from './human-setups.js';
import { untrainedNetwork } from './optimizer.js';
import { fitPatterns } from './pattern-fit.js';
import { shippedVariants, type Totals } from './self-play.js';
import type { Round, RoundResult, ShardData } from './shard-thread.js';
import { DEEP, SHALLOW, type Stage } from './stages.js';
import { mapParameters } from './tuning.js';

const SHAPES = {
  beliefs: { inputs: EVIDENCE_INPUTS, hidden: 44, outputs: ROLES },
  attack: { inputs: RAID_INPUTS, hidden: 7, outputs: 1 },
  defence: { inputs: RAID_INPUTS, hidden: 7, outputs: 1 },
  policy: { inputs: POLICY_INPUTS, hidden: 31, outputs: 1 },
  value: { inputs: VALUE_INPUTS, hidden: 31, outputs: 1 },
  setup: { inputs: SETUP_INPUTS, hidden: 0, outputs: 1 },
};
const PATTERNS = 256;
/** For each of people's set-ups, the patterns are also fitted to this many of our own, which are less orderly. */
const DRAFTS_PER_SETUP = 0.3;
/** Fixed, so that the number of cores does not change the result. Their weights are averaged after each round. */
const SHARDS = 2;
/** Most of what a game allocates is kept until it ends, and would be copied often in a smaller space. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };
const ROUNDS_PER_REPORT = 10;
const STORED_DIGITS = 4;

const { rounds, deepRounds, plies, seed, setups, from, out } = program
  .option('--rounds <n>', 'rounds of shallow games', Number, 280)
  .option('--deep-rounds <n>', 'rounds of deep games, after those', Number, 30)
  .option('--plies <n>', 'plies that each thread plays in a round', Number, 20_000)
  .option('--seed <n>', 'seed', Number, 1)
  .option('--setups <folder>', "folder with people's setups-classic.txt.gz and setups-barrage.txt.gz")
  .option('--from <file>', 'weights to go on from')
  .option('--out <file>', 'where to write the weights', fileURLToPath(SHIPPED_WEIGHTS))
  .parse()
  .opts<{
    rounds: number;
    deepRounds: number;
    plies: number;
    seed: number;
    setups?: string;
    from?: string;
    out: string;
  }>();

const random = seededRandom(seed);
let weights = storeWeights(
  from
    ? readWeights(from)
    : {
        parameters: STARTING_PARAMETERS,
        patterns: setups ? patternsIn(setups) : [],
        networks: byNetwork((name) => untrainedNetwork(SHAPES[name], random)),
      },
);
const shards = Array.from({ length: SHARDS }, () => {
  const workerData: ShardData = { seed: Math.floor(random() * 2 ** 31), setups };
  return new Worker(new URL('./shard-thread.js', import.meta.url), { workerData, resourceLimits });
});

await train(SHALLOW, rounds);
await train(DEEP, deepRounds);
await Promise.all(shards.map((shard) => shard.terminate()));

async function train(stage: Stage, rounds: number): Promise<void> {
  const unreported: Totals[] = [];
  for (let round = 1; round <= rounds; round++) {
    const results = await Promise.all(
      shards.map((shard) => play(shard, { weights, stage, progress: (round - 1) / rounds, plies })),
    );
    weights = average(results.map((result) => result.weights));
    unreported.push(...results.map((result) => result.totals));
    if (round % ROUNDS_PER_REPORT !== 0 && round !== rounds) continue;
    report(round, unreported.splice(0));
    const rounded = (_: string, value: unknown) =>
      typeof value === 'number' ? Number(value.toPrecision(STORED_DIGITS)) : value;
    writeFileSync(out, `${JSON.stringify(weights, rounded)}\n`);
  }
}

function patternsIn(folder: string): Pattern[] {
  const [classic] = shippedVariants();
  const people = new HumanSetups(folder).all(classic, 'red');
  const drafts = Array.from({ length: DRAFTS_PER_SETUP * people.length }, () =>
    draftSetup(classic, 'red', random),
  );
  return fitPatterns(classic, [...people, ...drafts], PATTERNS, random);
}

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
      shape: weights.networks[name].shape,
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
    `${sum('draws')} drawn; log loss ${ratio('gain', 'guesses', 3)} below counting; score against the pool ${ratio('points', 'tests', 2)}`,
  );
}
