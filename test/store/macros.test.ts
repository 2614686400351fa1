import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeMacros, parseMacros } from '../../src/store/macros.js';
import { loadMacros, saveMacros, settingsFolders } from './settings-folders.js';

const TEN = [...'abcdefghij'];
const padded = (...macros) => [...macros, ...Array(10 - macros.length).fill('')];

test('ten different macros are shipped', () => {
  expect(new Set(loadMacros(undefined, settingsFolders()).macros.filter(Boolean)).size).toBe(10);
});

test.each([
  ['an empty file', '', padded()],
  ['a short file', 'AT\n', padded('AT')],
  ['a blank line keeps its key', 'a\n\nc', padded('a', '', 'c')],
  ['spaces and control characters stay', ' a \x1b\n', padded(' a \x1b')],
  ['blank lines at the end', `${TEN.join('\n')}\n\n \n`, TEN],
  ['double spacing', TEN.join('\n\n'), TEN],
])('%s', (_, text, value) => {
  expect(parseMacros(text)).toEqual({ ok: true, value });
});

test.each([
  [[...TEN, 'k'].join('\n'), 'mine, line 11: there are only ten macros'],
  [`a\n${'b'.repeat(256)}`, 'mine, line 2: a macro has at most 255 characters'],
  ['PK\x03\x04\0\0', 'mine, line 1: this is not text'],
])('a bad file is refused with its line (%#)', (text, message) => {
  const folders = settingsFolders();
  writeFileSync('mine', text);
  expect(() => loadMacros('mine', folders)).toThrow(message);
});

test('changed macros are saved privately, and found again', () => {
  const folders = settingsFolders();
  const { macros, path } = loadMacros(undefined, folders);
  const saved = saveMacros(macros.with(0, 'grüß\ndich'), path, folders);
  expect(saved).toBe(join(folders.config, 'stratego.macros'));
  expect(loadMacros(undefined, folders)).toEqual({ macros: macros.with(0, 'grüß dich'), path: saved });
  expect(statSync(saved).mode & 0o077).toBe(0);
});

test('made macros parse back', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 10, maxLength: 10 }), (value) => {
      expect(parseMacros(makeMacros(value))).toEqual({ ok: true, value });
    }),
    { seed: 1 },
  );
});
