import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Failure } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import { type HiringTerms, hireFrom } from '../create-player.js';
import { parseLevel } from '../level.js';
import type { Roster } from '../roster.js';
import { rosterOf } from '../rosters.js';
import { playHired, playInThreads, type Venue } from './arenas.js';
import type { Played, Schedule } from './schedule.js';
import { Tally, type Totals } from './tally.js';

/** Under rules without a draw, two aimless players need never finish. */
export const DEFAULT_MAX_PLIES = 10_000;

export interface FastplayOptions<V extends View> extends HiringTerms {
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
  onGame?: ((played: Played) => void) | undefined;
  /** Stops the run, which then resolves with the games that were finished. */
  readonly signal?: AbortSignal;
}

export async function runFastplay<V extends View>(options: FastplayOptions<V>): Promise<Totals> {
  const { a, b, games, ruleset, seed, thinkMs, nodes, onGame } = options;
  const game = ruleset.game.name;
  const roster = rosterOf(game) as Roster<V>;
  const hire = (spec: string, playerSeed: number) => hireFrom(roster, spec, { ...options, seed: playerSeed });
  const [first, second] = [hire(a, seed), hire(b, seed)];
  const objection = first.objectionTo(ruleset) ?? second.objectionTo(ruleset);
  if (objection) throw new Failure(objection);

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
