/** Many whole games, each on another bad line. */
import { isDeepStrictEqual } from 'node:util';
import { pick, seededRandom } from '../src/base/random.js';
import { Duel } from '../test/support/duel.js';
import type { Conditions } from '../test/support/simulation.js';

const GAMES = Number(process.env.SOAK_GAMES ?? 10_000);

export function benchSoak(): string[] {
  const hung: number[] = [];
  const disagreeing: number[] = [];
  let plies = 0;
  for (let seed = 1; seed <= GAMES; seed++) {
    const duel = new Duel({ seed, conditions: badLine(seed) });
    const finished = duel.finish();
    const [red, blue] = duel.outcomes();
    if (!finished) hung.push(seed);
    else if (!isDeepStrictEqual(red, blue) || red.reason === 'cheat') disagreeing.push(seed);
    plies += red.plies ?? 0;
  }
  const failures = [...hung, ...disagreeing];
  if (failures.length > 0) process.exitCode = 1;
  return [
    `${GAMES} games, ${plies} plies: ${hung.length} hung, ${disagreeing.length} disagreeing`,
    ...failures.map((seed) => `Seed ${seed}: ${JSON.stringify(badLine(seed))}`),
  ];
}

/** Every tenth line has the worst damage and loss together. */
function badLine(seed: number): Conditions {
  const random = seededRandom(-seed);
  const upTo = (most: number) => (seed % 10 === 0 ? most : most * random());
  const outageAt = 60_000 * random();
  return {
    baud: pick([300, 2400, 19_200], random),
    latencyMs: pick([1, 20, 300], random),
    damage: upTo(0.05),
    loss: upTo(0.2),
    duplicates: upTo(0.05),
    chatter: upTo(0.05),
    echo: random() < 0.3,
    outages: random() < 0.3 ? [{ from: outageAt, to: outageAt + 60_000 }] : [],
  };
}
