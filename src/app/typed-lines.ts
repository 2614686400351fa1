/** The lines that cannot be listed, and so have to be typed. */

import type { Result } from '../base/result.js';
import { ok } from '../base/result.js';
import { LOOPBACK, parseAddress } from '../lines/address.js';
import type { LineChoice } from '../lines/open.js';

export interface TypedLine {
  readonly label: string;
  readonly note: string;
  readonly hint: string;
  parse(text: string): Result<LineChoice>;
}

export const TYPED_LINES: readonly TypedLine[] = [
  {
    label: 'Another port...',
    note: 'one that is not listed',
    hint: 'Its path, such as /dev/ttyUSB0 or COM3.',
    parse: (path) => ok({ type: 'serial', path }),
  },
  {
    label: 'Connect over TCP...',
    note: 'to a friend, ser2net, a Wi-Fi modem, an emulator',
    hint: 'The host and the port, such as example.org:2323.',
    parse: (text) => tcp('connect', text),
  },
  {
    label: 'Listen on TCP...',
    note: 'and let the other player connect',
    hint: 'A port, such as 2323. Only this machine can call it, unless you give a host too: 0.0.0.0:2323.',
    parse: (text) => tcp('listen', text, LOOPBACK),
  },
  {
    label: 'Run a program...',
    note: 'such as ssh, talk or irc',
    hint: 'The command, such as: ssh example.org',
    parse: (command) => ok({ type: 'exec', command }),
  },
];

function tcp(type: 'connect' | 'listen', text: string, host?: string): Result<LineChoice> {
  const address = parseAddress(text, host);
  return address.ok ? ok({ type, address: address.value }) : address;
}
