import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeBase29, parseBase29 } from '../../src/link/codec/base29.js';
import { DEFAULT_MARKERS, makeFrame } from '../../src/link/codec/frame.js';
import { makeBody1994, parseBody1994 } from '../../src/link/codec/frame-1994.js';
import { makeGreeting, parseGreeting } from '../../src/link/codec/greeting.js';
import { makeHello, makePacket, parseHello, parsePacket } from '../../src/link/codec/packet.js';

fc.configureGlobal({ seed: 1994 });
const color = fc.constantFrom('red', 'blue');

describe('symbols', () => {
  test('carry any bytes', () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), color, (bytes, from) => {
        expect(parseBase29(makeBase29(bytes, from), from)).toEqual(Buffer.from(bytes));
      }),
    );
  });

  test.each([
    ['a length that no bytes have', 'BBB'],
    ['a group that is too large', '^^^^^'],
    ['an unsafe character', 'BA'],
    ["the other side's characters", 'bb'],
  ])('refuse %s', (_, body) => {
    expect(parseBase29(body, 'red')).toBeUndefined();
  });
});

describe('a 1994 frame', () => {
  test.each([
    ['OK', 'red', '#$SQ\\S]QW?&\r'],
    ['OK', 'blue', "#%sq|s}qw_'\r"],
    ['PING', 'red', '#$CBND?QIMG[??????&\r'],
    ['M9695', 'blue', "#%_rssymhufcyo____'\r"],
  ])('holds %s from %s as the Amiga writes it', (message, from, line) => {
    const body = makeBody1994(Buffer.from(message), from);
    expect(String(makeFrame(body, from, DEFAULT_MARKERS))).toBe(line);
  });

  test('carries any message without a zero byte', () => {
    fc.assert(
      fc.property(fc.uint8Array({ min: 1, maxLength: 110 }), color, (message, from) => {
        expect([...parseBody1994(makeBody1994(message, from), from)]).toEqual([...message]);
      }),
    );
  });

  test.each(['SQ\\S]QX?', 'SQ\\S]QW', ''])('is refused when damaged to %j', (body) => {
    expect(parseBody1994(body, 'red')).toBeUndefined();
  });
});

describe('a greeting', () => {
  test('is safe and names its table and game, whatever the entropy', () => {
    const intents = fc.constantFrom('new', 'resume', 'busy');
    const entropy = fc.uint8Array({ minLength: 4, maxLength: 4 });
    fc.assert(
      fc.property(color, fc.string(), fc.string(), intents, entropy, (from, table, game, intent, bytes) => {
        const { nonce, body } = makeGreeting({ color: from, table, game }, intent, () => bytes);
        expect(body).not.toMatch(/[@A\\`a|]/);
        const greeting = parseGreeting(body, from);
        expect(greeting).toMatchObject({ intent, nonce });
        expect([greeting.isAtTable(table), greeting.isAtTable(`${table}x`)]).toEqual([true, false]);
        expect([greeting.knowsGame(game), greeting.knowsGame(`${game}x`)]).toEqual([true, false]);
      }),
    );
  });

  test.each(['PING', 'PONG', 'P1', 'P1Nshort', 'OK'])('is not %s', (message) => {
    expect(parseGreeting(makeBody1994(Buffer.from(message), 'red'), 'red')).toEqual({ type: 'other' });
  });
});

describe('a packet', () => {
  const nonces = { red: 1, blue: 2 };
  const packet = { offset: 1000, ack: 700, last: true, payload: Buffer.from('abc') };
  const bytes = Buffer.from(makePacket(packet, 'red', nonces));

  test('has its counts completed anywhere within the window', () => {
    const lag = fc.integer({ min: 0, max: 108 });
    fc.assert(
      fc.property(lag, fc.constantFrom(-1, 1), lag, (distance, sign, unacknowledged) => {
        const counts = { received: 1000 + sign * distance, sent: 700 + unacknowledged };
        expect(parsePacket(bytes, 'red', nonces, counts)).toEqual(packet);
      }),
    );
  });

  test.each([
    ['in another session', 'red', { red: 1, blue: 3 }, { received: 1000, sent: 700 }],
    ['as if from the other side', 'blue', nonces, { received: 1000, sent: 700 }],
    ['once its offset has come round again', 'red', nonces, { received: 1256, sent: 700 }],
    ['once its acknowledgement has come round again', 'red', nonces, { received: 1000, sent: 828 }],
    ['if it acknowledges what was never sent', 'red', nonces, { received: 1000, sent: 699 }],
  ])('fails %s', (_, from, session, counts) => {
    expect(parsePacket(bytes, from, session, counts)).toBeUndefined();
  });
});

test('a hello answers one greeting only', () => {
  const to = { nonce: 5, table: 'den', game: 'g' };
  const hello = Buffer.from(makeHello(77, 'blue', to));
  expect(parseHello(hello, 'blue', to)).toBe(77);
  for (const change of [{ nonce: 6 }, { table: '' }, { game: '' }]) {
    expect(parseHello(hello, 'blue', { ...to, ...change })).toBeUndefined();
  }
});

test('the example in docs/protocol.md is what version 1 sends', () => {
  const who = { color: 'red', table: '', game: '' };
  const { nonce, body } = makeGreeting(who, 'new', () => Buffer.from('181763a1', 'hex'));
  const nonces = { red: nonce, blue: 0x11223344 };
  const data = { offset: 0, ack: 0, last: true, payload: Buffer.from('abc') };
  const ack = { offset: 0, ack: 3, last: false, payload: Buffer.alloc(0) };
  expect([
    body,
    makeBase29(makeHello(nonces.blue, 'blue', { nonce, table: '', game: '' }), 'blue'),
    makeBase29(makePacket(data, 'red', nonces), 'red'),
    makeBase29(makePacket(ack, 'blue', nonces), 'blue'),
  ]).toEqual(['V[LD?KIMB?JUFGMBLVKKEZMW', 'brbeqgknbk_we~', '?BKCIJDLCBJDNJ[', '__bfyikpxy']);
});
