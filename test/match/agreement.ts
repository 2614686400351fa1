import { expect } from 'vitest';
import type { Duel } from '../support/duel.js';

/** Plays on to the end, which must be fair and the same on both seats. */
export function expectAgreement(duel: Duel) {
  expect(duel.finish()).toBe(true);
  const [red, blue] = duel.outcomes();
  expect(red).toEqual(blue);
  expect(red.reason).not.toBe('cheat');
  return red;
}
