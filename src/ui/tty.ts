import { Failure } from '../base/failure.js';
import { InputDecoder } from './input/decoder.js';
import { Display } from './paint/display.js';
import { capabilitiesOf, themeFor } from './paint/theme.js';
import { Tui } from './tui.js';

/** Runs a Tui on stdin and stdout, and restores the user's terminal however the process exits. */
export function openTui(): Tui {
  const { stdin, stdout } = process;
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new Failure(
      'There is no terminal to draw on.',
      'Run it in a terminal, or see --headless in --help.',
    );
  }
  // After a hang-up every read fails, and the signal that follows ends the program.
  stdin.on('error', () => {});

  const capabilities = capabilitiesOf(process.env);
  const display = new Display(capabilities, () => tui.relayout());
  const tui = new Tui(display, themeFor(capabilities));
  const stopReading = readInput(tui);
  // Runs before other exit handlers, so that an error message that they print stays on the screen.
  process.prependOnceListener('exit', () => {
    stopReading();
    display.close();
  });
  return tui;
}

/** Reads keys and the mouse from stdin in raw mode. Returns a function that stops. */
function readInput(tui: Tui): () => void {
  const decoder = new InputDecoder();
  const handle = tui.handle.bind(tui);
  let timer: NodeJS.Timeout | undefined;

  const onData = (bytes: Buffer): void => {
    clearTimeout(timer);
    decoder.push(bytes).forEach(handle);
    const { timeoutMs } = decoder;
    if (timeoutMs !== undefined) timer = setTimeout(() => decoder.flush().forEach(handle), timeoutMs);
  };

  process.stdin.setRawMode(true).on('data', onData).resume();
  return () => {
    clearTimeout(timer);
    process.stdin.off('data', onData).setRawMode(false).pause();
  };
}
