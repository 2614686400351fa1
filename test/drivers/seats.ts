import { expect } from 'vitest';

/** The arguments for one side of a whole game. Barrage has small armies, so it ends soon. */
export function seat(color: string, port: string, ...more: string[]): string[] {
  const game = '--headless --player recruit --think 0 --seed 1 --variant barrage --baud 115200';
  return [...game.split(' '), '--color', color, '--port', port, ...more];
}

/** Both runs ended well, with the same result, and each verified the other's pieces. */
export function expectAgreement(red, blue): void {
  expect([red.code, blue.code], red.stderr + blue.stderr).toEqual([0, 0]);
  const [first, second] = [JSON.parse(red.stdout), JSON.parse(blue.stdout)];
  const { winner, reason, plies, position } = first;
  expect(first).toMatchObject({ color: 'red', verified: true });
  expect(second).toMatchObject({ color: 'blue', winner, reason, plies, position, verified: true });
  expect(reason).not.toBe('cheat');
}
