import { describe, expect, it } from 'vitest';
import { MAX_CHAT_CHARS } from '../../src/match/match.js';
import { Duel, pausedAt } from '../support/duel.js';

const LONGEST = '🙂'.repeat(MAX_CHAT_CHARS);

describe('chat', () => {
  it('arrives whole, in order and printable, even if typed before the link is up', () => {
    const duel = new Duel({ conditions: { baud: 9600, damage: 0.02, loss: 0.1 }, both: { maxPlies: 40 } });
    for (const text of ['Grüße, 世界!', LONGEST, ' a\x1b[2J\nb '])
      duel.command('red', { type: 'chat', text });
    duel.runFor(600_000);
    expect(duel.blue.told('chat')).toEqual(['Grüße, 世界!', LONGEST, 'a[2J b']);
  });

  it('is refused when empty or too long', () => {
    const duel = new Duel();
    expect(() => duel.command('red', { type: 'chat', text: ' \x07 ' })).toThrow('nothing to send');
    expect(() => duel.command('red', { type: 'chat', text: `${LONGEST}!` })).toThrow(
      '400 characters, and this has 401',
    );
  });

  it('holds up a move by one line at most', () => {
    const duel = pausedAt(2, { conditions: { baud: 2400 } });
    const { mover, now } = duel;
    const { plies, moves } = duel[mover].state.view;
    duel.command(mover, { type: 'chat', text: LONGEST });
    duel.command(mover, { type: 'move', move: moves[0] });
    duel.runUntil(() => duel.seats.every(({ state }) => state.view.plies > plies));
    const twoLinesMs = (2 * 60 * 10_000) / 2400;
    expect(duel.now - now).toBeLessThan(twoLinesMs);
  });

  it('that a restart of the other side cuts off is sent again', () => {
    const duel = pausedAt(2, { conditions: { baud: 2400 } });
    duel.command('red', { type: 'chat', text: LONGEST });
    duel.runFor(3000);
    duel.resume('blue');
    duel.runFor(120_000);
    expect(duel.blue.told('chat')).toEqual([LONGEST]);
  });
});

describe.each([
  ['ping', /^Pong from Blue after 4\d\d ms\.$/, /^No Pong came/],
  ['sanity-check', /boards agree after \d+ moves?/, /got no answer/],
])('%s', (type, answer, silence) => {
  it('is answered', () => {
    const duel = pausedAt(6, { conditions: { latencyMs: 200 } });
    duel.command('red', { type });
    duel.runFor(60_000);
    expect(duel.red.told('info').at(-1)).toMatch(answer);
    expect(duel.red.told('warning')).toEqual([]);
  });

  it('says so when it is not', () => {
    const duel = pausedAt(6);
    duel.conditions = { down: true };
    duel.command('red', { type });
    duel.runFor(60_000);
    expect(duel.red.told('warning')).toContainEqual(expect.stringMatching(silence));
  });
});

it('a sanity check is not upset by the moves that cross it', () => {
  const duel = new Duel({ conditions: { baud: 2400 } });
  for (let plies = 1; plies < 60; plies += 7) {
    duel.runUntil(() => duel.red.state.view?.plies >= plies);
    duel.command('red', { type: 'sanity-check' });
    duel.runFor(1200);
  }
  expect(duel.seats.flatMap((seat) => seat.told('warning'))).toEqual([]);
  expect(duel.red.told('info').filter((text) => text.startsWith('Sanity checked'))).toHaveLength(9);
});
