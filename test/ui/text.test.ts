import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printable } from '../../src/base/text.js';
import { MessageLog } from '../../src/ui/board/feeds.js';
import { MessageBuffer } from '../../src/ui/board/game-menus.js';
import { Canvas } from '../../src/ui/paint/canvas.js';
import { widthOf, wrapped } from '../../src/ui/paint/glyphs.js';
import { themeFor } from '../../src/ui/paint/theme.js';
import { LineEditor } from '../../src/ui/widgets/line-editor.js';

const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), fc.lorem());

it('draws any text inside its room, with no control character', () => {
  const property = fc.property(anyText, (text) => {
    const canvas = new Canvas({ width: 12, height: 1 }, {});
    canvas.text({ x: 1, y: 0, width: 10 }, text, {});
    expect(canvas.glyphs.join('')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect([canvas.glyphs[0], canvas.glyphs[11], canvas.glyphs.length]).toEqual([' ', ' ', 12]);
  });
  fc.assert(property, { seed: 1 });
});

it('wraps any text to its width, and loses none of it', () => {
  const property = fc.property(anyText.map(printable), fc.integer({ min: 4, max: 30 }), (text, width) => {
    const lines = wrapped(text, width);
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(width);
    expect(lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1 });
});

it('edits a line by whole characters', () => {
  const editor = new LineEditor(12);
  const press = (...names) => names.map((name) => editor.handle({ type: 'key', name }));
  editor.handle({ type: 'paste', text: 'one\r\ntwo e\u0301😀\n' });
  press('backspace', 'backspace', 'ctrl-w', 'home', 'delete');
  editor.handle({ type: 'text', text: 'O' });
  expect([editor.text, editor.overflowed]).toEqual(['One ', false]);
  editor.handle({ type: 'paste', text: '1234567890' });
  expect([editor.text, editor.overflowed]).toEqual(['O12345678ne ', true]);
});

it('folds messages on one topic, so that they cannot bury the chat', () => {
  const log = new MessageLog();
  log.add('Blue: hello');
  for (let count = 1; count <= 900; count++) log.add(`${count} resent`, 'dim', 'line');
  const rows = log.rows(themeFor({}), { width: 20, height: 5 });
  expect(rows.map(([{ text }]) => text)).toEqual(['Blue: hello', '900 resent']);
});

it('keeps the last 13 messages, until it is switched off', () => {
  const buffer = new MessageBuffer();
  for (let count = 1; count <= 15; count++) buffer.remember(`message ${count}`);
  buffer.menuItems(() => {})[0].run('');
  buffer.remember('too late');
  const labels = buffer.menuItems(() => {}).map(({ label }) => label);
  expect([labels.length, labels[0], labels[1], labels.at(-1)]).toEqual([
    14,
    'Message Buffer is Off',
    'message 15',
    'message 3',
  ]);
});
