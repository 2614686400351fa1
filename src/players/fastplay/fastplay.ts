import { on, setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Ruleset, View } from '../../games/game.js';
import { createPlayer, engineOf, type PlayerOptions } from '../create-player.js';
import { playGame } from '../play-game.js';
import { type Engine, type Level, parseLevel } from '../player.js';
import { startThread } from '../thread.js';
import type { GameThreadData } from './game-thread.js';
import { claimGames, inOrder, type PlayedGame, playersFor, type Schedule } from './schedule.js';
import type { Hypotheses } from './sprt.js';
import { Tally, type Totals } from './tally.js';

/** Under rules without a draw, a game between two aimless players might never end. */
export const DEFAULT_MAX_PLIES = 10_000;

export interface FastplayOptions<V extends View> extends PlayerOptions {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  /** Stops before `games` are played, as soon as the test accepts one of these. */
  readonly sprt?: Hypotheses | undefined;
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

/** The caller has checked that both players can play under the ruleset. */
export async function runFastplay<V extends View>(options: FastplayOptions<V>): Promise<Totals> {
  const { a, b, games, ruleset, seed, thinkMs, nodes, sprt, onGame } = options;
  const game = ruleset.game.name;
  const engine = engineOf(game) as Engine<V>;
  const create = (spec: string, playerSeed: number) =>
    createPlayer(engine, spec, { ...options, seed: playerSeed });
  const tally = new Tally([create(a, seed).name, create(b, seed).name], sprt);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const jobs = signal.aborted ? 0 : Math.min(games, options.jobs ?? availableParallelism());
  setMaxListeners(jobs, signal);
  const count = (played: PlayedGame) => {
    if (signal.aborted) return;
    tally.add(played);
    onGame?.(played);
    const { totals } = tally;
    options.onProgress?.(totals);
    if (totals.sprt?.verdict) stop.abort();
  };
  // Short games finish first, which would bias the test and make its verdict depend on the number of jobs.
  const report = sprt ? inOrder(count) : count;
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
  const begun = new Uint32Array(new SharedArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));

  // Levels are trusted, so both players of a game share a thread, and no move has to leave it.
  const playInThread = async (players: readonly [Level, Level]) => {
    const workerData: GameThreadData = { schedule: { ...schedule, players }, begun };
    const worker = startThread('game-thread', { workerData });
    signal.addEventListener('abort', () => void worker.terminate());
    for await (const [played] of on(worker, 'message', { close: ['exit'] })) report(played);
  };

  // Plug-ins and programs are started anew for each game, so that a forfeit costs only that game.
  const playHere = async () => {
    for (const index of claimGames(schedule, begun)) {
      if (signal.aborted) return;
      const players = playersFor(schedule, index, create);
      const closeBoth = () => {
        players.red.close();
        players.blue.close();
      };
      signal.addEventListener('abort', closeBoth);
      try {
        report({ ...(await playGame(ruleset, players, schedule.maxPlies)), index });
      } finally {
        signal.removeEventListener('abort', closeBoth);
        closeBoth();
      }
    }
  };

  const [levelA, levelB] = [parseLevel(a), parseLevel(b)];
  const runJob = levelA && levelB ? () => playInThread([levelA, levelB]) : playHere;
  await Promise.all(Array.from({ length: jobs }, runJob)).finally(() => stop.abort());
  return tally.totals;
}
