import fc from 'fast-check';
import { expect, it } from 'vitest';
import { STEP_LIMIT } from '../../../src/games/game.js';
import { makeStep, packStep, parseStep, unpackStep } from '../../../src/games/stratego/step.js';
import { VARIANTS } from '../shipped.js';

const { classic } = VARIANTS;

// The numbers cross the line and the texts go into records, so neither may ever change.
it.each([
  ['e4-e5', 8748, { type: 'move', from: 34, to: 44 }],
  ['e5xe6 8', 535606, { type: 'strike', from: 44, to: 54, kind: 7 }],
  ['defends *', 1114122, { type: 'defend', kind: 10 }],
  ['no-move', 1114128, { type: 'no-move' }],
  ['out-of-reach', 1114129, { type: 'out-of-reach' }],
])('writes %s as %i', (text, step, act) => {
  expect(packStep(act)).toBe(step);
  expect(unpackStep(classic, step)).toEqual(act);
  expect(makeStep(classic, step)).toBe(text);
  expect(parseStep(classic, ` ${text.toUpperCase()} `)).toBe(step);
});

it.each(['', 'e4', 'e4-k5', 'e4-e5 8', 'e4xe5', 'e4xe5 Z', 'defends', 'defends 1 2'])(
  'reads no step in "%s"',
  (text) => {
    expect(parseStep(classic, text)).toBeUndefined();
  },
);

it('fits the largest strike under the limit', () => {
  expect(packStep({ type: 'strike', from: 255, to: 255, kind: 15 })).toBeLessThan(STEP_LIMIT);
});

it('writes any number that an opponent may send, and reads it back', () => {
  const steps = fc.oneof(fc.nat(STEP_LIMIT - 1), fc.nat(packStep({ type: 'out-of-reach' })));
  fc.assert(
    fc.property(steps, (step) => parseStep(classic, makeStep(classic, step)) === step),
    { seed: 1, numRuns: 2000 },
  );
});
