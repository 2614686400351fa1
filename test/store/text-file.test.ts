import { expect, it } from 'vitest';
import { decodeText } from '../../src/base/encoding.js';
import { readTextFile } from '../../src/store/files.js';

const TEXT = 'Grüße\n\nend\n';

it.each([
  ['UTF-8 with a byte-order mark and CRLF', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)],
  ['CR CR LF', Buffer.from(TEXT.replaceAll('\n', '\r\r\n'))],
  ['Latin-1 with CR', Buffer.from(TEXT.replaceAll('\n', '\r'), 'latin1')],
  ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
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
