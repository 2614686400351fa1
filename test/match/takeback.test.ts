import { describe, expect, it } from 'vitest';
import { opposite } from '../../src/base/color.js';
import { parseRecord } from '../../src/game-log/record.js';
import { takebackOf } from '../../src/game-log/takeback.js';
import { Duel, shortMove } from '../support/duel.js';
import { expectAgreement } from './agreement.js';
import { Tamper } from './tamper.js';

const TAKEBACK = { type: 'takeback' };
const pliesOf = (duel: Duel) => duel.seats.map(({ state }) => state.view.plies);
const offersOf = (duel: Duel) => duel.seats.map(({ state }) => state.offer);

function move(duel: Duel, color): void {
  duel.command(color, { type: 'move', move: shortMove(duel[color].state.view) });
}

function heard(duel: Duel, color, command): void {
  duel.command(color, command);
  duel.runFor(1000);
}

function after(plies: number, options = {}): Duel {
  const duel = new Duel({ both: { hasty: true, maxPlies: 8, ...options } });
  for (const seat of duel.seats) seat.does.move = false;
  duel.runUntil(() => duel.red.state.mayMove);
  for (let ply = 0; ply < plies; ply++) {
    move(duel, duel.mover);
    duel.runFor(1000);
  }
  return duel;
}

function expectVerified(duel: Duel): void {
  duel.goOn();
  expectAgreement(duel);
  for (const { state, lines } of duel.seats) {
    expect(state.standing).toBe('verified');
    expect(parseRecord(lines.join('\n')).value.assisted).toBe(false);
  }
}

describe.each([
  { plies: 1, of: 'a move' },
  { plies: 2, of: 'a move and the reply' },
])("Red's request to take back $of", ({ plies }) => {
  function asked(): Duel {
    const duel = after(plies);
    heard(duel, 'red', TAKEBACK);
    return duel;
  }

  it('is granted, stays in both records, and is no assistance', () => {
    const duel = asked();
    expect(offersOf(duel)).toMatchObject(Array(2).fill({ by: 'red', proposal: 'takeback', plies }));
    heard(duel, 'blue', TAKEBACK);
    expect([pliesOf(duel), offersOf(duel), duel.mover]).toEqual([[0, 0], [undefined, undefined], 'red']);
    for (const { lines } of duel.seats) {
      const steps = lines.filter((line) => line.startsWith('step'));
      expect(steps.slice(plies)).toEqual([`step undo ${plies};`]);
    }
    expectVerified(duel);
  });

  it('is declined, and cannot be repeated before the next move', () => {
    const duel = asked();
    heard(duel, 'blue', { type: 'decline' });
    expect(offersOf(duel)).toEqual([undefined, undefined]);
    expect(duel.red.told('chat')).toEqual([expect.stringMatching(/No takeback/)]);
    expect(() => duel.command('red', TAKEBACK)).toThrow('declined');
  });

  it('lapses with a move that crosses it', () => {
    const duel = after(plies);
    duel.command('red', TAKEBACK);
    move(duel, duel.mover);
    duel.runFor(1000);
    expect([pliesOf(duel), offersOf(duel)]).toEqual([
      [plies + 1, plies + 1],
      [undefined, undefined],
    ]);
    expectVerified(duel);
  });

  it('is accepted just as Red concedes', () => {
    const duel = asked();
    duel.command('blue', TAKEBACK);
    duel.command('red', { type: 'concede' });
    expect(expectAgreement(duel)).toMatchObject({ winner: 'blue', reason: 'concede' });
  });

  it.each(['red', 'blue'])('is granted though %s dies after any of its effects', (color) => {
    for (let effects = 0; effects < 4; effects++) {
      const duel = asked();
      duel[color].effectsLeft = effects;
      heard(duel, 'blue', TAKEBACK);
      duel.resume(color).does.move = false;
      duel.runFor(20_000);
      if (duel.blue.state.offer) heard(duel, 'blue', TAKEBACK);
      expect(pliesOf(duel)).toEqual([0, 0]);
      expectVerified(duel);
    }
  });
});

it('a move wins over an acceptance that crosses it', () => {
  const duel = after(2);
  heard(duel, 'red', TAKEBACK);
  duel.command('blue', TAKEBACK);
  move(duel, 'red');
  duel.runFor(1000);
  expect(pliesOf(duel)).toEqual([3, 3]);
  expectVerified(duel);
});

it('two requests that cross are not an agreement, since they ask for different things', () => {
  const duel = after(2);
  duel.command('red', TAKEBACK);
  heard(duel, 'blue', TAKEBACK);
  expect(pliesOf(duel)).toEqual([2, 2]);
  duel.command('blue', TAKEBACK);
  heard(duel, 'red', TAKEBACK);
  expect(pliesOf(duel)).toEqual([1, 1]);
  expectVerified(duel);
});

it('a draw is accepted just as its maker asks for a takeback instead', () => {
  const duel = after(1);
  heard(duel, 'red', { type: 'draw' });
  duel.command('red', TAKEBACK);
  duel.command('blue', { type: 'draw' });
  expect(expectAgreement(duel)).toMatchObject({ winner: null, detail: 'both agreed' });
});

it('asks a player whose record has lost the request, and undoes nothing until then', () => {
  const duel = after(1);
  const lines = [...duel.red.lines];
  heard(duel, 'red', TAKEBACK);
  Object.assign(duel.resume('red', lines).does, { move: false, recover: false });
  duel.runFor(20_000);
  heard(duel, 'blue', TAKEBACK);
  expect([pliesOf(duel), duel.red.state.question.text]).toEqual([
    [1, 0],
    expect.stringMatching(/a takeback/),
  ]);
  heard(duel, 'red', { type: 'agree' });
  expect(pliesOf(duel)).toEqual([0, 0]);
});

describe('with clocks', () => {
  const clock = { baseSeconds: 60, incrementSeconds: 10 };
  const secondsOf = (duel: Duel, color) =>
    duel.seats.map(({ match }) => Math.round(match.readClocks(duel.now)[color] / 1000));

  it('time spent stays spent, and a move that is made again earns no second increment', () => {
    const duel = after(1, { clock });
    duel.runFor(18_000);
    heard(duel, 'red', TAKEBACK);
    heard(duel, 'blue', TAKEBACK);
    expect(secondsOf(duel, 'blue')).toEqual([40, 40]);
    for (const color of ['red', 'blue']) {
      move(duel, color);
      duel.runFor(1000);
    }
    expect([secondsOf(duel, 'red'), secondsOf(duel, 'blue')]).toEqual([
      [68, 68],
      [49, 49],
    ]);
  });

  it('an acceptance that arrives after the time has run out changes nothing', () => {
    const duel = after(2, { clock });
    heard(duel, 'red', TAKEBACK);
    duel.runFor(duel.red.match.readClocks(duel.now).red - 1);
    duel.command('blue', TAKEBACK);
    expect(expectAgreement(duel)).toMatchObject({ winner: 'blue', reason: 'time', plies: 2 });
  });
});

it.each([
  ['a takeback that nobody asked for', { type: 'step', step: takebackOf(1) }, /without consent/],
  ['a request for a move that was never made', { type: 'takeback', at: 1, plies: 2 }, /only the last move/],
  ['a request for no move', { type: 'takeback', at: 0, plies: 0 }, /only the last move/],
])('%s is cheating', (_, message, detail) => {
  const tamper = new Tamper();
  const duel = after(1);
  tamper.inject('blue', message);
  duel.runFor(1000);
  expect(duel.red.state.ending).toEqual({
    winner: 'red',
    reason: 'cheat',
    detail: expect.stringMatching(detail),
  });
});

it('undoing two moves where one was asked for is cheating', () => {
  const tamper = new Tamper();
  const duel = after(3);
  heard(duel, opposite(duel.mover), TAKEBACK);
  tamper.inject('blue', { type: 'step', step: takebackOf(2) });
  duel.runFor(1000);
  expect(duel.red.state.ending.detail).toMatch(/without consent/);
});

it('is not offered to a program without the capability', () => {
  new Tamper().rewrite = (message) =>
    message.type === 'presence' ? [{ ...message, capabilities: ['conversation', 'clocks'] }] : undefined;
  expect(() => after(1).command('red', TAKEBACK)).toThrow('too old for takebacks');
});
