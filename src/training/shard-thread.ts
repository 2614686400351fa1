/** A thread that trains its own copy of the weights, one round at a time. */
import { parentPort, workerData } from 'node:worker_threads';
import { seededRandom } from '../base/random.js';
import { NETWORKS, restoreWeights, type StoredWeights, storeWeights } from '../players/stratego/weights.js';
import { HumanSetups } from './human-setups.js';
import { NO_TOTALS, SelfPlay, type Totals } from './self-play.js';
import type { Stage } from './stages.js';

export interface ShardData {
  readonly seed: number;
  readonly setups: string | undefined;
}

export interface Round {
  readonly weights: StoredWeights;
  readonly stage: Stage;
  readonly progress: number;
  readonly plies: number;
}

export interface RoundResult {
  readonly weights: StoredWeights;
  readonly totals: Totals;
}

const { seed, setups }: ShardData = workerData;
const humanSetups = setups === undefined ? undefined : new HumanSetups(setups);
let selfPlay: SelfPlay | undefined;

parentPort?.on('message', async ({ weights, stage, progress, plies }: Round) => {
  selfPlay ??= new SelfPlay(restoreWeights(weights), seededRandom(seed), humanSetups);
  selfPlay.parameters = weights.parameters;
  for (const name of NETWORKS) selfPlay.networks[name].weights.set(weights.networks[name].weights);
  const totals = { ...NO_TOTALS };
  while (totals.plies < plies) await selfPlay.playAndLearn(stage, progress, totals);
  parentPort?.postMessage({ weights: storeWeights(selfPlay), totals } satisfies RoundResult);
});
