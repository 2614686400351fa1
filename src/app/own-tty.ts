/** The terminal that this process was started on. */

import { STANDARD_SIZE } from '../ui/component.js';
import { type Capabilities, capabilitiesOfKind, isLinuxConsole, kindNamed } from '../ui/paint/theme.js';
import type { Tty, TtyListener } from '../ui/tty.js';

export function ownTty(): Tty | undefined {
  const { stdin, stdout } = process;
  if (!stdin.isTTY || !stdout.isTTY) return undefined;
  return {
    input: stdin,
    output: stdout,
    local: true,
    capabilities: capabilitiesOf(process.env),
    get size() {
      // A serial line has no size until someone runs stty.
      return { width: stdout.columns || STANDARD_SIZE.width, height: stdout.rows || STANDARD_SIZE.height };
    },
    claim(listener) {
      // Input ends when the terminal hangs up. With nothing else to wait for, Node would exit before the signal.
      for (const event of ['end', 'error']) stdin.on(event, () => process.emit('SIGHUP'));
      stdout.on('resize', listener.resize);
      stdin.setRawMode(true);
      if (process.platform !== 'win32') followJobControl(listener);
      return () => stdin.setRawMode(false);
    },
  };
}

/** Gives the terminal to the shell while the process is stopped, and takes it back on `fg`. */
function followJobControl(listener: TtyListener): void {
  const leave = (): void => {
    listener.suspend();
    process.stdin.setRawMode(false);
  };
  const enter = (): void => {
    process.stdin.setRawMode(true);
    listener.resume();
  };
  const suspend = (): void => {
    leave();
    // With no listener left, this stops the process until it is continued. With no shell, it does nothing.
    process.kill(process.pid, 'SIGTSTP');
    process.once('SIGTSTP', suspend);
    enter();
  };
  process.once('SIGTSTP', suspend);
  process.on('SIGCONT', () => {
    // SIGSTOP gives no warning, so Node may believe that raw mode still holds.
    leave();
    enter();
    // A stopped process is not told when the window changes.
    process.kill(process.pid, 'SIGWINCH');
  });
}

export function capabilitiesOf(
  env: NodeJS.ProcessEnv,
  { platform, version }: Pick<NodeJS.Process, 'platform' | 'version'> = process,
): Capabilities {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  const name = env.TERM ?? '';
  const { kind, color, mouse } = capabilitiesOfKind(kindNamed(name) ?? 'xterm');
  return {
    kind,
    name,
    unicode: locale ? /utf-?8/i.test(locale) : platform === 'win32',
    color: color && !isLinuxConsole(name) && !env.NO_COLOR,
    mouse: mouse && !isLinuxConsole(name) && (platform !== 'win32' || passesWindowsMouse(version)),
  };
}

/** From Node 22.17 and 24.2, raw mode also puts the Windows console in the mode that reports the mouse. */
function passesWindowsMouse(nodeVersion: string): boolean {
  const [major = 0, minor = 0] = nodeVersion.slice(1).split('.').map(Number);
  return major > 24 || (major === 24 && minor >= 2) || (major === 22 && minor >= 17);
}
