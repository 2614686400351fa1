import { once } from 'node:events';
import { readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { startThread } from '../../src/players/thread.js';
import { CHECKOUT } from '../support/installation.js';

function openModules(): string[] {
  const targets = readdirSync('/proc/self/fd').map((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      return '';
    }
  });
  return targets.filter((target) => target.startsWith(join(CHECKOUT, 'dist')));
}

it.runIf(process.platform === 'linux')(
  'a thread that is stopped while it loads, as by a quick takeback, leaves no file open',
  async () => {
    for (let round = 0; round < 5; round++) {
      const { port1, port2: port } = new MessageChannel();
      const workerData = { game: 'stratego', source: { level: 'random' }, seed: 1, budget: {}, port };
      const thread = startThread('worker-thread', { workerData, transferList: [port] });
      port1.postMessage({ id: 0, task: 'move' });
      await once(thread, 'online');
      // Each round stops it at a later point of its loading.
      await sleep(3 * round);
      await thread.terminate();
      port1.close();
    }
    expect(openModules()).toEqual([]);
  },
);
