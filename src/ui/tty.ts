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
  // Input ends when the terminal hangs up. With nothing else to wait for, Node would exit before the signal.
  for (const event of ['end', 'error']) stdin.on(event, () => process.emit('SIGHUP'));

  const capabilities = capabilitiesOf(process);
  const display = new Display(capabilities, () => tui.relayout());
  const tui = new Tui(display, themeFor(capabilities), capabilities.mouse);
  readInput(tui);

  // Raw mode comes first, because until then the Windows console swallows the request for mouse reports.
  const enter = (): void => {
    stdin.setRawMode(true);
    display.enter();
    tui.relayout();
  };
  const leave = (): void => {
    display.leave();
    stdin.setRawMode(false);
  };
  enter();
  if (process.platform !== 'win32') followJobControl(enter, leave);
  // Runs before other exit handlers, so that an error message that they print stays on the screen.
  process.prependOnceListener('exit', leave);
  return tui;
}

/** Gives the terminal to the shell while the process is stopped, and takes it back on `fg`. */
function followJobControl(enter: () => void, leave: () => void): void {
  const suspend = (): void => {
    leave();
    // With no listener left, this stops the process until it is continued. With no shell, it does nothing.
    process.kill(process.pid, 'SIGTSTP');
    process.once('SIGTSTP', suspend);
    enter();
  };
  process.once('SIGTSTP', suspend);
  process.on('SIGCONT', () => {
    // SIGSTOP gives no warning, so Node and blessed may believe that their modes still hold.
    leave();
    enter();
    // A stopped process is not told when the window changes.
    process.kill(process.pid, 'SIGWINCH');
  });
}

function readInput(tui: Tui): void {
  const decoder = new InputDecoder();
  const handle = tui.handle.bind(tui);
  let timer: NodeJS.Timeout | undefined;

  process.stdin.on('data', (bytes: Buffer) => {
    clearTimeout(timer);
    decoder.push(bytes).forEach(handle);
    const { timeoutMs } = decoder;
    if (timeoutMs !== undefined) timer = setTimeout(() => decoder.flush().forEach(handle), timeoutMs);
  });
}
