import { describe, expect, it } from 'vitest';
import { opposite } from '../../src/base/color.js';
import { parseRecord } from '../../src/game-log/record.js';
import { Duel, pausedAt } from '../support/duel.js';
import { expectAgreement } from './agreement.js';

const move = (duel: Duel, color) =>
  duel.command(color, { type: 'move', move: duel[color].state.view.moves[0] });
const offers = (duel: Duel) => duel.seats.map(({ state }) => state.offer?.by);

describe('a concession', () => {
  it('leaves both seats alike though it crosses a move or a strike', () => {
    for (let plies = 1; plies < 25; plies++) {
      const duel = pausedAt(plies);
      const { mover } = duel;
      duel.command(opposite(mover), { type: 'concede' });
      duel.goOn();
      expect(expectAgreement(duel)).toMatchObject({ winner: mover, reason: 'concede' });
    }
  });

  it('that crosses another is a draw', () => {
    const duel = pausedAt(3);
    for (const color of ['red', 'blue']) duel.command(color, { type: 'concede' });
    expect(expectAgreement(duel)).toMatchObject({ winner: null, reason: 'draw' });
  });
});

describe('an offer of a draw', () => {
  it('outlasts the move of its maker and a restart, and can be accepted', () => {
    const duel = pausedAt(2);
    const { mover } = duel;
    duel.command(mover, { type: 'draw' });
    move(duel, mover);
    duel.resume(opposite(mover)).does.move = false;
    duel.runFor(20_000);
    expect(offers(duel)).toEqual([mover, mover]);
    expect(() => duel.command(mover, { type: 'draw' })).toThrow('still stands');
    duel.command(opposite(mover), { type: 'draw' });
    expect(expectAgreement(duel)).toMatchObject({ winner: null, reason: 'draw' });
  });

  it("ends with the other side's move, even one that crosses it", () => {
    const duel = pausedAt(2);
    const { mover } = duel;
    duel.command(opposite(mover), { type: 'draw' });
    move(duel, mover);
    duel.runFor(2000);
    expect(offers(duel)).toEqual([undefined, undefined]);
    expect(duel[mover].told('info').at(-1)).toContain('lapsed');
  });

  it('may be accepted just as its maker moves', () => {
    for (let plies = 1; plies < 12; plies++) {
      const duel = pausedAt(plies);
      const { mover } = duel;
      duel.command(mover, { type: 'draw' });
      duel.runFor(2000);
      duel.command(opposite(mover), { type: 'draw' });
      duel.goOn();
      expect(expectAgreement(duel).reason).toBe('draw');
    }
  });
});

describe('a declined offer', () => {
  /** Red has offered a draw, and Blue has just declined it. */
  function declined() {
    const duel = pausedAt(2);
    duel.command('red', { type: 'draw' });
    duel.runFor(2000);
    duel.command('blue', { type: 'decline' });
    return duel;
  }

  function resume(duel, color, lines?) {
    duel.resume(color, lines).does.move = false;
    duel.runFor(20_000);
  }

  it('is gone on both sides, also after each has resumed', () => {
    const duel = declined();
    duel.runFor(2000);
    expect(duel.red.told('chat')).toEqual(['No draw, thank you. Let us play on.']);
    for (const color of ['blue', 'red']) {
      expect(offers(duel)).toEqual([undefined, undefined]);
      resume(duel, color);
    }
    expect(() => duel.command('blue', { type: 'decline' })).toThrow('no offer');
    duel.command('blue', { type: 'draw' });
    duel.runFor(2000);
    expect(duel.seats.map(({ state }) => state.phase)).toEqual(['play', 'play']);
    expect(offers(duel)).toEqual(['blue', 'blue']);
  });

  it('can be made again after a move, and no sooner', () => {
    const duel = declined();
    duel.runFor(2000);
    expect(() => duel.command('red', { type: 'draw' })).toThrow('after the next move');
    move(duel, duel.mover);
    duel.runFor(2000);
    duel.command('red', { type: 'draw' });
    duel.runFor(2000);
    duel.command('blue', { type: 'draw' });
    expect(expectAgreement(duel).reason).toBe('draw');
  });

  it('is declined again for an opponent whose record has lost that', () => {
    const duel = declined();
    const lines = [...duel.red.lines];
    duel.runFor(2000);
    resume(duel, 'red', lines);
    expect(offers(duel)).toEqual([undefined, undefined]);
  });

  it.each([false, true])('is a draw for both if an acceptance follows (resumed: %s)', (resumed) => {
    const duel = declined();
    duel.runFor(2000);
    if (resumed) resume(duel, 'red');
    resume(duel, 'blue', duel.blue.lines.slice(0, -1));
    duel.command('blue', { type: 'draw' });
    expect(expectAgreement(duel)).toMatchObject({ winner: null, detail: 'both agreed' });
  });

  it('that crosses the acceptance of a counter-offer is a draw for both', () => {
    const duel = pausedAt(2);
    for (const color of ['red', 'blue']) duel.command(color, { type: 'draw' });
    duel.runFor(2000);
    duel.command('red', { type: 'decline' });
    duel.command('blue', { type: 'draw' });
    expect(expectAgreement(duel)).toMatchObject({ winner: null, detail: 'both agreed' });
  });
});

describe('a finished game', () => {
  const settledOnDisk = ({ lines }) => parseRecord(lines.join('\n')).value.settled !== undefined;

  it('is settled only once the opponent has it, and a later reveal is waited for too', () => {
    const duel = pausedAt(4);
    for (const seat of duel.seats) seat.does.reveal = false;
    for (const type of ['concede', 'reveal']) {
      duel.conditions = { down: true };
      duel.command('red', { type });
      duel.runFor(120_000);
      expect([duel.red.state.settled, settledOnDisk(duel.red)]).toEqual([false, false]);
      duel.conditions = {};
      duel.resume('red').does.reveal = false;
      duel.runFor(60_000);
      expect(duel.seats.map(settledOnDisk)).toEqual([true, true]);
    }
    expect(duel.seats.map(({ state }) => state.standing)).toEqual(['unproved', 'verified']);
    expect(duel.blue.state.view.pieces.filter((piece) => piece && !('kind' in piece))).toEqual([]);
    expect(duel.red.state.view.pieces.some((piece) => piece && !('kind' in piece))).toBe(true);
  });

  it('leaves the line silent', () => {
    const duel = new Duel({ both: { maxPlies: 6 } });
    expectAgreement(duel);
    duel.runFor(5000);
    expect(duel.seats.map(({ deadline }) => deadline)).toEqual([Infinity, Infinity]);
  });

  it('is explained to a seat with another limit of plies', () => {
    const duel = new Duel({ red: { maxPlies: 6 } });
    duel.runFor(30_000);
    expect(duel.blue.told('warning')).toEqual([expect.stringContaining('--max-plies')]);
  });
});
