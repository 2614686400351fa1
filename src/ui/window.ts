import { Failure } from '../base/failure.js';
import { readInput } from './input/keyboard.js';
import { Display } from './paint/display.js';
import { abilitiesOf, themeFor } from './paint/theme.js';
import { Shell } from './shell.js';

/** Takes over the user's terminal until the process exits, however it exits. */
export function openWindow(): Shell {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Failure(
      'There is no terminal to draw on.',
      'Run it in a terminal, or see --headless in --help.',
    );
  }
  // After a hang-up every read fails, and the signal that follows ends the program.
  process.stdin.on('error', () => {});

  const abilities = abilitiesOf(process.env);
  const display = new Display(abilities, () => shell.reshape());
  const shell = new Shell(display, themeFor(abilities));
  const releaseInput = readInput((input) => shell.handle(input));
  // First in line, so that an error message printed on exit lands on the restored screen.
  process.prependOnceListener('exit', () => {
    releaseInput();
    display.close();
  });
  return shell;
}
