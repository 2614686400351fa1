import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { linePair } from '../../src/lines/practice-modem.js';
import { Tap, until } from './tap.js';

test('bytes arrive later, in order, and as they were when written', async () => {
  const [a, b] = linePair('pair');
  const far = new Tap(b);
  const buffer = Buffer.from('one');
  a.write(buffer);
  buffer.write('two');
  a.write(buffer);
  expect(far.text).toBe('');
  expect(await far.hears('two')).toBe('onetwo');
});

test('bytes that came early go to all of the first listeners', async () => {
  const [a, b] = linePair('pair');
  b.listen({ change: () => {} });
  a.write(Buffer.from('early'));
  await nextTurn();
  const taps = [new Tap(b), new Tap(b)];
  a.write(Buffer.from(' late'));
  for (const tap of taps) expect(await tap.hears('late')).toBe('early late');
});

test('a listener that has stopped hears nothing more', async () => {
  const [a, b] = linePair('pair');
  const heard = [];
  b.listen({ data: (bytes) => heard.push(bytes) })();
  const far = new Tap(b);
  a.write(Buffer.from('x'));
  await far.hears('x');
  expect(heard).toEqual([]);
});

test('two ends that answer at once leave room for timers', async () => {
  const ends = linePair('pair');
  let rallies = 0;
  for (const end of ends) end.listen({ data: (bytes) => ++rallies && end.write(bytes) });
  ends[0].write(Buffer.from('x'));
  await until(() => rallies > 100);
  expect(await sleep(1, 'timer ran')).toBe('timer ran');
  await ends[0].close();
});

test('closing delivers what was written, then tells the other end', async () => {
  const [a, b] = linePair('pair');
  const far = new Tap(b);
  a.write(Buffer.from('bye'));
  await a.close();
  expect([far.text, b.trouble]).toEqual(['bye', 'The other end has closed the line.']);
});
