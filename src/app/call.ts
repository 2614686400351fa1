/** The call on screen: ringing, connecting, logging in and calling again. `headless.ts` does the like with a log. */
import type { Result } from '../base/result.js';
import type { PhoneEntry } from '../store/phone-book.js';
import { portOptionsIn } from '../store/prefs.js';
import type { Context } from '../ui/context.js';
import { report } from '../ui/line-menu.js';
import { passwordAsker } from '../ui/phone-book.js';
import type { Monitor } from '../ui/terminal/monitor.js';
import type { TerminalScene } from '../ui/terminal/terminal-scene.js';
import type { Connection } from './connection.js';
import { LoginScript } from './login-script.js';
import type { Plan } from './plan.js';
import { keepReconnecting } from './reconnect.js';

/** Runs the plan's login script, if it has one, and shows the terminal when the script needs the player. */
export function loginOnScreen(
  { tui }: Context,
  plan: Plan,
  connection: Connection,
  terminal: TerminalScene,
  loggedIn: () => void,
): LoginScript {
  const askPassword = passwordAsker(tui, plan.entry?.name ?? '');
  const showTerminal = (): void => {
    connection.holdPackets(true);
    // Showing it again would close any dialog over it, and a password may be half typed there.
    if (!tui.isShowing(terminal)) tui.show(terminal);
  };
  return new LoginScript(plan, connection, terminal.monitor, {
    askPassword: (prompt) => {
      // The player should see who is asking.
      showTerminal();
      return askPassword(prompt);
    },
    waiting: (message) => tui.inform(message),
    ended: (result) => {
      if (result.ok) {
        loggedIn();
      } else if (result.code === 'dropped') {
        tui.warn(result.reason);
      } else {
        showTerminal();
        tui.warn(`${result.reason} Go on by hand.`);
      }
    },
  });
}

/** Keeps the screen up to date with the line, rings when the phone does, and makes a lost call again. */
export function watchModem({ tui, audio }: Context, connection: Connection): void {
  let wasRinging = false;
  const change = (): void => {
    const { ringing } = connection.modem;
    if (ringing && !wasRinging) audio.bell();
    wasRinging = ringing;
    tui.redraw();
  };
  connection.listen({ change });
  keepReconnecting(connection, { unattended: false, onAttempt: (outcome) => void report(tui, outcome) });
}

/** Reports on the first call. Resolves once that or a later one has connected, or may have. */
export async function connected(
  { tui }: Context,
  connection: Connection,
  first: Promise<Result<string>>,
): Promise<void> {
  await report(tui, first);
  await new Promise<void>((resolve) => {
    const change = (): void => {
      if (connection.modem.state !== 'online' && !connection.modem.mayBeInCall) return;
      stop();
      resolve();
    };
    const stop = connection.listen({ change });
    change();
  });
}

/** The current call, with no name yet. Nothing that the player has typed is in it, since that may be a password. */
export function callAsEntry(
  { options, settings, entry }: Plan,
  { choice: line, modem, via }: Connection,
  { charset }: Monitor,
): PhoneEntry | undefined {
  if (line.type === 'practice') return undefined;
  const current = {
    ...portOptionsIn(line.type === 'serial' ? settings.prefs : options),
    ...modem.callOptions,
    ...(options.table && { table: options.table }),
    charset,
    via,
  };
  return { name: '', line, options: current, script: entry?.script ?? [] };
}
