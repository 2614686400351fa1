import { describe, expect, it } from 'vitest';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { Duel, rulesetOf } from '../support/duel.js';
import { expectAgreement } from './agreement.js';

describe('a whole game', () => {
  it('is played to its end on a clean line, with nothing to warn of', () => {
    const duel = new Duel();
    expectAgreement(duel);
    expect(['flag', 'no-moves']).toContain(duel.red.state.ending.reason);
    for (const seat of duel.seats) expect(seat.told('warning')).toEqual([]);
  });

  it('sends a move in 19 characters', () => {
    const duel = new Duel({ both: { maxPlies: 200 } });
    duel.runUntil(() => duel.red.state.view?.plies >= 5);
    const first = duel.log.length;
    duel.runUntil(() => duel.red.state.view.plies >= 100);
    expect(Math.max(...duel.log.slice(first).map(({ text }) => text.length))).toBe(19);
  });

  it('is drawn at the limit of plies', () => {
    const duel = new Duel({ both: { maxPlies: 25 } });
    expectAgreement(duel);
    expect(duel.outcomes()[0]).toMatchObject({ winner: null, reason: 'draw', plies: 25 });
  });

  it.each(['barrage', 'duel', 'strathello', 'skirmish'])("of %s needs no file on Blue's side", (name) => {
    const ruleset = rulesetOf(name, PRESETS.tournament);
    const duel = new Duel({ red: { ruleset }, both: { maxPlies: 600 } });
    expectAgreement(duel);
    expect(duel.blue.state.ruleset.terms).toEqual(ruleset.terms);
  });

  const outages = [5, 90, 200].map((second) => ({ from: second * 1000, to: (second + 60) * 1000 }));
  it.each([
    ['5% of bytes damaged', { damage: 0.05 }],
    ['20% of lines lost', { loss: 0.2 }],
    ['echo, duplicates and chatter', { echo: true, duplicates: 0.2, chatter: 0.1, eighthBit: true }],
    ['minute-long outages', { outages }],
    ['all of those at once', { damage: 0.05, loss: 0.2, echo: true, duplicates: 0.1, outages }],
  ])('ends alike on both sides with %s', (_, trouble) => {
    for (const seed of [1, 2]) expectAgreement(new Duel({ seed, conditions: { baud: 2400, ...trouble } }));
  });
});
