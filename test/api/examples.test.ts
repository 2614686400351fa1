import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

const outputOf = (file) => execFileSync(process.execPath, [file], { encoding: 'utf8' });

it('runs the example of the link', () => {
  expect(outputOf('examples/link.js')).toBe('Blue got: Your move.\n');
});

it('runs the example of the rules', () => {
  expect(outputOf('examples/rules.js')).toBe('No piece can enter a lake.\nred: a4xa7 9\nblue: defends 8\n');
});
