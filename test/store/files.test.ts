import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText } from '../../src/base/text.js';
import { readTextFile } from '../../src/store/files.js';
import { scratch } from '../support/screen.js';

const TEXT = 'Grüße\n\nend\n';

it.each([
  ['UTF-8 with a byte-order mark and CRLF', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)],
  ['CR CR LF', Buffer.from(TEXT.replaceAll('\n', '\r\r\n'))],
  ['Latin-1 with CR', Buffer.from(TEXT.replaceAll('\n', '\r'), 'latin1')],
  ['UTF-8 that a crash cut in mid-character', Buffer.from(`${TEXT}👍`).subarray(0, -1)],
  ['little-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

it('keeps UTF-8 as it is around a damaged byte', () => {
  const bytes = Buffer.concat([Buffer.from(TEXT), Buffer.of(0xc3, 0, 0)]);
  expect(decodeText(bytes)).toBe(`${TEXT}\ufffd\0\0`);
});

it.each(['utf8', 'latin1'])('reads %s whose only accent comes late', (encoding) => {
  const text = `${'chat\n'.repeat(1e5)}é\n`;
  expect(decodeText(Buffer.from(text, encoding)) === text).toBe(true);
});

it('gets through two million CRs', () => {
  expect(decodeText(Buffer.alloc(2e6, '\r')) === '\n'.repeat(2e6)).toBe(true);
});

it('refuses a file that never ends', () => {
  expect(() => readTextFile('/dev/zero', 2048)).toThrow('the limit is 2 KB');
});

it("Windows's own quotes and signs are kept", () => {
  expect(decodeText(Buffer.from('It\x92s \x80 5', 'latin1'))).toBe('It’s € 5');
});

it('never takes UTF-8 for anything else, wherever it is cut and however much of it is English', () => {
  const english = 'chat red "that is the end of the game"\n'.repeat(20);
  const chat = fc.string({ unit: 'grapheme', minLength: 1 });
  fc.assert(
    fc.property(chat, fc.integer({ min: 0, max: 3 }), (text, cut) => {
      const bytes = Buffer.from(`${english}${text}\n👍`);
      const whole = `${english}${text}\n${cut === 0 ? '👍' : ''}`;
      expect(decodeText(bytes.subarray(0, bytes.length - cut))).toBe(whole);
    }),
    { seed: 1994 },
  );
});

it.each(['hé\n', 'Menü', 'say "¡ñ!"', 'ATDT1\nÅ\n'])('reads the short Latin-1 text %j', (text) => {
  expect(decodeText(Buffer.from(text, 'latin1'))).toBe(text);
});

it.each([TEXT, 'AT\n'])('refuses %j in UTF-16 with no byte-order mark, and says so', (text) => {
  const path = join(scratch(), 'wide');
  for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    writeFileSync(path, bytes);
    expect(() => readTextFile(path, 2048)).toThrow('UTF-16 with no byte-order mark. Save it as UTF-8.');
  }
});
