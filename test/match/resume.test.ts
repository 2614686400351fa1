import { describe, expect, it } from 'vitest';
import { COLORS, opposite } from '../../src/base/color.js';
import { Duel, pausedAt } from '../support/duel.js';
import { expectAgreement } from './agreement.js';

/** Long enough for strikes by both sides. */
const SHORT = { both: { maxPlies: 24, hasty: true } };
const stepsOf = ({ lines }) => lines.filter((line) => line.startsWith('step'));

function atTheStart(): Duel {
  const duel = new Duel();
  for (const seat of duel.seats) seat.does.move = false;
  duel.runFor(5000);
  return duel;
}

describe('nothing is lost', () => {
  it.each(COLORS)('when %s is killed at any effect of a game', (color) => {
    let kills = 0;
    for (; ; kills++) {
      const duel = new Duel(SHORT);
      const stayer = duel[opposite(color)];
      duel[color].effectsLeft = kills;
      duel.runUntil(
        () =>
          duel[color].dead || duel.seats.every(({ state }) => state.settled && state.standing === 'verified'),
      );
      if (!duel[color].dead) break;
      duel.runFor(kills % 2 === 0 ? 0 : 20_000);
      const before = stepsOf(duel[color]);
      duel.resume(color);
      expect(expectAgreement(duel).plies).toBe(24);
      expect(stepsOf(stayer).slice(0, before.length)).toEqual(before);
      expect(duel[color].told('warning')).toEqual([]);
    }
    expect(kills).toBeGreaterThan(50);
    expect(stepsOf(pausedAt(24, SHORT).red).join()).toContain('defends');
  });

  it('when both are killed', () => {
    const duel = pausedAt(10, SHORT);
    for (const color of COLORS) duel.resume(color);
    expect(duel.seats.map(({ state }) => state.mayMove)).toEqual([false, false]);
    expectAgreement(duel);
  });

  it('when the line is cut at any packet', () => {
    const whole = new Duel(SHORT);
    const outcome = expectAgreement(whole);
    for (let packets = 0; packets < whole.log.length; packets++) {
      const duel = new Duel(SHORT);
      duel.runUntil(() => duel.log.length >= packets);
      duel.conditions = { down: true };
      duel.runFor(60_000);
      duel.conditions = {};
      expect(expectAgreement(duel)).toEqual(outcome);
    }
  });

  it('and the side that waits is told once that the other has gone, and once that it is back', () => {
    const duel = pausedAt(4, SHORT);
    const seat = duel[duel.mover];
    duel.conditions = { down: true };
    duel.goOn();
    duel.runFor(600_000);
    duel.conditions = {};
    expectAgreement(duel);
    expect(seat.told('warning')).toEqual([expect.stringContaining('gone quiet')]);
    expect(seat.told('info').filter((text) => text.includes('is back'))).toHaveLength(1);
  });
});

describe('a record cut short', () => {
  it.each(COLORS)('takes no move back for %s, wherever it ends', (color) => {
    const { lines } = pausedAt(16, SHORT)[color];
    for (let kept = lines.findIndex((line) => line.startsWith('setup')) + 1; kept < lines.length; kept++) {
      const duel = pausedAt(16, SHORT);
      const played = stepsOf(duel.red);
      const seat = duel.resume(color, lines.slice(0, kept));
      duel.goOn();
      expectAgreement(duel);
      expect(stepsOf(seat).slice(0, played.length)).toEqual(played);
      if (kept >= lines.length - 2) continue;
      expect(seat.told('warning')).toEqual([
        expect.stringContaining('Did you play so?'),
        expect.stringContaining('had lost'),
      ]);
      expect(seat.state.standing).toBe('unproved');
    }
  });

  it.each([
    ['concession', ['blue concede'], 'concede', 'concede'],
    ['acceptance', ['red draw', 'blue draw'], 'accept', 'draw'],
    ['offer', ['blue draw', 'red draw'], 'offer', 'draw'],
  ])('does not take its own %s on trust, but asks the player', (_, commands, keyword, again) => {
    const duel = pausedAt(6);
    for (const [color, type] of commands.map((command) => command.split(' '))) {
      duel.command(color, { type });
      duel.runFor(2000);
    }
    const { lines } = duel.blue;
    duel.resume(
      'blue',
      lines.slice(
        0,
        lines.findIndex((line) => line.startsWith(keyword)),
      ),
    ).does.move = false;
    duel.runFor(20_000);
    expect(duel.blue.state.ending).toBeUndefined();
    expect(duel.blue.told('warning')).toEqual([expect.stringContaining('but yours does not')]);
    duel.command('blue', { type: again });
    expect(expectAgreement(duel).reason).toBe(again);
  });
});

describe('two games are never joined', () => {
  it('if they are different games', () => {
    const duel = pausedAt(8);
    const { lines } = duel.red;
    const length = lines.length;
    duel.resume('blue', pausedAt(8, { seed: 2 }).blue.lines);
    duel.runFor(120_000);
    expect(duel.blue.told('warning')).toEqual([expect.stringContaining('different game')]);
    expect(duel.blue.state.mayMove).toBe(false);
    expect(lines).toHaveLength(length);
  });

  it('if one side starts afresh, until it resumes after all', () => {
    const duel = pausedAt(8, SHORT);
    const { lines } = duel.blue;
    duel.start('blue');
    duel.runFor(120_000);
    expect(duel.red.told('warning')).toContainEqual(expect.stringContaining('started a new game'));
    expect(duel.blue.told('warning')).toEqual([expect.stringContaining('earlier game')]);
    expect(duel.blue.lines).toEqual([]);
    duel.resume('blue', lines);
    duel.goOn();
    expectAgreement(duel);
  });

  it('if a record has another move in it, and both are told the squares', () => {
    const duel = atTheStart();
    const [first, second] = duel.red.state.view.moves.filter(({ to }) => to < 50);
    const other = atTheStart();
    other.command('red', { type: 'move', move: second });
    duel.command('red', { type: 'move', move: first });
    duel.runFor(2000);
    duel.resume('red', other.red.lines);
    duel.runFor(30_000);
    for (const seat of duel.seats) {
      expect(seat.told('warning')).toEqual([expect.stringMatching(/parted: the boards differ on [a-j]\d/)]);
      expect(seat.state.mayMove).toBe(false);
    }
    duel.command('red', { type: 'concede' });
    expect(duel.runUntil(() => duel.seats.every(({ state }) => state.settled), 60_000)).toBe(true);
    expect(duel.blue.state.ending).toEqual({ winner: 'blue', reason: 'concede' });
  });
});
