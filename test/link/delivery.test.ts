import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_MESSAGE_BYTES, ReceiveBuffer } from '../../src/link/streams.js';
import { paired, rally } from './station.js';

const drained =
  (...stations) =>
  () =>
    stations.every(({ link }) => link.backlog === 0);

test('every message arrives once and in order, in safe lines, whatever the line does', () => {
  const chance = (max) => fc.integer({ min: 0, max }).map((percent) => percent / 100);
  const conditions = fc.record({
    baud: fc.constantFrom(300, 2400, 19200, undefined),
    latencyMs: fc.constantFrom(1, 30, 700),
    damage: chance(5),
    loss: chance(20),
    duplicates: chance(20),
    chatter: chance(20),
    echo: fc.boolean(),
    eighthBit: fc.boolean(),
    outages: fc.constantFrom([], [{ from: 22_000, to: 82_000 }]),
  });
  const messages = fc.array(fc.uint8Array({ minLength: 1, maxLength: 150, size: 'max' }), { maxLength: 8 });
  const via = fc.constantFrom('direct', 'write', 'talk', 'irc');
  fc.assert(
    fc.property(conditions, via, messages, messages, fc.nat(), (bad, via, fromRed, fromBlue, seed) => {
      const { red, blue, line } = paired(bad, { pacing: { via, baud: 2400 } }, seed);
      for (const message of fromRed) red.link.send(message);
      for (const message of fromBlue) blue.link.send(message);
      expect(line.runUntil(drained(red, blue))).toBe(true);
      expect([blue.messages, red.messages]).toEqual([fromRed, fromBlue]);
      const safe = [/^#\$[?B-[\]^]{10,56}&\r$/, /^#%[_b-{}~]{10,56}'\r$/];
      expect(line.log.filter(({ from, text }) => !safe[from].test(text))).toEqual([]);
    }),
    { seed: 1994, numRuns: 80 },
  );
});

describe('on a clean line', () => {
  test('a move is one line of 19 characters, which also acknowledges the last', () => {
    const pair = paired({ baud: 2400 });
    rally(pair, 300);
    expect(pair.line.log.map(({ text }) => text.length)).toEqual(Array(300).fill(19));
  });

  test('nothing is sent while a player thinks', () => {
    const { red, line } = paired({ baud: 2400 });
    red.say('e45');
    line.runFor(3_600_000);
    expect(line.log.map(({ from }) => from)).toEqual([0, 1]);
  });

  test('the largest message passes with no resend', () => {
    const { red, blue, line } = paired({ baud: 2400 });
    red.say('x'.repeat(MAX_MESSAGE_BYTES));
    line.runUntil(drained(red));
    expect(blue.texts).toEqual(['x'.repeat(MAX_MESSAGE_BYTES)]);
    expect(red.link.health.resent).toBe(0);
  });

  test('the nominal speed does not hold back a line that proves faster', () => {
    expect(rally(paired({}, { pacing: { via: 'direct', baud: 300 } }), 200)).toBeLessThan(10);
  });

  test('the round trip is reported', () => {
    const pair = paired({ latencyMs: 21 });
    rally(pair, 20);
    expect(pair.red.link.health).toMatchObject({ contact: 'linked', roundTripMs: 42 });
  });
});

test.each([0, MAX_MESSAGE_BYTES + 1])('a message of %i bytes is refused', (length) => {
  expect(() => paired().red.link.send(new Uint8Array(length))).toThrow(RangeError);
});

test('a message over the limit is dropped on arrival, and the next one passes', () => {
  const incoming = new ReceiveBuffer();
  const accept = (payload) => incoming.accept({ offset: incoming.received, ack: 0, last: true, payload });
  expect(accept(new Uint8Array(MAX_MESSAGE_BYTES + 1))).toEqual([]);
  expect(accept(Uint8Array.of(7))).toEqual([Uint8Array.of(7)]);
});

test('no more than ten packets go unanswered', () => {
  const { red, line } = paired({ down: true });
  for (let count = 0; count < 30; count++) red.say('abc');
  line.runFor(60_000);
  expect(new Set(line.log.map(({ text }) => text)).size).toBe(10);
});

describe('on a noisy line', () => {
  test('a damaged line counts once, and is resent unasked', () => {
    const { red, blue, line } = paired({ down: true });
    red.say('abc');
    line.runFor(1);
    const damaged = line.log[0].text.replace(/...&/, '&');
    expect(blue.receive(Buffer.from(damaged), line.now)).toEqual([{ type: 'damaged' }]);
    line.conditions = {};
    line.runUntil(drained(red));
    expect([blue.texts, red.count('resent')]).toEqual([['abc'], 1]);
  });

  test('a sender is told of damage that it cannot hear, but not without end', () => {
    const { red, blue, line } = paired({ baud: 2400 });
    for (let count = 0; count < 50; count++) {
      blue.receive(Buffer.from('#$BCDEFGHIJKLMNOP&\r'), line.now);
      line.runFor(1000);
    }
    expect(line.log.map(({ from }) => from)).toEqual([1, 1, 1, 1]);
    red.say('abc');
    line.runFor(200);
    expect([red.count('resent') > 0, red.count('damaged')]).toEqual([true, 0]);
  });

  test('packets get shorter, and grow again when the noise stops', () => {
    const pair = paired({ baud: 2400, damage: 0.05 });
    const longestLine = () => {
      rally(pair, 600);
      pair.red.onMessage = pair.blue.onMessage = () => {};
      pair.line.log.length = 0;
      pair.red.say('x'.repeat(200));
      pair.line.runUntil(drained(pair.red));
      return Math.max(...pair.line.log.map(({ text }) => text.length));
    };
    expect(longestLine()).toBeLessThan(40);
    pair.line.conditions = { baud: 2400 };
    expect(longestLine()).toBe(59);
  });

  test('a long packet that keeps failing is resent in halves', () => {
    const { red, line } = paired({ down: true });
    red.say('x'.repeat(27));
    line.runUntil(() => line.log.length === 5);
    expect(line.log.map(({ text }) => text.length)).toEqual([59, 59, 34, 24, 24]);
  });
});

describe('when the peer falls silent', () => {
  test.each([300, 2400, 19200])('the player is told, and play resumes within 10 s at %i baud', (baud) => {
    const { red, blue, line } = paired({ baud, down: true }, { pacing: { via: 'direct', baud } });
    red.say('one');
    red.say('two');
    line.runFor(60_000);
    expect([red.count('quiet'), red.link.health.contact]).toEqual([1, 'quiet']);
    line.conditions = { baud };
    expect(line.runUntil(() => blue.messages.length === 2, 10_000)).toBe(true);
    expect([red.count('back'), red.link.health.contact]).toEqual([1, 'linked']);
  });

  test('probes become rare, until there is a reason to try at once', () => {
    const { red, blue, line } = paired({ down: true });
    red.say('abc');
    line.runFor(600_000);
    line.log.length = 0;
    line.runUntil(() => line.log.length === 2);
    expect(line.log[1].at - line.log[0].at).toBeCloseTo(30_000);
    line.conditions = {};
    red.link.retry();
    expect(line.runUntil(() => blue.messages.length === 1, 200)).toBe(true);
  });

  test('its first word ends the wait', () => {
    const { red, blue, line } = paired({ down: true });
    red.say('abc');
    line.runFor(600_000);
    line.conditions = {};
    blue.say('hi');
    expect(line.runUntil(() => blue.messages.length === 1, 500)).toBe(true);
  });
});

describe('when the line changes', () => {
  const noisy = { baud: 2400, damage: 0.03 };

  test.each([
    ['a slow echo', { baud: 2400, echo: true, latencyMs: 700 }, { baud: 2400 }, 20],
    ['a speed above the nominal one', {}, noisy, 300],
    ['a long delay', { baud: 2400, latencyMs: 3000 }, { baud: 2400, loss: 0.1 }, 200],
    ['noise', noisy, { baud: 2400 }, 400],
    ['congestion', { ...noisy, queue: { lineMs: 2000, burst: 5 } }, noisy, 900],
  ])('the link forgets %s, and regains its pace', (_, before, after, withinMoves) => {
    const pair = paired(before);
    rally(pair, 1500);
    pair.line.conditions = after;
    rally(pair, withinMoves);
    expect(rally(pair, 500)).toBeLessThan(1.3 * rally(paired(after), 500));
  });

  test.each([
    ['holds', (now) => ({ heldUntil: now + 10_000 })],
    ['loses', (now) => ({ outages: [{ from: now, to: now + 10_000 }] })],
  ])('play resumes within 5 s of a stop of 10 s that %s what is sent', (_, stop) => {
    const { red, blue, line } = paired({ baud: 2400 });
    red.onMessage = () => red.say('red');
    blue.onMessage = () => blue.say('blu');
    red.say('red');
    line.runFor(2000);
    line.conditions = { baud: 2400, ...stop(line.now) };
    line.runFor(10_000);
    const before = red.messages.length;
    expect(line.runUntil(() => red.messages.length > before + 1, 5000)).toBe(true);
  });
});

describe('through a chat server', () => {
  const queue = { lineMs: 2000, burst: 5 };

  test('IRC pacing keeps to the flood limit, with a gap between lines and no resend', () => {
    const pair = paired({ baud: 2400, queue }, { pacing: { via: 'irc', baud: 2400 } });
    pair.red.say('x'.repeat(1000));
    pair.line.runUntil(drained(pair.red));
    rally(pair, 100);
    const times = pair.line.log.filter(({ from }) => from === 0).map(({ at }) => at);
    for (const [index, at] of times.entries()) {
      expect(at - (times[index - 1] ?? -Infinity)).toBeGreaterThan(399);
      for (const [earlier, then] of times.slice(0, index).entries()) {
        expect(index - earlier + 1).toBeLessThanOrEqual(queue.burst + (at - then) / queue.lineMs);
      }
    }
    expect(pair.red.count('resent') + pair.blue.count('resent')).toBe(0);
  });

  test.each([
    [0, 1.5],
    [0.01, 5],
  ])('cable pacing adapts to the queue, with %f of bytes damaged', (damage, linesEach) => {
    const pair = paired({ baud: 2400, queue, damage });
    rally(pair, 400);
    expect(pair.line.log.length / 400).toBeLessThan(linesEach);
  });

  test('an echo that is slow to return holds the next line back', () => {
    const { red, line } = paired({ baud: 300, echo: true }, { pacing: { via: 'direct', baud: 2400 } });
    red.say('x'.repeat(270));
    line.runUntil(drained(red));
    const [secondLast, last] = line.log.filter(({ from }) => from === 0).slice(-2);
    expect(last.at - secondLast.at).toBeGreaterThanOrEqual((secondLast.text.length * 10_000) / 300);
    expect(red.count('resent')).toBe(0);
  });

  test('the pacing can be changed in mid-game', () => {
    const pair = paired();
    for (const { link } of [pair.red, pair.blue]) link.pace({ via: 'irc', baud: 2400 });
    expect(rally(pair, 100)).toBeGreaterThan(1000);
  });
});
