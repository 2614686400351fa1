import { once, setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { byColor } from '../../base/color.js';
import { Failure } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import { playBout } from '../bout.js';
import { createPlayer, engineOf, type PlayerOptions } from '../create-player.js';
import { type Engine, type Level, type ManagedPlayer, parseLevel } from '../player.js';
import { startThread } from '../worker-player.js';
import type { ArenaData } from './game-thread.js';
import { type PlayedGame, type Schedule, seatsIn, seedFor } from './schedule.js';
import { Tally, type Totals } from './tally.js';

/** The two ways to play a schedule on several cores. Each returns when it is played out or stopped. */

export interface Venue {
  readonly arenas: number;
  readonly signal: AbortSignal;
  report(played: PlayedGame): void;
}

/** Levels are trusted, so both players of a game share a thread, and no move has to leave it. */
export async function playInThreads(
  schedule: Schedule<Level>,
  { arenas, signal, report }: Venue,
): Promise<void> {
  const begun = new Uint32Array(new SharedArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));
  const workerData: ArenaData = { schedule, begun };
  const play = async () => {
    const worker = startThread(new URL('./game-thread.js', import.meta.url), { workerData });
    worker.on('message', report);
    signal.addEventListener('abort', () => void worker.terminate());
    await once(worker, 'exit');
  };
  await Promise.all(Array.from({ length: arenas }, play));
}

/** Outsiders bring their own threads and processes. They are hired for each game, so a forfeit costs only one. */
export async function playHired<V extends View>(
  schedule: Schedule<string>,
  ruleset: Ruleset<V>,
  hire: (spec: string, seed: number) => ManagedPlayer<V>,
  { arenas, signal, report }: Venue,
): Promise<void> {
  let begun = 0;
  const play = async () => {
    for (let index = begun++; index < schedule.games && !signal.aborted; index = begun++) {
      const players = byColor((color) => {
        const seat = seatsIn(index)[color];
        return hire(schedule.players[seat], seedFor(schedule.seed, index, seat));
      });
      const dismiss = () => {
        players.red.close();
        players.blue.close();
      };
      signal.addEventListener('abort', dismiss);
      try {
        report({ ...(await playBout(ruleset, players, schedule.maxPlies)), index });
      } finally {
        signal.removeEventListener('abort', dismiss);
        dismiss();
      }
    }
  };
  await Promise.all(Array.from({ length: arenas }, play));
}

/** Under rules without a draw, two aimless players need never finish. */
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
  /** For those who want each game's moves. If it throws, the run ends with that error. */
  onGame?: ((played: PlayedGame) => void) | undefined;
  /** Stops the run, which then resolves with the games that were finished. */
  readonly signal?: AbortSignal;
}

export async function runFastplay<V extends View>(options: FastplayOptions<V>): Promise<Totals> {
  const { a, b, games, ruleset, seed, thinkMs, nodes, onGame } = options;
  const game = ruleset.game.name;
  const engine = engineOf(game) as Engine<V>;
  const hire = (spec: string, playerSeed: number) =>
    createPlayer(engine, spec, { ...options, seed: playerSeed });
  const [first, second] = [hire(a, seed), hire(b, seed)];
  for (const player of [first, second]) {
    const checked = player.checkRuleset(ruleset);
    if (!checked.ok) throw new Failure(checked.reason);
  }

  const tally = new Tally([first.name, second.name]);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const arenas = signal.aborted ? 0 : Math.min(games, options.jobs ?? availableParallelism());
  setMaxListeners(arenas, signal);
  let trouble: { readonly error: unknown } | undefined;
  const venue: Venue = {
    arenas,
    signal,
    report(played) {
      if (signal.aborted) return;
      try {
        tally.add(played);
        onGame?.(played);
        options.onProgress?.(tally.totals);
      } catch (error) {
        trouble = { error };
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
    if (levelA && levelB) await playInThreads({ ...schedule, players: [levelA, levelB] }, venue);
    else await playHired(schedule, ruleset, hire, venue);
  } finally {
    stop.abort();
  }
  if (trouble) throw trouble.error;
  return tally.totals;
}
