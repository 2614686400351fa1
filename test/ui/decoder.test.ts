import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputDecoder, MAX_PASTE_CHARS } from '../../src/ui/input/decoder.js';

function decode(...chunks) {
  const decoder = new InputDecoder();
  return [...chunks.flatMap((chunk) => decoder.push(Buffer.from(chunk))), ...decoder.flush()];
}

const key = (name) => ({ type: 'key', name });
const mouse = (action, button, x, y) => ({ type: 'mouse', action, button, x, y });

const SAMPLES = [
  ['\r', key('enter')],
  ['\r\n', key('enter')],
  ['\r\0', key('enter')],
  ['\b', key('backspace')],
  ['\x7f', key('backspace')],
  ['\x1b[?1;2c\x1b[24;80R\x1b[0nx', { type: 'text', text: 'x' }],
  ['\x14', key('ctrl-t')],
  ['\x1b[A', key('up')],
  ['\x1bOA', key('up')],
  ['\x1bOP', key('f1')],
  ['\x1b[[B', key('f2')],
  ['\x1b[21~', key('f10')],
  ['\x1b[5;2~', key('shift-pageup')],
  ['\x1b[24~', key('unknown')],
  ['\x1bOq', { type: 'text', text: '1' }],
  ['\x1bOm', { type: 'text', text: '-' }],
  ['\x1bOX', { type: 'text', text: '=' }],
  ['\x1bOM', { ...key('enter'), raw: '\r' }],
  ['😀', { type: 'text', text: '😀' }],
  ['\x1b[<0;10;5M', mouse('press', 'left', 9, 4)],
  ['\x1b[<32;11;5M', mouse('move', 'left', 10, 4)],
  ['\x1b[<2;300;5m', mouse('release', 'right', 299, 4)],
  ['\x1b[M#*%', mouse('release', 'left', 9, 4)],
  ['\x1b[<64;1;1M', { type: 'wheel', rows: -3 }],
  ['\x1b[200~a\r\x1b[Ab\x1b[201~', { type: 'paste', text: 'a\r\x1b[Ab' }],
];

it.each(SAMPLES)('reads %j', (bytes, input) => {
  expect(decode(bytes)).toMatchObject([input]);
});

it('reads the same inputs however the bytes are cut into chunks', () => {
  const property = fc.property(
    fc.array(fc.constantFrom(...SAMPLES)),
    fc.array(fc.nat(200)),
    (samples, cuts) => {
      const bytes = Buffer.from(samples.map(([text]) => text).join(''));
      const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length + 200];
      const chunks = edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
      expect(decode(...chunks)).toMatchObject(samples.map(([, input]) => input));
    },
  );
  fc.assert(property, { seed: 1 });
});

it('holds a lone Esc back until it is told that no more is coming', () => {
  const decoder = new InputDecoder();
  expect(decoder.push(Buffer.from('\x1b'))).toEqual([]);
  expect(decoder.timeoutMs).toBe(50);
  expect(decoder.flush()).toMatchObject([key('escape')]);
});

it.each(['\x1b[', '\x1bO', '\x1b[<0;1', '\x1b[M '])('waits longer for the rest of %j', (start) => {
  const decoder = new InputDecoder();
  expect(decoder.push(Buffer.from(start))).toEqual([]);
  expect(decoder.timeoutMs).toBe(500);
});

it('types nothing for a report that is never finished, or has no end of parameters', () => {
  expect([decode('\x1b[<0;1'), decode('\x1b[?1;')]).toEqual([[], []]);
  const decoder = new InputDecoder();
  for (const chunk of ['\x1b[', ...Array(100).fill('1;'.repeat(100))]) decoder.push(Buffer.from(chunk));
  expect(decoder.pending.length).toBeLessThan(100);
  expect(decoder.push(Buffer.from('c'))).toEqual([]);
});

it('takes an LF long after a CR for Ctrl-J here, and for the same Enter from afar', () => {
  const lateLf = (local) => {
    const decoder = new InputDecoder({ kind: 'xterm', local });
    decoder.push(Buffer.from('\r'));
    if (decoder.timeoutMs !== undefined) decoder.flush();
    return decoder.push(Buffer.from('\n'));
  };
  expect([lateLf(true), lateLf(false)]).toMatchObject([[{ raw: '\n' }], []]);
  expect(decode('\n\n\r\r\n\n')).toMatchObject(Array(5).fill(key('enter')));
});

it('waits longer after an Esc from afar, and longer still on a slow line', () => {
  const waitAt = (baud) => {
    const decoder = new InputDecoder({ kind: 'vt100', local: false, baud });
    decoder.push(Buffer.from('\x1b'));
    return decoder.timeoutMs;
  };
  expect([undefined, 300].map(waitAt)).toEqual([250, 350]);
});

it.each([
  ['vt100', '\xe1\x8d\x0a\x1b\xdb\xc1\x1b\xcfS\xff', 'a enter up f4 backspace'],
  [
    'ansi',
    '\x82\x1b[H\x1b[K\x1b[Y\x1b[V\x1b[U\x1b[I\x1b[G',
    'é home end end pageup pagedown pageup pagedown',
  ],
])('reads the bytes and the keys of a %s', (kind, bytes, names) => {
  const inputs = new InputDecoder({ kind, local: false }).push(Buffer.from(bytes, 'latin1'));
  expect(inputs.map(({ name, text }) => name ?? text).join(' ')).toBe(names);
});

it('reads X10 mouse reports in every column, even where the bytes look like UTF-8', () => {
  for (let x = 0; x < 223; x++) {
    const inputs = decode('\x1b[M ', [33 + x, 0xa9], 'é');
    expect(inputs).toEqual([mouse('press', 'left', x, 136), { type: 'text', text: 'é' }]);
  }
});

it('bounds a paste, even one that never ends', () => {
  const [paste] = decode('\x1b[200~', ...Array(40).fill('x'.repeat(4096)));
  expect(paste.text).toHaveLength(MAX_PASTE_CHARS);
});

it('is ready for a key again after any bytes at all', () => {
  const pieces = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom('\x1b', '\x1b[', '\x1b[<', '\x1b[200~', ';'),
  );
  const property = fc.property(fc.array(pieces), (chunks) => {
    const decoder = new InputDecoder();
    for (const chunk of chunks) decoder.push(Buffer.from(chunk));
    decoder.flush();
    expect(decoder.push(Buffer.from('\r')).at(-1)).toMatchObject(key('enter'));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
