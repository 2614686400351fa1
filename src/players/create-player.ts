import { Failure } from '../base/failure.js';
import { seededRandom } from '../base/random.js';
import { listed, printable, quoted } from '../base/text.js';
import type { View } from '../games/game.js';
import type { Budget } from './budget.js';
import { LEVELS, parseLevel, thinks } from './level.js';
import type { HiredPlayer } from './player.js';
import type { Roster } from './roster.js';
import { supervised } from './supervised.js';
import { Tenant } from './worker-player.js';

export interface HiringTerms extends Budget {
  readonly seed: number;
  readonly plugins: readonly { readonly name: string; readonly path: string }[];
  /** How long a plug-in or a program may take over one answer before it forfeits. */
  readonly patienceMs?: number;
}

const EXEC = 'exec:';
/** By default an outsider gets twice its thinking time, and this much more for a busy machine. */
const GRACE_MS = 5000;
/** Leaves setTimeout room for the longer wait at the start. */
const MAX_PATIENCE_MS = 2 ** 29;

export function isProgram(spec: string): boolean {
  return spec.startsWith(EXEC);
}

/** A level, the name of a plug-in, or `exec:COMMAND`. Nothing is started until it is asked to play. */
export function hireFrom<V extends View>(
  roster: Roster<V>,
  spec: string,
  terms: HiringTerms,
): HiredPlayer<V> {
  const { seed, plugins, thinkMs, nodes } = terms;
  const tenancy = { game: roster.game.name, seed, budget: { thinkMs, nodes } };
  const patienceMs = terms.patienceMs ?? Math.min(MAX_PATIENCE_MS, GRACE_MS + 2 * thinkMs);

  const level = parseLevel(spec);
  if (level && thinks(level)) return supervised(level, new Tenant({ ...tenancy, source: { level } }), roster);
  if (level) {
    const player = roster.createPlayer(level, seededRandom(seed), tenancy.budget);
    return { ...player, name: level, objectionTo: () => undefined, close() {} };
  }
  const command = isProgram(spec) ? spec.slice(EXEC.length).trim() : '';
  if (command && roster.runProgram)
    return supervised(printable(spec), roster.runProgram(command, patienceMs), roster);
  const plugin = plugins.find(({ name }) => name.toLowerCase() === spec.toLowerCase());
  if (plugin) {
    return supervised(
      plugin.name,
      new Tenant({ ...tenancy, source: { path: plugin.path } }, patienceMs),
      roster,
    );
  }
  const choices = [
    ...LEVELS,
    ...plugins.map(({ name }) => name),
    ...(roster.runProgram ? [`${EXEC}COMMAND`] : []),
  ];
  throw new Failure(`There is no player ${quoted(spec)}.`, `Choose ${listed(choices, 'or')}.`);
}
