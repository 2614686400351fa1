import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeAddress, parseAddress } from '../../src/lines/address.js';

test.each([
  ['example.org:23', undefined, 'example.org', 23],
  [' 10.0.0.2:65535 ', undefined, '10.0.0.2', 65535],
  ['[::1]:1994', undefined, '::1', 1994],
  ['1994', '127.0.0.1', '127.0.0.1', 1994],
  [':0', '127.0.0.1', '127.0.0.1', 0],
  ['0.0.0.0:1994', '127.0.0.1', '0.0.0.0', 1994],
])('%s is an address', (text, defaultHost, host, port) => {
  expect(parseAddress(text, defaultHost)).toEqual({ ok: true, value: { host, port } });
});

test.each(['', '1994', 'host', 'host:', 'host:0', 'host:65536', 'host:-1', 'a b:1', '::1:23', '[no]:23'])(
  '"%s" is refused with an example',
  (text) =>
    expect(parseAddress(text)).toMatchObject({ ok: false, reason: expect.stringContaining('Example') }),
);

test('a made address parses back', () => {
  const address = fc.record({
    host: fc.oneof(fc.domain(), fc.ipV4(), fc.ipV6()),
    port: fc.integer({ min: 1, max: 65535 }),
  });
  fc.assert(
    fc.property(
      address,
      (value) => void expect(parseAddress(makeAddress(value))).toEqual({ ok: true, value }),
    ),
    { seed: 1 },
  );
});
