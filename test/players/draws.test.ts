import { expect, it } from 'vitest';
import { strategoEngine } from '../../src/players/stratego/engine.js';
import { gameWith } from './positions.js';

const accepts = (red, blue, more = {}) =>
  strategoEngine.acceptsDraw({ ...gameWith(red, blue).view(), ...more });

it('takes a draw when outgunned, and in a level game only once it has stalled', () => {
  expect(accepts('a1=F b2=7', 'j10=F j9=1 i9=4')).toBe(true);
  expect(accepts('a1=F b2=1 c2=4', 'j10=F j9=7', { quietPlies: 100 })).toBe(false);
  expect(accepts('a1=F b2=4', 'j10=F j9=4')).toBe(false);
  expect(accepts('a1=F b2=4', 'j10=F j9=4', { quietPlies: 100 })).toBe(true);
});

it('takes a draw when it cannot win, and never when it cannot lose', () => {
  expect(accepts('a1=F b2=1 c2=4', 'j10=F j9=7', { hopeless: ['red'] })).toBe(true);
  expect(accepts('a1=F b2=7', 'j10=F j9=1 i9=4', { hopeless: ['blue'] })).toBe(false);
});
