import { describe, expect, it } from 'vitest';
import { strategoEngine } from '../../src/players/stratego/engine.js';
import { gameWith } from './positions.js';

const viewOf = (red, blue, more = {}) => ({ ...gameWith(red, blue).view(), ...more });
const accepts = (red, blue, more = {}) => strategoEngine.acceptsDraw(viewOf(red, blue, more));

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

const offers = (red, blue, quietPlies) => strategoEngine.offersDraw(viewOf(red, blue, { quietPlies }));

it('offers a draw after a long stall, if it is level or has no Miner to make its lead count', () => {
  expect(offers('a1=F b2=4', 'j10=F j9=4', 100)).toBe(false);
  expect(offers('a1=F b2=4', 'j10=F j9=4', 140)).toBe(true);
  expect(offers('a1=F b2=7', 'j10=F j9=1 i9=4', 140)).toBe(false);
  expect(offers('a1=F b2=1 c2=8', 'j10=F j9=* i10=* a9=9', 140)).toBe(false);
  expect(offers('a1=F b2=1 c2=4', 'j10=F j9=* i10=* a9=9', 140)).toBe(true);
  expect(accepts('a1=F b2=1 c2=4', 'j10=F j9=* i10=* a9=9', { quietPlies: 140 })).toBe(true);
});

describe('resigning', () => {
  const BLUE = 'j10=F j9=1 i9=2 h9=3 g9=4 f9=5 e9=6 d9=7';
  const resigns = (view) => strategoEngine.resigns({ ...view, plies: 300 });

  it('is for an army that is far behind, and cannot stop the enemy', () => {
    expect(resigns(viewOf('a1=F b2=9', BLUE))).toBe(true);
    expect(resigns(viewOf('a1=F b2=3', BLUE))).toBe(false);
    expect(resigns(viewOf('a1=F b2=9', 'j10=F j9=1 i9=2'))).toBe(false);
  });

  it('waits while either Flag may be about to fall', () => {
    expect(resigns(viewOf('a1=F j6=9', BLUE))).toBe(false);
    expect(resigns(gameWith('a1=F e1=9', `${BLUE} a5=5`).after('e1-f1 a5-a4').view())).toBe(false);
  });

  it('is not done before any strike, on a guess at a saved board, or against a side that cannot win', () => {
    expect(strategoEngine.resigns(viewOf('a1=F b2=9', BLUE))).toBe(false);
    expect(resigns(gameWith('a1=F b2=9', BLUE).referee.view('red'))).toBe(false);
    expect(resigns(viewOf('a1=F b2=9', BLUE, { hopeless: ['blue'] }))).toBe(false);
  });
});
