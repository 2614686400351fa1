import { Failure } from '../base/failure.js';
import { seededRandom } from '../base/random.js';
import { OK } from '../base/result.js';
import { listed, printable, quoted } from '../base/text.js';
import type { View } from '../games/game.js';
import { backstabEngine } from './backstab/engine.js';
import type { Budget } from './budget.js';
import { type Engine, LEVELS, type Level, type ManagedPlayer, parseLevel } from './player.js';
import { strategoEngine } from './stratego/engine.js';
import { supervised } from './supervised.js';
import { Tenant } from './worker-player.js';

const ENGINES: readonly Engine<View>[] = [strategoEngine, backstabEngine];

/** A thread is told its game by name, since code cannot be sent to it. */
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
/** By default an outsider gets twice its thinking time, and this much more for a busy machine. */
const GRACE_MS = 5000;
/** Leaves setTimeout room for the longer wait at the start. */
const MAX_PATIENCE_MS = 2 ** 29;

export function isProgram(spec: string): boolean {
  return spec.startsWith(EXEC);
}

/** A level, the name of a plug-in, or `exec:COMMAND`. Nothing is started until it is asked to play. */
export function createPlayer<V extends View>(
  engine: Engine<V>,
  spec: string,
  terms: PlayerOptions,
): ManagedPlayer<V> {
  const { seed, plugins, thinkMs, nodes } = terms;
  const tenancy = { game: engine.game.name, seed, budget: { thinkMs, nodes } };
  const timeoutMs = terms.timeoutMs ?? Math.min(MAX_PATIENCE_MS, GRACE_MS + 2 * thinkMs);

  const level = parseLevel(spec);
  if (level && THREADED_LEVELS.includes(level))
    return supervised(level, new Tenant({ ...tenancy, source: { level } }), engine);
  if (level) {
    const player = engine.createLevel(level, seededRandom(seed), tenancy.budget);
    return { ...player, name: level, checkRuleset: () => OK, close() {} };
  }
  const command = isProgram(spec) ? spec.slice(EXEC.length).trim() : '';
  if (command && engine.runProgram)
    return supervised(printable(spec), engine.runProgram(command, timeoutMs), engine);
  const plugin = plugins.find(({ name }) => name.toLowerCase() === spec.toLowerCase());
  if (plugin) {
    return supervised(
      plugin.name,
      new Tenant({ ...tenancy, source: { path: plugin.path } }, timeoutMs),
      engine,
    );
  }
  const choices = [
    ...LEVELS,
    ...plugins.map(({ name }) => name),
    ...(engine.runProgram ? [`${EXEC}COMMAND`] : []),
  ];
  throw new Failure(`There is no player ${quoted(spec)}.`, `Choose ${listed(choices, 'or')}.`);
}
