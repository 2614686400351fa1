import { once, setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Failure } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import { playBout } from '../bout.js';
import { createPlayer, engineOf, type PlayerOptions } from '../create-player.js';
import { type Engine, type Level, type ManagedPlayer, parseLevel } from '../player.js';
import { startThread } from '../worker-player.js';
import type { GameThreadData } from './game-thread.js';
import { type PlayedGame, playersFor, type Schedule } from './schedule.js';
import { Tally, type Totals } from './tally.js';

/** Under rules without a draw, a game between two aimless players might never end. */
export const DEFAULT_MAX_PLIES = 10_000;

export interface FastplayOptions<V extends View> extends PlayerOptions {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  readonly ruleset: Ruleset<V>;
  readonly maxPlies?: number | undefined;
  /** How many games are played at once. One for each core unless given. */
  readonly jobs?: number | undefined;
  /** Called after each game. */
  onProgress?(totals: Totals): void;
  /** Receives each game with its moves. If it throws, the run ends with that error. */
  onGame?: ((played: PlayedGame) => void) | undefined;
  /** Stops the run, which then resolves with the games that were finished. */
  readonly signal?: AbortSignal;
}

export async function runFastplay<V extends View>(options: FastplayOptions<V>): Promise<Totals> {
  const { a, b, games, ruleset, seed, thinkMs, nodes, onGame } = options;
  const game = ruleset.game.name;
  const engine = engineOf(game) as Engine<V>;
  const create = (spec: string, playerSeed: number) =>
    createPlayer(engine, spec, { ...options, seed: playerSeed });
  const [first, second] = [create(a, seed), create(b, seed)];
  for (const player of [first, second]) {
    const checked = player.checkRuleset(ruleset);
    if (!checked.ok) throw new Failure(checked.reason);
  }

  const tally = new Tally([first.name, second.name]);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const jobs = signal.aborted ? 0 : Math.min(games, options.jobs ?? availableParallelism());
  setMaxListeners(jobs, signal);
  let thrown: { readonly error: unknown } | undefined;
  const run: Run = {
    jobs,
    signal,
    report(played) {
      if (signal.aborted) return;
      try {
        tally.add(played);
        onGame?.(played);
        options.onProgress?.(tally.totals);
      } catch (error) {
        thrown = { error };
        stop.abort();
      }
    },
  };
  const schedule: Schedule<string> = {
    game,
    terms: ruleset.terms,
    players: [a, b],
    games,
    seed,
    budget: { thinkMs, nodes },
    maxPlies: options.maxPlies ?? DEFAULT_MAX_PLIES,
    keepSteps: onGame !== undefined,
  };
  const [levelA, levelB] = [parseLevel(a), parseLevel(b)];
  try {
    if (levelA && levelB) await playInThreads({ ...schedule, players: [levelA, levelB] }, run);
    else await playManaged(schedule, ruleset, create, run);
  } finally {
    stop.abort();
  }
  if (thrown) throw thrown.error;
  return tally.totals;
}

/** How many games run at once, when to stop, and where each finished game goes. */
interface Run {
  readonly jobs: number;
  readonly signal: AbortSignal;
  report(played: PlayedGame): void;
}

/** Levels are trusted, so both players of a game share a thread, and no move has to leave it. */
async function playInThreads(schedule: Schedule<Level>, { jobs, signal, report }: Run): Promise<void> {
  const begun = new Uint32Array(new SharedArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));
  const workerData: GameThreadData = { schedule, begun };
  const play = async () => {
    const worker = startThread(new URL('./game-thread.js', import.meta.url), { workerData });
    worker.on('message', report);
    signal.addEventListener('abort', () => void worker.terminate());
    await once(worker, 'exit');
  };
  await Promise.all(Array.from({ length: jobs }, play));
}

/** Plug-ins and programs have their own threads and processes. Each game starts new ones, so a forfeit costs one game. */
async function playManaged<V extends View>(
  schedule: Schedule<string>,
  ruleset: Ruleset<V>,
  create: (spec: string, seed: number) => ManagedPlayer<V>,
  { jobs, signal, report }: Run,
): Promise<void> {
  let begun = 0;
  const play = async () => {
    for (let index = begun++; index < schedule.games && !signal.aborted; index = begun++) {
      const players = playersFor(schedule, index, create);
      const closeBoth = () => {
        players.red.close();
        players.blue.close();
      };
      signal.addEventListener('abort', closeBoth);
      try {
        report({ ...(await playBout(ruleset, players, schedule.maxPlies)), index });
      } finally {
        signal.removeEventListener('abort', closeBoth);
        closeBoth();
      }
    }
  };
  await Promise.all(Array.from({ length: jobs }, play));
}
