/** What the screen shows of a call: rings, redials, logins, and text that arrives during a game. */
import { OK } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import type { LoginResult } from '../../call/login.js';
import { report } from '../../ui/menus/line.js';
import { PlainText } from '../../ui/terminal/plain-text.js';
import { Prompt } from '../../ui/widgets/dialogs.js';
import type { LineSession } from './line-session.js';

/** Text that has no end of line is shown after this much silence. */
const UNFINISHED_TEXT_MS = 3000;

/** A command to a modem, or its news of a call. The status bar says what comes of them. */
const MODEM_TALK = /^(?:\+*AT|CONNECT\b|RING$|NO CARRIER$)[^a-z]*$/;

export function showCallNews(session: LineSession): void {
  const { call } = session;
  const { tui, audio } = session.context;
  let wasRinging = false;
  call.listen({
    change: () => {
      const { ringing } = call.modem;
      if (ringing && !wasRinging) audio.bell();
      wasRinging = ringing;
      tui.redraw();
    },
    // A line that stays down is already reported in the status bar.
    calledAgain: (outcome) => (outcome.ok || outcome.code !== 'down') && void report(tui, outcome),
    loginWaits: (message) => tui.inform(message),
    loginEnded: (result) => showLogin(session, result),
  });
  // The practice modem's welcome is for its terminal, and would only puzzle a player at the board.
  if (call.kind !== 'practice') showPlainText(session);
}

function showLogin(session: LineSession, result: LoginResult): void {
  const { tui } = session.context;
  if (result.ok) {
    if (session.game && session.showsTerminal) session.showBoard();
    tui.inform(session.game ? result.value : `${result.value} Agree on colours, then press Ctrl-T.`);
  } else if (result.code === 'dropped' || result.code === 'hung-up') {
    tui.warn(result.reason);
  } else {
    session.call.takeKeyboard();
    revealTerminal(session);
    tui.warn(`${result.reason} Go on by hand.`);
  }
}

/** Copies readable text from the line to the board's messages, unless the terminal is showing it. */
function showPlainText(session: LineSession): void {
  const { tui, settings } = session.context;
  const plainText = new PlainText(settings.prefs.markers, (text) => {
    if (session.call.modem.trouble || MODEM_TALK.test(text)) return;
    session.game?.screen.log.addWords('line', `[line] ${text}`, 'dim');
    tui.redraw();
  });
  const timer = setTimeout(() => plainText.flush(), UNFINISHED_TEXT_MS).unref();
  const show = (output: string): void => {
    if (session.showsTerminal) return;
    plainText.write(output);
    timer.refresh();
  };
  session.terminal.monitor.listen({ show });
}

/** If the terminal is showing, it is left alone: `show` closes dialogs, and one may hold half a password. */
function revealTerminal({ context, terminal, showsTerminal }: LineSession): void {
  if (!showsTerminal) context.tui.show(terminal);
}

/**
 * Makes a function that asks for a password. If the call drops, the question stays open for the next
 * call: closing it would send the rest of the password to the terminal.
 */
export function passwordAsker(session: LineSession): (prompt: string) => Promise<string | undefined> {
  const { tui } = session.context;
  const name = session.plan.entry?.name ?? '';
  let asking: Promise<string | undefined> | undefined;
  return (prompt) => {
    // The player should see who is asking.
    revealTerminal(session);
    tui.inform('Logging in.');
    asking ??= new Promise<string | undefined>((resolve) => {
      const hint = `${name} asks ${quoted(prompt)}. Your answer is not stored, shown or logged.`;
      const submit = (password: string) => {
        resolve(password);
        return OK;
      };
      tui.open(
        new Prompt({ title: 'Password', hint, secret: true, submit, cancel: () => resolve(undefined) }),
      );
    }).finally(() => {
      asking = undefined;
    });
    return asking;
  };
}
