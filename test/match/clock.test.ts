import { expect, it } from 'vitest';
import { Clock, fullTime } from '../../src/game-log/clock.js';

const control = { baseSeconds: 60, incrementSeconds: 5 };

it('a clock charges the side to move, and adds the increment', () => {
  const pressed = new Clock(fullTime(control))
    .run('red', 1000)
    .press('red', 1000 * control.incrementSeconds, 11_000);
  expect(pressed.read(99_000)).toEqual({ red: 55_000, blue: 60_000 });
  expect(pressed.deadline).toBe(Infinity);
  const resumed = pressed.run('blue', 11_000).run(undefined, 41_000).run('blue', 500_000);
  expect(resumed.deadline).toBe(530_000);
  expect(resumed.read(600_000)).toEqual({ red: 55_000, blue: 0, running: 'blue' });
});
