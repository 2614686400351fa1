import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { KEYS, Screen, scratch } from '../support/screen.js';
import { cable } from './table.js';

/** A home in which two ports are listed. They do not exist, and neither is opened. */
function homeWithPorts(unit?: number) {
  const home = scratch();
  // serialport asks udevadm, on the PATH, for the ports.
  const entries = ['ttyUSB70', 'ttyUSB71'].map(
    (name) => `P: /${name}\nN: ${name}\nE: DEVNAME=/dev/${name}\n\n`,
  );
  writeFileSync(join(home, 'udevadm'), `#!/bin/sh\nprintf '${entries.join('')}'\n`, { mode: 0o755 });
  vi.stubEnv('PATH', `${home}:${process.env.PATH}`);
  const prefs = `19200\nN81\nserial.device\n+++\nath\n${unit}\nNIL:\n$%&'\n0\n`;
  if (unit !== undefined) writeFileSync(join(home, 'stratego.prefs'), prefs);
  return home;
}

it.each([{}, { LANG: 'C' }])('takes a newcomer to the first move in three Enters, with %o', async (env) => {
  const screen = new Screen([], { home: homeWithPorts(), newcomer: true, env });
  for (const shown of ['> Play the computer', '> recruit', 'Enter starts the game']) {
    await screen.until(shown);
    screen.type(KEYS.enter);
  }
  await screen.until(/move 1 +YOUR TURN/);
  expect(screen.output).not.toMatch(/CONNECT|ATDT/);
});

it('does so by mouse alone, and remembers the level, the colour and the army', async () => {
  const screen = new Screen(['--think', '0'], { newcomer: true });
  await screen.pick('Play the computer', 'You play', 'Clock', 'Clock');
  await screen.until(/Blue, who moves second[\s\S]*10\+5/);
  await screen.pick('sergeant', ' Done ');
  await screen.until(/Blue +move 1 +YOUR TURN/);
  const backRow = (shown) => [...'abcdefghij'].map((column) => shown.face(`${column}10`));
  const army = backRow(screen);
  await screen.until('against Sergeant');
  await screen.until(/\b(9|10):\d\d/);

  await screen.pick('Game', 'Back to the Start Screen', ' Yes ');
  await screen.until('Resume your game');
  await screen.kill();
  const regular = new Screen([], { home: screen.home, newcomer: true });
  for (const shown of ['> Play the computer', '> sergeant']) {
    await regular.until(shown);
    regular.type(KEYS.enter);
  }
  await regular.until(/Blue +SET UP/);
  expect(backRow(regular)).toEqual(army);
  await regular.pick('Game', 'Quit');
  expect(await regular.exited).toMatchObject({ exitCode: 0 });
});

it('goes straight to the board with --against', async () => {
  const screen = new Screen(['--against', 'random'], { newcomer: true });
  await screen.until(/Red +SET UP/);
  expect(screen.output).not.toMatch(/CONNECT|ATDT/);
});

it.each([
  [0, '> Play the computer'],
  [1, '> /dev/ttyUSB71 '],
])('starts on a port only if the prefs choose one: unit %i', async (unit, cursor) => {
  await new Screen([], { home: homeWithPorts(unit) }).until(cursor);
});

it('starts on the line that was used last, and never on a port that was not', async () => {
  const wire = cable();
  const home = homeWithPorts();
  const first = new Screen(['--color', 'red'], { home });
  const blue = new Screen(['-p', wire.b, '--color', 'blue']);
  await first.pick('Another port');
  first.enter(wire.a);
  for (const screen of [first, blue]) await screen.pick(' Done ');
  await first.until('YOUR TURN');
  await first.kill();

  const second = new Screen([], { home });
  await second.until('> As last time');
  await second.pick('Resume your game');
  await second.until(/> As last time[\s\S]*Now choose the line/);
  second.type(KEYS.enter);
  await second.until('YOUR TURN');
  await second.pick('Game', 'Back to the Start Screen', ' Yes ', 'Practice line');
  await second.until('CONNECT');
  await second.pick('Setup', 'Close the Line');
  await second.until('> Practice line');
  await second.pick('Resume your game');
  await second.until('> Another port');
});

it('turns Defender Occupies off while Strathello is picked, but not for the command line', async () => {
  const screen = new Screen([]);
  const { home } = screen;
  await screen.pick('Board and rules', 'Variant...', 'strathello');
  await screen.until('Defender Occupies is off, because Strathello has no such rule.');
  await screen.pick('Board and rules', 'Two Squares');
  await screen.until('Next game: strathello (Two Squares)');
  await screen.kill();

  await new Screen(['--variant', 'strathello'], { home }).until('strathello (Defender Occupies and Two');
  const again = new Screen([], { home });
  await again.until('strathello (Two Squares)');
  await again.pick('Board and rules', 'Variant...', 'classic');
  await again.until('classic (Defender Occupies and Two Squares)');
});
