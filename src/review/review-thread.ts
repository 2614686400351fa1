/** A thread that reviews one game. It posts its progress as numbers, and then the review. */
import { parentPort, workerData } from 'node:worker_threads';
import type { Color } from '../base/color.js';
import { orFail } from '../base/failure.js';
import { GameLog } from '../game-log/game-log.js';
import { buildReplay } from '../game-log/replay.js';
import type { Ending, Opening, Placement, Step, Terms } from '../games/game.js';
import type { Budget } from '../players/budget.js';
import { engineOf } from '../players/create-player.js';
import { reviewGame } from './review.js';

export interface ReviewJob {
  readonly game: string;
  readonly terms: Terms;
  readonly maxPlies: number;
  readonly opening: Opening | undefined;
  readonly steps: readonly Step[];
  readonly ending: Ending | undefined;
  readonly color: Color;
  readonly army: readonly Placement[] | undefined;
  readonly budget: Budget;
}

const TITLE = 'The game';

const { game, terms, maxPlies, opening, steps, ending, color, army, budget }: ReviewJob = workerData;
const engine = engineOf(game);
const log = new GameLog(orFail(engine.game.parseTerms(terms), TITLE), { [color]: army }, maxPlies);
if (opening) orFail(log.start(opening), TITLE);
orFail(log.playAll(steps), TITLE);

let posted = 0;
const onProgress = (done: number): void => {
  if (done < posted + 0.01) return;
  posted = done;
  parentPort?.postMessage(done);
};
const replay = buildReplay(log, { title: TITLE, color, ending });
parentPort?.postMessage(
  reviewGame(replay, { color, budget, createAnalyst: engine.createAnalyst, onProgress }),
);
