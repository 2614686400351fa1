/** Many short games, each with its own mix of kills, lost lines, outages, crossed messages and lies. */
import { Offers } from '../src/game-log/offers.js';
import { LocalSide } from '../src/match/local-side.js';
import { Sync } from '../src/match/modern/sync.js';
import { playWithMishaps } from '../test/support/mishaps.js';

const GAMES = Number(process.env.MISHAP_GAMES ?? 100_000);

export function benchMishaps(): string[] {
  const standings = new Map<string, number>();
  const failures: string[] = [];
  for (let seed = 1; seed <= GAMES; seed++) {
    const { faults, story, standing = 'left waiting for a liar' } = playWithMishaps(seed);
    standings.set(standing, (standings.get(standing) ?? 0) + 1);
    if (faults.length > 0) failures.push(`Seed ${seed}: ${faults.join(', ')}, after: ${story.join('; ')}`);
  }
  if (failures.length > 0) process.exitCode = 1;
  const counts = [...standings].map(([standing, count]) => `${count} ${standing}`).join(', ');
  return [`${GAMES} games: ${failures.length} with a fault. ${counts}.`, ...failures];
}

const MUTANT_SEEDS = 5000;

/** Each takes one safeguard out by replacing a method. `real` is the method as it was. */
const MUTANTS = {
  "Moves taken on the opponent's word are not marked": [
    LocalSide,
    'add',
    (real, entry) => (entry.type === 'recovered' ? { ok: true } : real(entry)),
  ],
  'An acceptance is accused although our record may have lost the offer': [
    Sync,
    'receive',
    function (real, message) {
      if (message.type === 'accept') this.resumed = false;
      real(message);
    },
  ],
  'Nobody is asked about a concession that a record has lost': [
    Sync,
    'findQuestion',
    (real, ...args) => (real(...args)?.about === 'concession' ? undefined : real(...args)),
  ],
  'A takeback needs no consent': [Offers, 'allowsTakeback', () => true],
  'The first ending is the one that is scored': [
    LocalSide,
    'drain',
    function (real) {
      this.first ??= this.log?.ending;
      const scored = (line) =>
        line.replace(
          /^(settled \S+ \S+) \S+ \w+/,
          `$1 ${this.first?.winner ?? 'nobody'} ${this.first?.reason}`,
        );
      this.lines = this.lines.map(scored);
      return real();
    },
  ],
  'An accusation leaves no mark, and so looks like a draw': [
    LocalSide,
    'record',
    (real, entry) => entry.type === 'accuse' || real(entry),
  ],
};

/** Shows that the simulation can fail. */
export function benchMutants(): string[] {
  return Object.entries(MUTANTS).map(([title, [{ prototype }, name, replacement]]) => {
    const real = prototype[name];
    prototype[name] = function (...args) {
      return replacement.call(this, real.bind(this), ...args);
    };
    try {
      for (let seed = 1; seed <= MUTANT_SEEDS; seed++) {
        const { faults } = playWithMishaps(seed);
        if (faults.length > 0) return `${title}: found at seed ${seed} (${faults.join(', ')})`;
      }
      process.exitCode = 1;
      return `${title}: NOT FOUND`;
    } finally {
      prototype[name] = real;
    }
  });
}
