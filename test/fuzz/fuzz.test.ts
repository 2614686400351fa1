import { afterAll, expect, it } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { cleanUp, TARGETS } from './targets.js';

/** A taste of `npm run fuzz`, which also keeps the targets in step with the code. */
const SHOTS = 10;

afterAll(cleanUp);

it.each(Object.keys(TARGETS))('nothing is thrown by odd %s', async (name) => {
  const shoot = async () => {
    for (let seed = 0; seed < SHOTS; seed++) await TARGETS[name](seededRandom(seed));
  };
  await expect(shoot()).resolves.toBeUndefined();
});
