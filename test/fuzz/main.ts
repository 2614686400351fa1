/** `npm run fuzz -- [SECONDS [TARGET...]]`: that much CPU time for each target. A finding names its seed. */
import { setImmediate } from 'node:timers/promises';
import { seededRandom } from '../../src/base/random.js';
import { cleanUp, TARGETS } from './targets.js';

/** One shot that takes longer than this has found input that is not refused quickly. */
const SLOW_SECONDS = 3;

const [seconds = '10', ...names] = process.argv.slice(2);
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

for (const name of names.length > 0 ? names : Object.keys(TARGETS)) {
  const findings = new Set<string>();
  const end = cpuSeconds() + Number(seconds);
  let seed = 0;
  for (let before = cpuSeconds(); before < end; before = cpuSeconds(), seed++) {
    try {
      await TARGETS[name](seededRandom(seed));
      if (cpuSeconds() - before > SLOW_SECONDS) throw new Error('It was slow.');
    } catch (error) {
      const place = error.stack.split('\n').find((line) => /^\s+at /.test(line));
      if (!findings.has(place)) console.log(`${name}, seed ${seed}: ${error.stack.slice(0, 900)}`);
      findings.add(place);
      process.exitCode = 1;
    }
    await setImmediate();
  }
  console.log(`${name}: ${seed} shots, ${findings.size} findings`);
}

cleanUp();
