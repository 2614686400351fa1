import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dialCommand } from '../../src/lines/modem-dialogue.js';
import { ModemReader } from '../../src/lines/modem-reader.js';

/** Plays a script in which ">" marks what we write. Returns the results found. */
function results(...script: string[]) {
  const reader = new ModemReader();
  return script.flatMap((text) => {
    if (text.startsWith('>')) return reader.wrote(Buffer.from(text.slice(1))) ?? [];
    return reader.read(Buffer.from(text, 'latin1')).map((heard) => heard.result ?? `echo ${heard.command}`);
  });
}

test.each([
  [['\r\nCONNECT 14400/ARQ/V32\r\n'], ['CONNECT']],
  [['\r\nNO DIAL TONE\r\n'], ['NO DIALTONE']],
  [['~\xfe{\r\nNO CAR', 'RIER\r\n'], ['NO CARRIER']],
  [['<bob> NO CARRIER\r\nNO CARRIER, ha\r\nCONNECTED\r\nno carrier\r\n'], []],
  [['3\r1\r\n7\r'], []],
  [['ATDT5550100\r7\r'], []],
  [
    ['>atdx\x7ft5\r', 'atdx\b \bt5\r7\r'],
    ['echo ATDT5', 'BUSY'],
  ],
  [
    ['#$AB', '>AT\r', '0\r2\r'],
    ['OK', 'RING'],
  ],
  [
    ['>ATA\r', '46\r', '>ATA\r', '10\r', '#$AB3\rline 3\r13:43\r'],
    ['CONNECT', 'NO CARRIER'],
  ],
  [['>ATDT5\r', '46\r77\r10\r'], ['CONNECT']],
  [['>ATDT5\r', '050\r'], []],
  [['>AT\r', 'OK\r\n', '>ATDT5\r', '10\r'], ['OK']],
  [
    ['>AT\r', 'OK\r\n', '>ATZ\r', '0\r2\r'],
    ['OK', 'OK', 'RING'],
  ],
  [['>at home\r', 'me too\r\n3\r\n'], []],
])('%j gives %j', (script, expected) => {
  expect(results(...script)).toEqual(expected);
});

test('a result is found after any noise, however it is cut', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), fc.nat(14), (noise, cut) => {
      const result = '\r\nNO CARRIER\r\n';
      expect(results(` ${noise}${result.slice(0, cut)}`, result.slice(cut)).at(-1)).toBe('NO CARRIER');
    }),
    { seed: 1 },
  );
});

test.each([
  ['555-0100', 'ATDT555-0100'],
  [' 9,w (607) 555 0100 ', 'ATDT9,W (607) 555 0100'],
  ['p5550100', 'ATDP5550100'],
  ['bbs.example.org:6400', 'ATDT bbs.example.org:6400'],
  ['localhost:6400', 'ATDT localhost:6400'],
])('%s is dialled as %s', (number, command) => {
  expect(dialCommand(number)).toEqual({ ok: true, value: command });
});

test.each(['', '---', 'bob', '555;H', '555\rATZ', '5'.repeat(61)])('%j is not dialled', (number) => {
  expect(dialCommand(number)).toMatchObject({ ok: false, reason: expect.stringContaining('555-0100') });
});
