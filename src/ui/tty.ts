import { Failure } from '../base/failure.js';
import { InputDecoder } from './input/decoder.js';
import type { Input } from './input/event.js';
import { Display } from './paint/display.js';
import { abilitiesOf, themeFor } from './paint/theme.js';
import { Tui } from './tui.js';

/** Reads keys and the mouse from stdin in raw mode. Returns a function that gives stdin back. */
export function readInput(handle: (input: Input) => void): () => void {
  const decoder = new InputDecoder();
  let timer: NodeJS.Timeout | undefined;

  const onData = (bytes: Buffer): void => {
    clearTimeout(timer);
    decoder.push(bytes).forEach(handle);
    const wait = decoder.patienceMs;
    if (wait !== undefined) timer = setTimeout(() => decoder.flush().forEach(handle), wait);
  };

  process.stdin.setRawMode(true).on('data', onData).resume();
  return () => {
    clearTimeout(timer);
    process.stdin.off('data', onData).setRawMode(false).pause();
  };
}

/** Takes over the user's terminal until the process exits, however it exits. */
export function openTui(): Tui {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Failure(
      'There is no terminal to draw on.',
      'Run it in a terminal, or see --headless in --help.',
    );
  }
  // After a hang-up every read fails, and the signal that follows ends the program.
  process.stdin.on('error', () => {});

  const abilities = abilitiesOf(process.env);
  const display = new Display(abilities, () => tui.relayout());
  const tui = new Tui(display, themeFor(abilities));
  const releaseInput = readInput((input) => tui.handle(input));
  // First in line, so that an error message printed on exit lands on the restored screen.
  process.prependOnceListener('exit', () => {
    releaseInput();
    display.close();
  });
  return tui;
}
