import { expect, test } from 'vitest';
import { DEFAULT_MARKERS, markersOf, parseMarkers } from '../../src/link/codec/frame.js';

test('the default markers are those of 1994', () => {
  expect(markersOf(DEFAULT_MARKERS, 'red')).toEqual({ start: 36, end: 38 });
  expect(markersOf(DEFAULT_MARKERS, 'blue')).toEqual({ start: 37, end: 39 });
});

test.each(["$%&'", '()<>', ' 1234 '])('%j is accepted', (text) => {
  expect(parseMarkers(text)).toEqual({ ok: true, value: text.trim() });
});

test.each([
  ['', 'four characters'],
  ['$%&', 'four characters'],
  ["$%&'(", 'four characters'],
  ['$% &', 'cannot be a marker'],
  ['$%&?', '"?" cannot be a marker'],
  ['$%&~', '"~" cannot be a marker'],
  ['$%&\u00e9', 'cannot be a marker'],
  ['$%$&', 'must all differ'],
])('%j is refused', (text, reason) => {
  expect(parseMarkers(text)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
});
