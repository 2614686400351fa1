/** The Tools dialog. Few players need these, so they are kept out of the menus. */

import { CHARSETS, type Charset } from '../../base/charset.js';
import { malformed } from '../../base/result.js';
import type { Call } from '../../call/call.js';
import type { Monitor } from '../../call/monitor.js';
import { withHome } from '../../store/files.js';
import { locate } from '../../store/folders.js';
import type { OwnContext } from '../context.js';
import type { Tui } from '../tui.js';
import { Chooser, type ChooserRow, Prompt } from '../widgets/dialogs.js';
import type { TerminalScreen } from './terminal-screen.js';

/** What an xterm sends for F1 to F10. */
export const FUNCTION_KEYS = ['OP', 'OQ', 'OR', 'OS', '[15~', '[17~', '[18~', '[19~', '[20~', '[21~'].map(
  (code) => `\x1b${code}`,
);

const CHARSET_NOTES: Readonly<Record<Charset, string>> = {
  utf8: 'Unix hosts of today',
  cp437: 'A BBS, or DOS',
  latin1: 'Older Unix hosts, and the Amiga',
};

export function openTools(context: OwnContext, terminal: TerminalScreen): void {
  const { tui } = context;
  const rows = () => [
    hexRow(terminal),
    charsetRow(tui, terminal.call),
    logRow(context, terminal.monitor),
    keyRow(tui, terminal),
    {
      label: 'Test the Line...',
      note: 'control wires, Break, loopback',
      pick: () => void terminal.lineTests.open(),
    },
  ];
  tui.open(new Chooser('Tools', rows));
}

function hexRow(terminal: TerminalScreen): ChooserRow {
  const pick = (): void => {
    terminal.showsHex = !terminal.showsHex;
  };
  return { label: 'Hex View', note: terminal.showsHex ? 'on' : 'off', pick };
}

function charsetRow(tui: Tui, call: Call): ChooserRow {
  const rows = CHARSETS.map((charset) => ({
    label: charset,
    note: CHARSET_NOTES[charset],
    pick: () => {
      call.charset = charset;
      tui.inform(`Character set: ${charset}.`);
    },
  }));
  const pick = () => tui.open(new Chooser('Character Set', () => rows, CHARSETS.indexOf(call.charset)));
  return { label: 'Character Set...', note: call.charset, pick };
}

function logRow({ tui, folders }: OwnContext, monitor: Monitor): ChooserRow {
  const { log, logTrouble } = monitor;
  if (log) {
    const stop = (): void => {
      monitor.log = undefined;
      tui.inform(`The log is in ${log.path}.`);
    };
    return { label: 'Stop the Log', note: log.path, pick: stop };
  }
  const submit = (text: string) =>
    text.trim()
      ? monitor.startLog(locate(withHome(text.trim()), folders))
      : malformed('Name a file, such as call.log.');
  const hint = 'From now on, what the terminal shows is added to this file as plain text.';
  const pick = () => tui.open(new Prompt({ title: 'Log', hint, initial: 'stratego.log', submit }));
  return { label: 'Log to a File...', note: logTrouble ?? 'off', pick };
}

function keyRow(tui: Tui, terminal: TerminalScreen): ChooserRow {
  const rows = FUNCTION_KEYS.map((code, index) => ({
    label: `F${index + 1}`,
    pick: () => terminal.send(code),
  }));
  const pick = () => tui.open(new Chooser('Send a Key', () => rows));
  return { label: 'Send a Key...', note: 'F1 to F10, in place of the macro', pick };
}
