import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { shuffledSetup } from '../../src/games/stratego/setup.js';
import { packStep, unpackStep } from '../../src/games/stratego/step.js';
import { makeMessage, parseMessage } from '../../src/match/modern/message.js';
import { CLASSIC, Duel, pausedAt } from '../support/duel.js';
import { expectAgreement } from './agreement.js';
import { Tamper } from './tamper.js';

const { variant } = CLASSIC;
const [MARSHAL, SCOUT, BOMB] = [0, 8, 10];
const step = (act) => ({ type: 'step', step: packStep(act) });

/** Rewrites Blue's steps of one type. */
const steps = (type, rewrite) => (message) => {
  const act = message.type === 'step' ? unpackStep(variant, message.step) : undefined;
  return act?.type === type ? rewrite(act, message) : undefined;
};
/** Lets the first few pass. Until a piece has moved, every one with room to move could be a Bomb. */
function afterSome(rewrite) {
  let seen = 0;
  return () => (++seen > 5 ? rewrite() : undefined);
}
const messages = (type, rewrite) => (message) => (message.type === type ? rewrite(message) : undefined);

describe('a lying opponent is caught', () => {
  it.each([
    ['moving twice', steps('move', (_, message) => [message, message]), /out of turn|struck|no piece/],
    ['moving into a lake', steps('move', () => [step({ type: 'move', from: 62, to: 52 })]), /lake/],
    ['moving our piece', steps('move', () => [step({ type: 'move', from: 0, to: 40 })]), /./],
    ['sending a number that is no step', steps('move', () => [{ type: 'step', step: 2 ** 22 }]), /no step/],
    ['striking with a Bomb', steps('strike', (act) => [step({ ...act, kind: BOMB })]), /Bomb/],
    ['having Marshals everywhere', steps('defend', (act) => [step({ ...act, kind: MARSHAL })]), /./],
    [
      'moving instead of defending',
      steps('defend', () => [step({ type: 'move', from: 60, to: 50 })]),
      /struck/,
    ],
    [
      'giving up with moves left',
      steps(
        'move',
        afterSome(() => [step({ type: 'no-move' })]),
      ),
      /move/,
    ],
    ['accepting a draw that nobody offered', steps('move', () => [{ type: 'accept' }]), /not on offer/],
    ['offering a draw in the future', steps('move', () => [{ type: 'offer', at: 999 }]), /not yet made/],
    ['committing twice', messages('commit', (message) => [message, message]), /second set-up/],
    ['committing to nothing', messages('commit', () => []), /before the commitment/],
    [
      'starting outside its home',
      messages('squares', ({ squares }) => [{ type: 'squares', squares: squares.with(0, 50) }]),
      /home zone/,
    ],
    [
      'starting with a piece too many',
      messages('squares', ({ squares }) => [{ type: 'squares', squares: [50, ...squares] }]),
      /40 pieces/,
    ],
    [
      'revealing another set-up',
      messages('reveal', (message) => [{ ...message, kinds: message.kinds.toReversed() }]),
      /committed to/,
    ],
    [
      'revealing half a set-up',
      messages('reveal', (message) => [{ ...message, kinds: message.kinds.slice(20) }]),
      /committed to/,
    ],
  ])('%s', (_, rewrite, detail) => {
    new Tamper().rewrite = rewrite;
    const duel = new Duel({ both: { maxPlies: 100 } });
    duel.runFor(60_000);
    expect(duel.red.state).toMatchObject({
      phase: 'over',
      standing: 'disputed',
      ending: { winner: 'red', reason: 'cheat' },
    });
    expect(duel.red.state.ending.detail).toMatch(detail);
    expect(duel.resume('red').state.ending.reason).toBe('cheat');
  });

  it('by the reveal, where its lie could have been true', () => {
    const tamper = new Tamper();
    const duel = new Duel();
    tamper.rewrite = steps('defend', (act) => {
      const { pieces, striking } = duel.red.state.view;
      if (act.kind === SCOUT || pieces[striking.to].revealed) return undefined;
      duel.blue.does.move = false;
      return [step({ ...act, kind: SCOUT })];
    });
    duel.runFor(10_000);
    expect(duel.red.state.ending).toBeUndefined();
    duel.command('red', { type: 'concede' });
    duel.runFor(10_000);
    expect(duel.red.state.ending).toMatchObject({ winner: 'red', reason: 'cheat' });
    expect(duel.red.state.ending.detail).toMatch(/^in move \d+, the piece on \w+ is the \w+, not the/);
  });

  it('playing our moves for us, unless we have just resumed', () => {
    const tamper = new Tamper();
    const duel = pausedAt(0);
    if (duel.mover === 'blue') duel.command('blue', { type: 'move', move: duel.blue.state.view.moves[0] });
    duel.resume('red').does.move = false;
    duel.runFor(30_000);
    tamper.inject('blue', step({ type: 'move', ...duel.red.state.view.moves[0] }));
    duel.runFor(2000);
    expect(duel.red.state.ending).toEqual({
      winner: 'red',
      reason: 'cheat',
      detail: 'Blue moved out of turn',
    });
  });
});

describe('an accusation', () => {
  it('ends a game without winning it, and cannot undo a result', () => {
    const tamper = new Tamper();
    const accuse = (duel: Duel) => {
      tamper.inject('blue', { type: 'accuse', text: 'no\x1b[2J fair' });
      duel.runFor(2000);
      return duel.red.state.ending;
    };
    expect(accuse(pausedAt(4))).toEqual({
      winner: null,
      reason: 'cheat',
      detail: expect.stringMatching(/no\[2J fair$/),
    });
    const finished = pausedAt(4);
    finished.command('blue', { type: 'concede' });
    expect(accuse(finished)).toEqual({ winner: 'red', reason: 'concede' });
  });
});

describe('hidden ranks', () => {
  it('leave no trace in what is sent, but for the commitment', () => {
    const tamper = new Tamper();
    const saidWith = (seed: number) => {
      const duel = new Duel();
      for (const seat of duel.seats) seat.does = { ready: seat === duel.blue, move: false, reveal: false };
      // Only the piece on a4 is the same in each set-up.
      const { pieces } = shuffledSetup(variant, 'red', seededRandom(seed));
      const [marshal, front] = [pieces[0], pieces.find(({ square }) => square === 30)];
      [marshal.square, front.square] = [front.square, marshal.square];
      duel.command('red', { type: 'ready', setup: { pieces } });
      duel.runFor(2000);
      for (const command of [
        { type: 'move', move: { from: 30, to: 40 } },
        { type: 'sanity-check' },
        { type: 'concede' },
      ]) {
        duel.command('red', command);
        duel.runFor(2000);
      }
      return tamper.said.red.splice(0).filter(({ type }) => type !== 'commit');
    };
    const said = saidWith(1);
    expect(said.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['squares', 'step', 'check', 'holdings']),
    );
    expect(saidWith(2)).toEqual(said);
  });
});

describe('any message at all', () => {
  const payload = fc
    .tuple(fc.oneof(fc.nat(20), fc.nat(255)), fc.uint8Array({ maxLength: 70, size: 'max' }))
    .map(([first, rest]) => Uint8Array.of(first, ...rest));

  it('is read the same after it is written again', () => {
    const same = (bytes: Uint8Array) => {
      const message = parseMessage(bytes);
      if (message) expect(parseMessage(makeMessage(message))).toEqual(message);
    };
    fc.assert(fc.property(payload, same), { seed: 1, numRuns: 1000 });
  });

  it('throws nothing, wins nothing, and leaves a record that opens', () => {
    const tamper = new Tamper();
    const survives = (victim: 'red' | 'blue', packets: number, payloads: Uint8Array[]) => {
      const liar = victim === 'red' ? 'blue' : 'red';
      const duel = new Duel({ both: { maxPlies: 12, hasty: true } });
      tamper.said[liar].length = 0;
      duel.runUntil(() => tamper.said[liar].length > 0 && duel.log.length >= packets, 10_000);
      for (const bytes of payloads) tamper.inject(liar, bytes);
      duel.runFor(20_000);
      const { ending } = duel[victim].state;
      expect(ending?.winner).not.toBe(liar);
      expect(duel.resume(victim).state.ending).toEqual(ending);
    };
    const property = fc.property(
      fc.constantFrom('red', 'blue'),
      fc.nat(40),
      fc.array(payload, { maxLength: 8 }),
      survives,
    );
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it('of a type from a later version is ignored', () => {
    new Tamper().rewrite = (message) => [Uint8Array.of(50, 1, 2, 3), message];
    expectAgreement(new Duel({ both: { maxPlies: 12, hasty: true } }));
  });

  it('in a flood makes neither the record nor the answers pile up', () => {
    const tamper = new Tamper();
    const duel = pausedAt(4);
    const lines = duel.red.lines.length;
    for (let count = 0; count < 500; count++) {
      for (const message of [{ type: 'ping', serial: 1 }, { type: 'want' }, { type: 'offer', at: 0 }])
        tamper.inject('blue', message);
      tamper.inject('blue', { type: 'chat-part', bytes: Buffer.from('spam ') });
    }
    tamper.inject('blue', { type: 'chat', bytes: Buffer.from('end') });
    duel.runFor(60_000);
    expect(duel.red.lines).toHaveLength(lines + 1);
    expect(duel.red.told('chat').map(({ length }) => length)).toEqual([400]);
    expect(tamper.said.red.filter(({ type }) => type === 'variant')).toEqual([]);
  });
});
