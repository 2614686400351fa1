/** How fast a paired link discards what is not meant for it, and whether it keeps any. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { paired, rally } from '../test/link/station.js';
import { seededEntropy } from '../test/support/simulation.js';
import { table } from './figures.js';

const MEGABYTES = 100;
const MEGABYTE = 1_000_000;
const CHUNK_BYTES = 4000;

const GARBAGE: Record<string, () => Uint8Array> = {
  'Random bytes': () => seededEntropy(1)(MEGABYTE),
  'A frame that never ends': () => Buffer.alloc(MEGABYTE, 'b').fill('%', 0, 1),
  'Line feeds': () => Buffer.alloc(MEGABYTE, '\n'),
  'Screen redraws': () =>
    Buffer.alloc(MEGABYTE, '\x1b[1;22r\x1b[22;1H\r\n\x1b[1;24r<carol> hello there\x1b[K'),
  "Another game's packets": otherGame,
};

export function benchGarbage(): string[] {
  const rows = Object.entries(GARBAGE).map(([name, make]) => [name, ...swallow(make())]);
  return table([[`${MEGABYTES} MB of`, 'MB a CPU second', 'Memory kept'], ...rows]);
}

function otherGame(): Uint8Array {
  const pair = paired({}, {}, 2);
  rally(pair, 1000);
  return Buffer.alloc(MEGABYTE, pair.line.log.map(({ text }) => text).join(''));
}

function swallow(megabyte: Uint8Array): string[] {
  const { red, line } = paired();
  const feed = () => {
    for (let at = 0; at < MEGABYTE; at += CHUNK_BYTES) {
      red.link.receive(megabyte.subarray(at, at + CHUNK_BYTES), line.now);
    }
  };
  feed();
  const before = memoryInUse();
  const start = process.cpuUsage();
  for (let count = 0; count < MEGABYTES; count++) feed();
  const { user, system } = process.cpuUsage(start);
  const keptKb = Math.round((memoryInUse() - before) / 1000);
  return [(MEGABYTES / ((user + system) / 1e6)).toFixed(1), `${keptKb} KB`];
}

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function memoryInUse(): number {
  // The second pass waits for the buffers that the first set free.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
