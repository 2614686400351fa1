import { Failure } from '../base/failure.js';
import { type Random, seededRandom } from '../base/random.js';
import { OK } from '../base/result.js';
import { listed, printable, quoted } from '../base/text.js';
import type { View } from '../games/game.js';
import { backstabEngine } from './backstab/engine.js';
import type { Budget } from './budget.js';
import { type Engine, LEVELS, type Level, type ManagedPlayer, parseLevel } from './player.js';
import { strategoEngine } from './stratego/engine.js';
import { supervised } from './supervised.js';
import { type WorkerConfig, WorkerPlayer } from './worker-player.js';

const ENGINES: readonly Engine<View>[] = [strategoEngine, backstabEngine];

/** Looks an engine up by the name of its game, which is all that can be sent to a thread. */
export function engineOf(game: string): Engine<View> {
  const engine = ENGINES.find((each) => each.game.name === game);
  if (!engine) throw new RangeError(`There are no players for ${game}.`);
  return engine;
}

export interface PlayerOptions extends Budget {
  readonly seed: number;
  readonly plugins: readonly { readonly name: string; readonly path: string }[];
  /** How long a plug-in or a program may take over one answer before it forfeits. */
  readonly timeoutMs?: number;
}

/** These take long enough over a move to need a thread of their own. */
const THREADED_LEVELS: readonly Level[] = ['captain', 'general', 'marshal'];
const EXEC = 'exec:';
/** By default, a plug-in or a program gets twice its thinking time, and this much more for a busy machine. */
const GRACE_MS = 5000;
/** Leaves setTimeout room for the longer wait at the start. */
const MAX_TIMEOUT_MS = 2 ** 29;

export function isProgram(spec: string): boolean {
  return spec.startsWith(EXEC);
}

/** A level that thinks on the caller's thread. */
export function localPlayer<V extends View>(
  engine: Engine<V>,
  level: Level,
  random: Random,
  budget: Budget,
): ManagedPlayer<V> {
  return { ...engine.createLevel(level, random, budget), name: level, checkRuleset: () => OK, close() {} };
}

/** A level, the name of a plug-in, or `exec:COMMAND`. Nothing is started until it is asked to play. */
export function createPlayer<V extends View>(
  engine: Engine<V>,
  spec: string,
  options: PlayerOptions,
): ManagedPlayer<V> {
  const { seed, plugins, thinkMs, nodes } = options;
  const budget = { thinkMs, nodes };
  const inWorker = (name: string, source: WorkerConfig['source'], limitMs?: number) =>
    supervised(name, new WorkerPlayer({ game: engine.game.name, source, seed, budget }), engine, limitMs);
  const timeoutMs = options.timeoutMs ?? Math.min(MAX_TIMEOUT_MS, GRACE_MS + 2 * thinkMs);

  const level = parseLevel(spec);
  if (level && THREADED_LEVELS.includes(level)) return inWorker(level, { level });
  if (level) return localPlayer(engine, level, seededRandom(seed), budget);
  const command = isProgram(spec) ? spec.slice(EXEC.length).trim() : '';
  if (command && engine.runProgram)
    return supervised(printable(spec), engine.runProgram(command), engine, timeoutMs);
  const plugin = plugins.find(({ name }) => name.toLowerCase() === spec.toLowerCase());
  if (plugin) return inWorker(plugin.name, { path: plugin.path }, timeoutMs);
  const choices = [...LEVELS, ...plugins.map(({ name }) => name)];
  if (engine.runProgram) choices.push(`${EXEC}COMMAND`);
  throw new Failure(`There is no player ${quoted(spec)}.`, `Choose ${listed(choices, 'or')}.`);
}
