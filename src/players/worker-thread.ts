/** The entry point of the thread that runs one level or one plug-in. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workerData } from 'node:worker_threads';
import { messageOf } from '../base/failure.js';
import { seededRandom } from '../base/random.js';
import { decodeText } from '../base/text.js';
import type { View } from '../games/game.js';
import { within } from './budget.js';
import { engineOf } from './create-player.js';
import type { Player } from './player.js';
import type { Plugin } from './plugin.js';
import type { Answer, Task, WorkerData } from './worker-player.js';

const { game, source, seed, budget, port }: WorkerData = workerData;
const random = seededRandom(seed);
const builtIn = engineOf(game).createLevel('level' in source ? source.level : 'recruit', random, budget);
let loading: Promise<Player<View>> | undefined;

async function load(): Promise<Player<View>> {
  if ('level' in source) return builtIn;
  const exported = await import(urlOf(source.path));
  const plugin: Partial<Plugin<View>> = exported.move ? exported : (exported.default ?? {});
  const { move, setUp } = plugin;
  if (typeof move !== 'function') throw new Error('The file exports no function "move".');
  const tools = (limitMs?: number) => ({ random, thinkMs: within(budget, limitMs).thinkMs });
  return {
    setUp: (view) => (setUp ? setUp.call(plugin, view, tools()) : builtIn.setUp(view)),
    move: (view, limitMs) => move.call(plugin, view, tools(limitMs)),
  };
}

/** Node cannot load UTF-16, or an extension in capitals, as Windows may save them. Those load as a data URL. */
function urlOf(path: string): string {
  const bytes = readFileSync(path);
  const usual = /\.[cm]?js$/.test(path) && !bytes.subarray(0, 4).includes(0);
  return usual ? pathToFileURL(path).href : `data:text/javascript,${encodeURIComponent(decodeText(bytes))}`;
}

/** The error's message, with the plug-in's file and line. */
function explain(error: unknown): string {
  if ('level' in source) return messageOf(error);
  const file = basename(source.path);
  const stack = (error instanceof Error && error.stack) || '';
  const [, after = ''] = stack.replaceAll(encodeURI(file), file).split(`${file}:`);
  const [line] = /^\d+/.exec(after) ?? [];
  return `${messageOf(error)} (${line ? `${file}, line ${line}` : file})`;
}

port.on('message', async ({ task, view, limitMs }: Task<View>) => {
  try {
    loading ??= load();
    port.postMessage({ value: await (await loading)[task](view, limitMs) } satisfies Answer);
  } catch (error) {
    port.postMessage({ error: explain(error) } satisfies Answer);
  }
});
