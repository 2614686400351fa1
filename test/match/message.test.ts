import { expect, it } from 'vitest';
import { packStep } from '../../src/games/stratego/step.js';
import { makeMessage, parseMessage } from '../../src/match/modern/message.js';

const board = { red: [0, 1], blue: [9] };

// These bytes are version 1 of the protocol. A change here breaks play against every released copy.
it.each([
  ['4a', { type: 'step', step: packStep({ type: 'defend', kind: 10 }) }],
  ['80222c', { type: 'step', step: 34 * 256 + 44 }],
  ['4a 001770', { type: 'step', step: packStep({ type: 'defend', kind: 10 }), msLeft: 600_000 }],
  ['13 01 03', { type: 'presence', whereabouts: 'terminal', capabilities: ['conversation', 'clocks'] }],
  [
    '13 02 01',
    { type: 'presence', whereabouts: 'board', offersRematch: true, capabilities: ['conversation'] },
  ],
  ['14 0102 6869', { type: 'numbered-chat', serial: 258, bytes: Buffer.from('hi') }],
  ['15 000258 000005', { type: 'clock', clock: { baseSeconds: 600, incrementSeconds: 5 } }],
  ['15 000000 000000', { type: 'clock', clock: undefined }],
  ['16', { type: 'timeout' }],
  ['0000012c01020304 0383', { type: 'holdings', steps: 300, history: '01020304', facts: 0x0383 }],
  [
    '01 f4a15853 0102030405060708 0002 676f',
    { type: 'terms', id: 'f4a15853', variant: '0102030405060708', switches: 2, game: 'go' },
  ],
  ['02', { type: 'want' }],
  ['03 c3a9', { type: 'variant', text: 'é' }],
  ['04', { type: 'unready' }],
  ['05', { type: 'ready', saved: undefined }],
  ['05 01 0300 0002', { type: 'ready', saved: { turn: 'blue', board } }],
  [`06 ${'ab'.repeat(32)}`, { type: 'commit', digest: 'ab'.repeat(32) }],
  ['07 0102', { type: 'squares', squares: [0, 9] }],
  ['08 000013', { type: 'offer', at: 19 }],
  ['1a 000013 02', { type: 'takeback', at: 19, plies: 2 }],
  ['17 000013', { type: 'decline', at: 19 }],
  ['09', { type: 'concede' }],
  ['0a', { type: 'accept' }],
  ['0b 6e6f', { type: 'accuse', text: 'no' }],
  [`0c ${'cd'.repeat(16)} 0b00`, { type: 'reveal', salt: 'cd'.repeat(16), kinds: [11, 0] }],
  ['0d 68', { type: 'chat-part', bytes: Buffer.from('h') }],
  ['0e 69', { type: 'chat', bytes: Buffer.from('i') }],
  ['0f 07', { type: 'ping', serial: 7 }],
  ['10 07', { type: 'pong', serial: 7 }],
  ['11 000002 01020304 0300 0002', { type: 'check', steps: 2, history: '01020304', board }],
  ['12 000002 01020304 0300 0002', { type: 'checked', steps: 2, history: '01020304', board }],
])('%s is the wire form of a message', (digits, message) => {
  const bytes = Buffer.from(digits.replaceAll(' ', ''), 'hex');
  expect(Buffer.from(makeMessage(message))).toEqual(bytes);
  expect(parseMessage(bytes)).toEqual(message);
});

it('a message that is too short is ignored', () => {
  for (const digits of ['8022', '00000001', '06abab', '0f'])
    expect(parseMessage(Buffer.from(digits, 'hex'))).toBeUndefined();
});
