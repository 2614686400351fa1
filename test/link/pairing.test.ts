import { describe, expect, test } from 'vitest';
import { DEFAULT_MARKERS, makeFrame } from '../../src/link/codec/frame.js';
import { makeBody1994, parseBody1994 } from '../../src/link/codec/frame-1994.js';
import { PeerDetector } from '../../src/link/peer-detector.js';
import { Simulation } from '../support/simulation.js';
import { paired, Station } from './station.js';

const MINUTE = 60_000;
const frame1994 = (text, color) => makeFrame(makeBody1994(Buffer.from(text), color), color, DEFAULT_MARKERS);
const nobody = { deadline: Infinity, receive: () => [], tick: () => [] };

function inGame(color, game, exclusive = true) {
  const station = new Station(color);
  station.link.setGame(game, exclusive);
  return station;
}

function expectPaired(line, one, other) {
  one.messages.length = other.messages.length = 0;
  one.say('ping');
  other.say('pong');
  line.runFor(5 * MINUTE);
  expect([other.texts, one.texts]).toEqual([['ping'], ['pong']]);
}

describe('two new programs', () => {
  test.each([
    ['Red', 0, 10 * MINUTE],
    ['Blue', 1, 700],
    ['neither', 0, 0],
  ])('pair at once when %s starts first', (_, first, leadMs) => {
    const stations = [new Station('red'), new Station('blue')];
    const line = new Simulation([...stations], { baud: 2400, echo: true });
    line.endpoints[1 - first] = nobody;
    if (leadMs > 0) line.runFor(leadMs);
    line.endpoints[1 - first] = stations[1 - first];
    line.runFor(1000);
    expectPaired(line, ...stations);
    for (const { events } of stations) {
      expect(events.filter(({ type }) => !['send', 'message'].includes(type))).toEqual([
        { type: 'connected' },
      ]);
    }
  });

  test('pair over a very bad line', () => {
    for (let seed = 0; seed < 30; seed++) {
      const stations = [new Station('red'), new Station('blue')];
      const line = new Simulation(stations, { baud: 2400, damage: 0.05, loss: 0.2, echo: true }, seed);
      line.runFor(3 * MINUTE);
      for (const { link } of stations) link.setGame('game', true);
      expectPaired(line, ...stations);
    }
  });

  test('pair once through a slow queue that they were not told of, and let it drain', () => {
    const stations = [new Station('red'), new Station('blue')];
    const line = new Simulation(stations, { baud: 2400, queue: { lineMs: 2500, burst: 1 } });
    line.runUntil(() => stations.every((station) => station.count('connected') > 0));
    expectPaired(line, ...stations);
    expect(stations.map((station) => station.count('connected'))).toEqual([1, 1]);
    expect(line.log.length).toBeLessThan(40);
  });

  test.each(['()<>', '#1!2', '12#3'])('pair with the markers %s', (markers) => {
    const { red, blue, line } = paired({}, { markers });
    expectPaired(line, red, blue);
  });

  test('are each told once when they chose one colour', () => {
    const stations = [new Station('red'), new Station('red')];
    new Simulation(stations, { echo: true }).runFor(10 * MINUTE);
    expect(stations.map((each) => [each.count('same-color'), each.count('connected')])).toEqual([
      [1, 0],
      [1, 0],
    ]);
  });
});

describe('a program that calls alone', () => {
  test('sends only what an Amiga ignores, and takes no Amiga for modern', () => {
    const red = new Station('red');
    const line = new Simulation([red], { echo: true });
    line.runFor(1000);
    for (const text of ['PING', 'PONG', 'OK']) red.receive(frame1994(text, 'blue'), line.now);
    line.runFor(10 * MINUTE);
    const messages = line.log.map(({ text }) => Buffer.from(parseBody1994(text.slice(2, -2), 'red')));
    expect(new Set(messages.map((message) => message.toString('latin1', 0, 2)))).toEqual(new Set(['P1']));
    expect(red.events.filter(({ type }) => type !== 'send')).toEqual([]);
    expect(red.link.heardModern).toBe(false);
    expect(line.log.at(-1).at - line.log.at(-2).at).toBeCloseTo(30_000);
  });

  test('reports another version once', () => {
    const greeting = frame1994('P2 anything', 'blue');
    const events = new Station('red').receive(Buffer.concat([greeting, greeting]), 0);
    expect(events).toEqual([{ type: 'other-version', version: 2 }]);
  });

  test('is seen by a peer detector at its table', () => {
    const [{ bytes: fresh }] = new Station('red', { table: 'den' }).tick(0);
    const [{ bytes: resuming }] = inGame('blue', 'game').tick(0);
    const seen = (table, bytes) => {
      const detector = new PeerDetector(() => DEFAULT_MARKERS, table);
      detector.hear(bytes, 0);
      return detector.caller(0);
    };
    expect(seen('den', fresh)).toEqual({ color: 'red', resuming: false });
    expect(seen('', resuming)).toEqual({ color: 'blue', resuming: true });
    expect(seen('', fresh)).toBeUndefined();
    expect(seen('', frame1994('PING', 'red'))).toBeUndefined();
  });
});

describe('a restarted peer', () => {
  test.each([true, false])('is taken back if it knows the game (exclusive: %s)', (exclusive) => {
    const { red, line } = paired({ baud: 2400 });
    red.say('meant for the old session');
    const blue = inGame('blue', 'game', exclusive);
    line.endpoints[1] = blue;
    line.runFor(2000);
    expect([red.count('connected'), blue.count('connected'), blue.count('damaged')]).toEqual([2, 1, 0]);
    expect(blue.messages).toEqual([]);
    expectPaired(line, red, blue);
  });

  test.each([
    ['a new game', () => new Station('blue'), false],
    ['another game', () => inGame('blue', 'other'), true],
  ])('with %s is refused, and both are told', (_, restart, resuming) => {
    const { red, line } = paired();
    const blue = restart();
    line.endpoints[1] = blue;
    line.runFor(10 * MINUTE);
    const told = (station) => station.events.filter(({ type }) => type === 'other-game');
    expect(told(red)).toEqual([{ type: 'other-game', resuming }]);
    expect(told(blue)).toEqual([{ type: 'other-game', resuming: true }]);
    expect(blue.count('connected')).toBe(0);
    // In ten minutes, with each pause twice the last.
    expect(line.log.filter(({ from }) => from === 0)).toHaveLength(6);
  });

  test('is welcome with a new game while nothing binds us to the old one', () => {
    const { red, line } = paired();
    red.link.setGame('game', false);
    const blue = new Station('blue');
    line.endpoints[1] = blue;
    line.runFor(10_000);
    expectPaired(line, red, blue);
  });

  test('is told if it comes back in our colour before the game has begun', () => {
    const { red, line } = paired();
    red.link.setGame('game', false);
    line.endpoints[1] = new Station('red');
    line.runFor(20_000);
    expect(line.endpoints.map((station) => station.count('same-color'))).toEqual([1, 1]);
  });

  test("does not get our answers to its old self's last message", () => {
    const { red, blue, line } = paired({ down: true });
    const restarted = inGame('blue', 'game');
    const pass = (from, to, now) => from.tick(now).map(({ bytes }) => to.receive(bytes, now));
    blue.say('old');
    const [{ bytes: old }] = blue.tick(line.now);
    pass(restarted, red, line.now);
    pass(red, restarted, line.now);
    const [{ bytes: first }] = restarted.tick(line.now + 1000);
    expect(red.receive(Buffer.concat([old, first]), line.now + 1000)).toEqual([{ type: 'connected' }]);
  });
});

test('a replay of a whole session starts nothing and delivers nothing', () => {
  const [red, blue] = [inGame('red', 'game'), inGame('blue', 'game')];
  const line = new Simulation([red, blue]);
  line.runFor(1000);
  expectPaired(line, red, blue);
  const recording = Buffer.from(line.log.map(({ text }) => text).join(''));
  const restarted = inGame('red', 'game');
  restarted.tick(line.now);
  expect(red.receive(recording, line.now)).toEqual([]);
  // Only its own old greeting, which is now a stranger's, means anything to it.
  expect(restarted.receive(recording, line.now)).toEqual([{ type: 'same-color' }]);
  expectPaired(line, red, blue);
});

describe('in one channel', () => {
  const irc = { pacing: { via: 'irc', baud: 2400 } };
  const conditions = { echo: true, chatter: 0.2, queue: { lineMs: 2000, burst: 5 } };

  test('one who waits alone greets ever more rarely, yet pairs at once with a newcomer', () => {
    const [red, blue] = ['red', 'blue'].map((color) => new Station(color, irc));
    const line = new Simulation([red, nobody], { echo: true });
    line.runFor(70 * MINUTE);
    const between = (from, to) => line.log.filter(({ at }) => at >= from * MINUTE && at < to * MINUTE).length;
    expect([between(0, 1), between(1, 10), between(10, 70)]).toEqual([4, 4, 6]);
    line.endpoints[1] = blue;
    expect(line.runUntil(() => red.count('connected') > 0, 2000)).toBe(true);
  });

  test('one whose opponent has left probes as rarely, until it hears a word', () => {
    const { red, blue, line } = paired({ down: true }, irc);
    red.say('abc');
    line.runFor(30 * MINUTE);
    line.log.length = 0;
    line.runFor(60 * MINUTE);
    expect(line.log).toHaveLength(6);
    line.conditions = {};
    blue.say('hi');
    expect(line.runUntil(() => blue.messages.length > 0, 2000)).toBe(true);
  });

  test('two tables keep apart', () => {
    const stations = ['one', 'two'].flatMap((table) =>
      ['red', 'blue'].map((color) => new Station(color, { ...irc, table })),
    );
    const line = new Simulation(stations, conditions);
    line.runFor(MINUTE);
    expectPaired(line, stations[0], stations[1]);
    expectPaired(line, stations[2], stations[3]);
    const trouble = stations.flatMap(({ events }) => events.map(({ type }) => type));
    expect(new Set(trouble)).toEqual(new Set(['send', 'connected', 'message']));
  });

  test('four who name no table sort themselves into two pairs, and fall silent', () => {
    for (let seed = 0; seed < 20; seed++) {
      const stations = ['red', 'red', 'blue', 'blue'].map((color) => new Station(color, irc));
      const line = new Simulation(stations, { ...conditions, loss: 0.2 }, seed);
      line.runFor(10 * MINUTE);
      expect(stations.map(({ deadline }) => deadline)).toEqual(Array(4).fill(Infinity));
      for (const station of stations) station.say('hello');
      line.runFor(10 * MINUTE);
      expect(stations.map(({ texts }) => texts)).toEqual(Array(4).fill(['hello']));
    }
  });

  test('a newcomer cannot take the seat of a peer who still answers', () => {
    const [red, blue, newcomer] = ['red', 'blue', 'blue'].map((color) => new Station(color, irc));
    const line = new Simulation([red, blue, nobody], conditions);
    line.runFor(MINUTE);
    line.endpoints[2] = newcomer;
    line.runFor(10 * MINUTE);
    expect([red.count('connected'), newcomer.count('connected')]).toEqual([1, 0]);
    expectPaired(line, red, blue);
  });
});
