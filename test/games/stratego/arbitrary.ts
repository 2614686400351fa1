/** Variants and rules of every shape that the format allows, for property tests. */
import fc from 'fast-check';
import { pick, seededRandom, shuffled } from '../../../src/base/random.js';
import { RULE_NAMES } from '../../../src/games/stratego/rules.js';
import { parseVariant } from '../../../src/games/stratego/variant-file.js';
import { VARIANTS } from '../shipped.js';

function inventVariant(seed) {
  const random = seededRandom(seed);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const width = pick([2, 3, 4, 5, 8, 26], random);
  const middle = () => Array.from({ length: width }, () => pick([...'.....~'], random)).join('');
  const rows = ['b', 'b', ...new Array(between(0, 5)).fill(undefined), 'r', 'r'];
  const symbols = [...'ABCDEFGHIJKLMNO'].slice(0, between(1, Math.min(15, 2 * width - 1)));
  const movements = symbols.map((_, kind) => (kind === 0 ? 'step' : pick(['step', 'run', 'still'], random)));
  const verb = () => pick(['beats', 'loses', 'ties'], random);
  return parseVariant(
    [
      'variant 1',
      'name invented',
      ...rows.map((home) => `row ${home?.repeat(width) ?? middle()}`),
      ...symbols.map(
        (symbol, kind) => `piece ${symbol} 1/${between(kind ? 0 : 1, 1)} ${movements[kind]} Kind ${kind}`,
      ),
      'piece Z 1 goal Goal',
      `ranks ${shuffled(symbols, random).join(' ')}`,
      ...symbols.flatMap((symbol, kind) =>
        movements[kind] === 'still' ? [] : [`strike ${symbol} ${verb()} ${pick(symbols, random)}`],
      ),
      pick(['', `fixed ${pick(['red', 'blue'], random)} ${pick(symbols, random)} a3`], random),
      pick(['', 'win goal'], random),
    ].join('\n'),
  );
}

const invented = fc
  .integer()
  .map(inventVariant)
  .filter(({ ok }) => ok)
  .map(({ value }) => value);

export const anyVariant = fc.oneof(fc.constantFrom(...Object.values(VARIANTS)), invented, invented);

export const anyRules = fc.record(Object.fromEntries(RULE_NAMES.map((name) => [name, fc.boolean()])));
