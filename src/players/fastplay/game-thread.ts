/** A thread that plays whole games between two levels, for as long as any are left. */
import { parentPort, workerData } from 'node:worker_threads';
import { orFail } from '../../base/failure.js';
import { seededRandom } from '../../base/random.js';
import { engineOf } from '../create-player.js';
import { playGame } from '../play-game.js';
import type { Level } from '../player.js';
import { claimGames, type PlayedGame, playersFor, type Schedule } from './schedule.js';

export interface GameThreadData {
  readonly schedule: Schedule<Level>;
  readonly begun: Uint32Array;
}

const { schedule, begun }: GameThreadData = workerData;
const engine = engineOf(schedule.game);
const ruleset = orFail(engine.game.parseTerms(schedule.terms), 'The variant');

// A failure is left unhandled, which makes it the thread's error.
void playGames();

async function playGames(): Promise<void> {
  for (const index of claimGames(schedule, begun)) {
    const players = playersFor(schedule, index, (level, seed) =>
      engine.createLevel(level, seededRandom(seed), schedule.budget),
    );
    const finished = await playGame(ruleset, players, schedule.maxPlies);
    const unwanted = schedule.keepSteps ? {} : { armies: undefined, steps: [] };
    parentPort?.postMessage({ ...finished, ...unwanted, index } satisfies PlayedGame);
  }
}
