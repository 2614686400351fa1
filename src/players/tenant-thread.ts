/** The thread in which one level or one plug-in thinks. */
import { pathToFileURL } from 'node:url';
import { workerData } from 'node:worker_threads';
import { messageOf } from '../base/failure.js';
import { seededRandom } from '../base/random.js';
import type { View } from '../games/game.js';
import type { Player } from './player.js';
import type { Plugin } from './plugin.js';
import { rosterOf } from './rosters.js';
import type { Answer, Question, TenantData } from './tenant.js';

const { game, source, seed, budget, port }: TenantData = workerData;
const random = seededRandom(seed);
const builtIn = rosterOf(game).createPlayer('level' in source ? source.level : 'recruit', random, budget);
let loading: Promise<Player<View>> | undefined;

async function load(): Promise<Player<View>> {
  if ('level' in source) return builtIn;
  const exported = await import(pathToFileURL(source.path).href);
  const plugin: Partial<Plugin<View>> = exported.move ? exported : (exported.default ?? {});
  const { move, setUp } = plugin;
  if (typeof move !== 'function') throw new Error(`${source.path} exports no function "move".`);
  const tools = { random, thinkMs: budget.thinkMs };
  return {
    setUp: (view) => (setUp ? setUp.call(plugin, view, tools) : builtIn.setUp(view)),
    move: (view) => move.call(plugin, view, tools),
  };
}

port.on('message', async ({ id, task, view }: Question<View>) => {
  try {
    loading ??= load();
    port.postMessage({ id, value: await (await loading)[task](view) } satisfies Answer);
  } catch (error) {
    port.postMessage({ id, error: messageOf(error) } satisfies Answer);
  }
});
