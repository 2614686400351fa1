// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these tests read what a terminal is sent.
import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Codec } from '../../src/base/charset.js';
import { Canvas } from '../../src/ui/paint/canvas.js';
import { Display } from '../../src/ui/paint/display.js';
import { capabilitiesOfKind } from '../../src/ui/paint/theme.js';

const size = { width: 14, height: 5 };

/** On a line that carries a write only when told to. */
function openDisplay(kind, baud?) {
  const terminal = new xterm.Terminal({ cols: size.width, rows: size.height, allowProposedApi: true });
  const codec = new Codec(kind === 'xterm' ? 'utf8' : 'cp437');
  const writes = [];
  const output = { write: (bytes, done) => writes.push({ bytes, done }) };
  const display = new Display({ output, baud, size, capabilities: capabilitiesOfKind(kind) });
  display.enter();
  /** Returns what was carried, with a character for each byte. */
  const carry = async (most = Infinity) => {
    const carried = [];
    while (writes.length > 0 && carried.length < most) {
      const { bytes, done } = writes.shift();
      carried.push(bytes);
      done?.();
    }
    const bytes = Buffer.concat(carried);
    await new Promise((resolve) => terminal.write(codec.decode(bytes), resolve));
    return bytes.toString('latin1');
  };
  const paint = (canvas, most?) => {
    display.paint(canvas);
    return carry(most);
  };
  const buffer = () => terminal.buffer.active;
  return { display, paint, carry, buffer, row: (y) => buffer().getLine(y).translateToString().trimEnd() };
}

function canvasWith(texts, cursor?) {
  const canvas = new Canvas(size, {});
  for (const { at, text, style = {} } of texts) canvas.text(at, text, style);
  return Object.assign(canvas, { cursor });
}

const saying = (text, style = {}) => canvasWith([{ at: { x: 0, y: 0 }, text, style }]);

/** For each kind: what to paint, what the eye can tell of a cell, and all that it may be sent. */
const KINDS = {
  xterm: {
    glyphs: 'a é─漢',
    colors: [undefined, 1, 9, 200],
    look: (glyph, { fg = -1, bg = -1, bold, inverse }) => [glyph, fg, bg, bold, inverse],
    allowed: /^/,
  },
  vt100: {
    glyphs: 'ab  ',
    colors: [undefined, 1],
    look: (glyph, { bold, inverse }) => (glyph === ' ' && !inverse ? [] : [glyph, bold, inverse]),
    allowed: /^([ -~\r\b\x0f]|\r\n|\x1b([78DM]|\(B|\[([\d;]*[ABCDH]|[017;]*m|K|2J|r)))*$/,
  },
  ansi: {
    glyphs: 'aé─  ',
    colors: [undefined, 1, 4],
    look(glyph, { fg = 7, bg = 0, bold, inverse }) {
      const [ink, paper] = inverse ? [bg, fg] : [fg, bg];
      return glyph === ' ' ? [paper] : [glyph, ink, paper, bold && ink !== 0];
    },
    allowed: /^([ -~\x80-\xfe\r]|\r\n|\x1b\[([\d;]*[ABCDH]|(([01]|[34][0-7]);?)+m|K|2J))*$/,
  },
};

it.each(Object.keys(KINDS))('makes a screen of kind %s the same as the latest canvas', async (kind) => {
  const { glyphs, colors, look, allowed } = KINDS[kind];
  const at = fc.record({ x: fc.nat(size.width - 1), y: fc.nat(size.height - 1) });
  const color = fc.constantFrom(...colors);
  const style = fc.record({ fg: color, bg: color, bold: fc.boolean(), inverse: fc.boolean() });
  const texts = fc.array(fc.record({ at, text: fc.string({ unit: fc.constantFrom(...glyphs) }), style }), {
    size: 'medium',
  });
  const cursor = fc.oneof(fc.constantFrom(undefined, { x: 9, y: 3 }), at);
  // Some frames are overtaken after a piece or two.
  const frame = fc.tuple(texts, cursor, fc.constantFrom(Infinity, Infinity, 1, 2));
  const baud = fc.constantFrom(undefined, 300, 2400);

  const property = fc.asyncProperty(fc.array(frame, { maxLength: 6 }), baud, async (frames, baud) => {
    const { paint, buffer } = openDisplay(kind, baud);
    for (const [texts, cursor, pieces] of frames) {
      const canvas = canvasWith(texts, cursor);
      expect(await paint(canvas, pieces)).toMatch(allowed);
      if (pieces < Infinity) continue;
      const shown = canvas.glyphs.map((_, index) => {
        const cell = buffer()
          .getLine(Math.floor(index / size.width))
          .getCell(index % size.width);
        const [fg, bg] = [cell.getFgColor(), cell.getBgColor()].map((color) =>
          color < 0 ? undefined : color,
        );
        const glyph = cell.getWidth() === 0 ? '' : cell.getChars() || ' ';
        return look(glyph, { fg, bg, bold: cell.isBold() > 0, inverse: cell.isInverse() > 0 });
      });
      const plain = { bold: false, inverse: false };
      const wanted = canvas.styles.map((style, index) => look(canvas.glyphs[index], { ...plain, ...style }));
      if (kind !== 'xterm') wanted[wanted.length - 1] = look(' ', plain);
      expect(shown.join('\n')).toBe(wanted.join('\n'));
      if (cursor) expect({ x: buffer().cursorX, y: buffer().cursorY }).toEqual({ ...cursor });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it.each([
  ['vt100', 'e? "c x'],
  ['ansi', 'é? "c x'],
])('gives a %s the nearest glyphs that it has', async (kind, shown) => {
  const { paint, row } = openDisplay(kind);
  await paint(saying('é漢“¢\xa0x'));
  expect(row(0)).toBe(shown);
});

it('turns no character into a control or 0xFF on an ANSI terminal', async () => {
  const { display, carry } = openDisplay('ansi');
  const all = Array.from({ length: 0x2700 }, (_, code) => String.fromCharCode(code)).join('');
  const rows = all.match(/.{1,100}/gs);
  const canvas = new Canvas({ width: 200, height: rows.length }, {});
  canvas.lines(canvas, rows, {});
  display.paint(canvas);
  expect(await carry()).not.toMatch(/[^ -~\x80-\x9a\x9c-\xfe\r\n\x1b]|\x1b(?!\[[\d;]*[ABCDHJm])/);
});

it('sends the cheapest difference', async () => {
  const { paint } = openDisplay('vt100');
  await paint(saying('a long line'));
  expect(await paint(saying('a long line'))).toBe('');
  expect(await paint(saying('a song mine'))).toBe('a s\x1b[4Cm\r');
  expect(await paint(saying('a'))).toBe('a \x1b[K\r');
  expect(await paint(saying('a b c', { bold: true }))).toBe('\x1b[1ma b c\r');
});

it.each(Object.keys(KINDS))('queues neither frames nor bells for a %s whose line is busy', async (kind) => {
  const { display, paint, carry, row } = openDisplay(kind);
  await paint(saying(''));
  for (const text of ['first', '%', '%%', 'last']) {
    display.paint(saying(text));
    display.bell();
  }
  expect((await carry()).match(/first|%|last|\x07/g)).toEqual(['first', '\x07', 'last']);
  expect(row(0)).toBe('last');
});

it.each(Object.keys(KINDS))('lets a newer screen overtake a big one on a slow %s', async (kind) => {
  const { paint, carry, row } = openDisplay(kind, 600);
  await carry();
  const full = canvasWith([]);
  full.fill(full, {}, '%');
  const sent = (await paint(full, kind === 'xterm' ? 0 : 1)) + (await paint(saying('new')));
  expect([row(0), row(1)]).toEqual(['new', '']);
  expect(sent.match(/%/g).length).toBeLessThan(size.width * (size.height - 1));
});

it.each(Object.keys(KINDS))('leaves a %s clear and plain, and sends nothing after', async (kind) => {
  const { display, paint, carry, buffer, row } = openDisplay(kind);
  await paint(saying('game', { bold: true, bg: 1 }));
  display.leave();
  await carry();
  expect([row(0), buffer().cursorX, buffer().getLine(0).getCell(0).isAttributeDefault()]).toEqual([
    '',
    0,
    true,
  ]);
  expect(await paint(saying('late'))).toBe('');
});
