import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COLORS } from '../../../src/base/color.js';
import { seededRandom } from '../../../src/base/random.js';
import { PRESETS } from '../../../src/games/stratego/rules.js';
import { makeChats, parseChat } from '../../../src/match/amiga/chat.js';
import { makeMessage, parseMessage } from '../../../src/match/amiga/message.js';
import { Duel, rulesetOf } from '../../support/duel.js';
import { StandIn, Visit } from './stand-in.js';

const MOVE = /^[MA]/;

/** A game that has reached that ply. */
function underWay(color, plies = 4, options = {}): Visit {
  const visit = new Visit(color, options);
  visit.amiga.done();
  expect(visit.runUntil(() => visit.seat.state.view?.plies >= plies)).toBe(true);
  return visit;
}

function expectFairEnd(visit: Visit): void {
  const { seat, amiga } = visit;
  expect(visit.finish()).toBe(true);
  amiga.reveal();
  visit.runFor(60_000);
  expect(seat.state.ending.reason).not.toBe('cheat');
  expect(seat.state.view.plies).toBe(amiga.referee.plies);
  expect(amiga.fatal).toEqual([]);
}

describe('messages', () => {
  it.each([
    ['M9695', 'red', { type: 'act', act: { type: 'move', from: 39, to: 49 } }],
    ['A0605S', 'blue', { type: 'act', act: { type: 'strike', from: 69, to: 59, kind: 9 } }],
    ['V*', 'red', { type: 'act', act: { type: 'defend', kind: 10 } }],
    ['Y 2', 'red', { type: 'rule', name: 'defender-occupies', on: false }],
    ['R 117', 'blue', { type: 'resend', number: 117 }],
    ['S2\x05\x02\x03', 'blue', { type: 'checked', digit: 3, countOk: false, boardOk: true }],
    ['M969', 'red', { type: 'other', text: 'M969' }],
  ])('%j from %s', (text, sender, message) => {
    expect(parseMessage(text, sender)).toEqual(message);
    expect(makeMessage(message, sender)).toBe(text);
  });

  it('cuts any chat into Latin-1 messages that fit its window', () => {
    const check = (text: string) =>
      makeChats(text).every(
        (part) => /^([ -~\xa0-\xff]{1,15}(\r|$))*$/.test(part) && parseChat(part).length <= 79,
      );
    fc.assert(fc.property(fc.string({ unit: 'grapheme', size: 'large' }), check), { seed: 1 });
    expect(makeChats('Good luck, and mind the lakes!')).toEqual(['Good luck, and \rmind the lakes!']);
    expect(makeChats('x'.repeat(100)).map(parseChat)).toEqual(['x'.repeat(79), 'x'.repeat(21)]);
  });
});

describe('finding the Amiga', () => {
  it.each(['auto', 'amiga'])(
    'with --peer %s sends only harmless packets until it is at its board',
    (peer) => {
      const visit = new Visit('red', { peer });
      visit.amiga.inTerminal = true;
      const sent = [];
      visit.fate = (text) => void sent.push(text);
      visit.runFor(120_000);
      expect(sent.length).toBeGreaterThan(5);
      expect(sent.filter((text) => !text.startsWith('P'))).toEqual([]);
      for (const { text } of visit.log) expect(text).toMatch(/^#(?!.*(AT|at|[`|])).{1,58}\r$/);
      visit.amiga.inTerminal = false;
      visit.amiga.done();
      expectFairEnd(visit);
      expect(visit.seat.state).toMatchObject({ standing: 'unproved', revealed: { red: true, blue: true } });
    },
  );

  it('leaves it its colour, plays without clocks, and counts chat as delivered once it is', () => {
    const visit = new Visit('blue', {
      color: 'red',
      anyColor: true,
      clock: { baseSeconds: 1, incrementSeconds: 0 },
    });
    visit.command({ type: 'chat', text: 'Hello' });
    visit.runFor(10_000);
    expect(visit.seat.state.undelivered).toBe(1);
    visit.amiga.done();
    expectFairEnd(visit);
    expect(visit.seat.state).toMatchObject({ color: 'blue', clock: undefined, undelivered: 0 });
    expect(visit.seat.told('warning')).toEqual([expect.stringContaining('has no clocks')]);
  });

  it.each([0, 7, 12, 18])('fetches the rules and the OK that came before us and %i pings', (pings) => {
    const visit = new Visit('blue');
    const { amiga } = visit;
    amiga.toggle('scout-strike');
    amiga.send('Zanyone there?');
    amiga.done();
    for (let count = 0; count < pings; count++) amiga.send('PING');
    amiga.tick(0);
    expectFairEnd(visit);
    expect(visit.seat.state.ruleset.terms.switches['scout-strike']).toBe(true);
    expect(visit.seat.told('chat')).toEqual(['anyone there?']);
  });

  it('asks Blue again when the Amiga changes a rule after our OK', () => {
    const visit = new Visit('blue');
    const { amiga, seat } = visit;
    visit.runFor(30_000);
    const { setup } = seat.state;
    seat.does.ready = false;
    amiga.toggle('scout-strike');
    amiga.done();
    visit.runFor(120_000);
    expect(seat.state.phase).toBe('setup');
    visit.emit(0, seat.command({ type: 'ready', setup }, visit.now));
    expectFairEnd(visit);
  });

  it('never happens between two modern copies, however bad the line', () => {
    const duel = new Duel({ conditions: { baud: 2400, loss: 0.7, echo: true } });
    duel.runUntil(() => duel.seats.every(({ state }) => state.view));
    expect(duel.seats.map(({ state }) => state.lacks)).toEqual([{}, {}]);
  });

  it('says so when the Amiga has our colour', () => {
    const visit = new Visit('red');
    visit.endpoints[1] = new StandIn('red');
    visit.amiga.done();
    visit.runFor(5000);
    expect(visit.seat.told('warning')).toEqual([expect.stringContaining('chose Red too')]);
  });

  it('falls back from rules that it lacks, and says so', () => {
    const visit = underWay('red', 1, { ruleset: rulesetOf('barrage', PRESETS.tournament) });
    expect(visit.seat.told('warning')).toEqual([expect.stringContaining('only the classic game')]);
    expect(visit.amiga.rules).toEqual({ ...PRESETS[1994], 'scout-strike': true, 'defender-occupies': false });
    expect(() => visit.command({ type: 'draw' })).toThrow('no draws');
    expect(() => visit.command({ type: 'takeback' })).toThrow('takes no move back');
    expectFairEnd(visit);
  });

  it('waits for an Amiga that is still in its last game, and plays the next one', () => {
    const visit = underWay('red');
    visit.finish();
    visit.restart();
    visit.runFor(30_000);
    visit.amiga.restart();
    visit.runFor(60_000);
    visit.amiga.done();
    expectFairEnd(visit);
  });
});

describe('a bad line', () => {
  const faults = [
    ['we', /^M/],
    ['we', /^A/],
    ['we', /^V/],
    ['we', /^S1.$/s],
    ['it', MOVE],
    ['it', /^V/],
    ['it', /^S2/],
  ].flatMap(([from, pattern]) => ['damaged', 'lost'].map((fate) => [from, pattern, fate]));

  it.each(faults)('costs nothing: from %s, %s, %s', (from, pattern, fate) => {
    const visit = underWay('red');
    visit.once(from, pattern, fate);
    expectFairEnd(visit);
    expect(visit.seat.told('warning')).toEqual([]);
  });

  it.each(COLORS.flatMap((color) => ['damaged', 'lost'].map((fate) => [color, fate])))(
    'starts a game as %s though each OK is %s',
    (color, fate) => {
      const visit = new Visit(color);
      for (const from of ['we', 'it']) visit.once(from, /^OK/, fate);
      visit.runFor(10_000);
      visit.amiga.done();
      expectFairEnd(visit);
    },
  );

  it('sends a move again only when asked, and in silence never', () => {
    const visit = underWay('red');
    const moves = [];
    visit.fate = (text, from) => (from === 'we' && MOVE.test(text) ? void moves.push(text) : 'lost');
    visit.amiga.choose = () => undefined;
    visit.runFor(600_000);
    expect(moves.length).toBeLessThanOrEqual(1);
    expect(visit.seat.told('warning')).toEqual([expect.stringContaining('does not answer')]);
    expect(visit.seat.state.link.contact).toBe('quiet');
  });

  it('follows its count after a sanity check has cut it to one digit', () => {
    const visit = underWay('blue', 30);
    visit.once('we', /^Z/, 'lost');
    visit.command({ type: 'chat', text: 'hello' });
    visit.runUntil(() => visit.amiga.heard.includes('Zhello'));
    expect(visit.amiga.errors).toContain('Sync Error');
    visit.once('we', MOVE, 'damaged');
    expectFairEnd(visit);
  });

  it('outlasts a minute of outage, and a player who is slow to click', () => {
    const visit = underWay('red', 10);
    visit.amiga.clickMs = 20_000;
    visit.conditions = { outages: [{ from: visit.now + 5000, to: visit.now + 65_000 }] };
    expect(visit.finish()).toBe(true);
    expect(visit.seat.state.view.plies).toBe(visit.amiga.referee.plies);
  });

  it.each([1, 2, 3, 4])('finishes game %i with 5% of packets damaged', (seed) => {
    const visit = new Visit(COLORS[seed % 2], { seed });
    const random = seededRandom(seed);
    visit.fate = () => (random() < 0.05 ? 'damaged' : undefined);
    visit.amiga.done();
    expectFairEnd(visit);
  });
});

describe('resuming our record', () => {
  it('works after a kill at any effect', () => {
    for (let effects = 1; effects < 24; effects++) {
      const visit = underWay('red', 6);
      visit.seat.effectsLeft = effects;
      visit.runUntil(() => visit.seat.dead);
      visit.runFor(2000);
      const seat = visit.restart({ lines: visit.seat.lines });
      expect(visit.runUntil(() => seat.state.view.plies >= 24 || seat.state.ending, 600_000)).toBe(true);
      expect(seat.state.ending?.reason).not.toBe('cheat');
      expect(visit.amiga.fatal.filter((error) => !error.includes('Sanity'))).toEqual([]);
    }
  });
});

describe('checking the Amiga', () => {
  it('catches an impossible move, and tells its player', () => {
    const visit = underWay('red');
    visit.amiga.choose = () => void visit.amiga.send('M0900');
    visit.runUntil(() => visit.seat.state.settled);
    expect(visit.seat.state.ending).toMatchObject({ winner: 'red', reason: 'cheat' });
    expect(visit.amiga.heard.some((text) => text.startsWith('ZGame over.'))).toBe(true);
  });

  it('catches a revealed board that does not fit the game', () => {
    const visit = underWay('red');
    visit.finish();
    visit.amiga.send(makeMessage({ type: 'reveal', pieces: visit.amiga.setup.pieces }, 'blue'));
    visit.runFor(5000);
    expect(visit.seat.state.ending).toMatchObject({ winner: 'red', reason: 'cheat' });
  });

  it('names the squares on which its sanity check differs', () => {
    const visit = underWay('red', 2);
    const { red, blue } = visit.amiga.referee.squares();
    visit.amiga.check({ red: red.filter((square) => square !== 0), blue });
    visit.runFor(5000);
    expect(visit.seat.told('warning')).toEqual([expect.stringMatching(/differ on a1\b/)]);
    expect(visit.seat.state.mayMove).toBe(false);
  });

  it('concedes only on our turn, and for a player with no move', () => {
    const visit = new Visit('red');
    const pieces = [
      { square: 0, kind: 11 },
      { square: 1, kind: 10 },
    ];
    visit.seat.does.ready = false;
    visit.amiga.setup = {
      pieces: [
        { square: 99, kind: 11 },
        { square: 90, kind: 0 },
      ],
      saved: { enemy: [0, 1], turn: 'blue' },
    };
    visit.amiga.thinkMs = 20_000;
    visit.amiga.done();
    visit.command({ type: 'ready', setup: { pieces, saved: { enemy: [90, 99], turn: 'blue' } } });
    visit.runUntil(() => visit.seat.state.view);
    expect(() => visit.command({ type: 'concede' })).toThrow('only on your turn');
    expect(visit.finish()).toBe(true);
    expect(visit.seat.state.ending).toEqual({ winner: 'blue', reason: 'no-moves' });
    expect(visit.amiga.heard).toContain('CON');
  });

  it('survives any packets at all', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary-ascii' }),
      fc.stringMatching(/^([MA]\d{4}\d?|V.|R \d\d?|Y \d|S[12][\x02-\x0b][\x02\x03]{0,2}|OK|CON|PING)$/),
    );
    const survives = (texts: string[]) => {
      const visit = underWay('blue', 1);
      visit.amiga.choose = () => undefined;
      for (const packet of texts) {
        visit.amiga.send(packet.replaceAll('\0', ''));
        visit.runFor(100);
      }
      visit.runFor(30_000);
      expect(visit.log.length).toBeLessThan(1000);
    };
    fc.assert(fc.property(fc.array(text, { maxLength: 20 }), survives), { seed: 1, numRuns: 40 });
  });
});
