import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { Scanner } from '../../src/link/codec/scanner.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const redBodies = (frames) => frames.filter(({ color }) => color === 'red').map(({ bodies }) => bodies);

test.each([
  ['a plain line', '#$BCDEF&\r'],
  ['an IRC prefix', '04:36 <@\x1b[1malice\x1b[m\x0f> #$BCDEF&\x1b[K'],
  ['our own echo in the middle', "$BC#%xyz'\r\nDEF&"],
  ['the eighth bit', '\xa4B\xc3D\xc5F\xa6'],
  ['escape sequences that end in its letters', '$B\x1b[KC\x1b[12;5HD\x1b(BE\x1bM\x1b[?25lF&'],
  ['a window title', '$BC\x1b]0;TITLE\x07DEF&'],
  ['a wrap', '$BCD\x1b[K\r\r\n+EF&'],
  ['a cut line before it', '#$XYZ#$BCDEF&'],
  ['a forged escape on the line before', '\x1b]junk\r#$BCDEF&'],
  ['reprinting to move right', '\x1b[14;1H$BC\x1b[2;1Hx\r\x1b[12B$B\x1b[2;2Hy\x1b[14;3HCDEF&'],
  ['a backspace and a reprint', '$BCD\bDEF&'],
  ['cells that were left as they stood', '$BCDXX\r$B\x1b[2CEF&'],
  ['a scroll in mid-line', '\x1b[24d$BCD\x1b[14d\x1b[M\x1b[23;4HDEF&'],
  ['a region that scrolls', '\x1b[14;24r\x1b[24;1H$BCD\n\x1b[1;24r\x1b[23;4HDEF&'],
  ['a scroll down', '$BCD\x1bM\x1b[L\x1b[3;4HDEF&'],
  ['a saved cursor', '$BCD\x1b7\x1b[9;9HQQ\x1b8EF&'],
])('a frame is read once through %s', (_, text) => {
  const found = redBodies(new Scanner(DEFAULT_MARKERS).scan(latin1(text)));
  expect(found).toEqual([expect.arrayContaining(['BCDEF'])]);
});

test('a repeat is expanded', () => {
  expect(redBodies(new Scanner(DEFAULT_MARKERS).scan(latin1('$BC\x1b[4bD&')))).toEqual([['BCCCCCD']]);
});

test.each([
  ['no start marker', 'BCDEF&'],
  ['no end in sight', `$${'B'.repeat(5000)}&`],
])('nothing is made of %s', (_, text) => {
  const found = redBodies(new Scanner(DEFAULT_MARKERS).scan(latin1(text)));
  expect(found).toEqual([]);
});

test('a frame is read after any garbage, however the bytes are cut', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300 }), fc.nat(320), (garbage, cut) => {
      const bytes = Buffer.concat([garbage, latin1('\r#$BCDEF&\r')]);
      const scanner = new Scanner(DEFAULT_MARKERS);
      const found = [...scanner.scan(bytes.subarray(0, cut)), ...scanner.scan(bytes.subarray(cut))];
      expect(redBodies(found).at(-1)).toContain('BCDEF');
    }),
    { seed: 1994 },
  );
});

const CAPTURES = new URL('../../../shared/channels/captures/', import.meta.url);
const present = existsSync(CAPTURES);

describe.skipIf(!present)('terminal captures (skipped without ../shared)', () => {
  test.each(present ? readdirSync(CAPTURES) : ['none'])('every line of %s comes back', (name) => {
    const { typed, received } = JSON.parse(String(gunzipSync(readFileSync(new URL(name, CAPTURES)))));
    for (const [writer, reader] of [
      ['alice', 'bob'],
      ['bob', 'alice'],
    ]) {
      const frames = new Scanner("$&%'").scan(latin1(received[reader]));
      const found = new Set(frames.flatMap(({ bodies }) => bodies));
      expect(typed[writer].filter((line) => !found.has(line.slice(1, -1)))).toEqual([]);
    }
  });
});
