import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';

export const PARITIES = ['none', 'even', 'odd', 'mark', 'space'] as const;
export type Parity = (typeof PARITIES)[number];

export const FLOWS = ['none', 'hardware', 'software'] as const;
export type Flow = (typeof FLOWS)[number];

/** Line 2 of the prefs. */
export interface SerialParameters {
  readonly parity: Parity;
  readonly dataBits: 7 | 8;
  readonly stopBits: 1 | 2;
  readonly flow: Flow;
  /** Leave the port unlocked, so that other programs may open it too. */
  readonly shared: boolean;
  /** The Amiga's high-speed mode. Kept in the file; today's drivers need no such switch. */
  readonly fast: boolean;
}

/** The slowest and fastest rates that termios names. */
const MIN_BAUD = 50;
const MAX_BAUD = 4_000_000;

const FLOW_SWITCHES: Readonly<Record<Flow, string>> = { none: '', hardware: '7', software: 'X' };

export function parseBaud(text: string): Result<number> {
  const baud = Number(text);
  if (/^\d+$/.test(text.trim()) && baud >= MIN_BAUD && baud <= MAX_BAUD) return ok(baud);
  return malformed(
    `the baud rate must be a whole number from ${MIN_BAUD} to ${MAX_BAUD}, not ${quoted(text)}. Example: 19200`,
  );
}

/** Reads "N81SF", and also the "8N1" that most other programs use. */
export function parseParameters(text: string): Result<SerialParameters> {
  const [letter = '', data = '', stop = '', ...switches] = text
    .replace(/[\s,-]/g, '')
    .toUpperCase()
    .replace(/^(\d)([A-Z])/, '$2$1');
  const refuse = (rule: string, found: string) => malformed(`${rule}, not ${quoted(found)}. Example: N81SF`);

  const parity = PARITIES.find((name) => letterOf(name) === letter);
  if (!parity) return refuse('the parity must be N, E, O, M or S', letter);
  if (data !== '7' && data !== '8') return refuse('the data bits must be 7 or 8', data);
  // The 1994 manual offers 0 stop bits, which no port can send.
  if (!/^[012]$/.test(stop)) return refuse('the stop bits must be 1 or 2', stop);
  const unknown = switches.find((char) => !'37XSF'.includes(char));
  if (unknown) return refuse('a switch must be 3, 7, X, S or F', unknown);
  const has = (char: string) => switches.includes(char);
  if (has('3') && has('7')) return refuse('the cable must have 3 wires or 7', text);

  return ok({
    parity,
    dataBits: data === '7' ? 7 : 8,
    stopBits: stop === '2' ? 2 : 1,
    flow: FLOWS.find((flow) => has(FLOW_SWITCHES[flow])) ?? 'none',
    shared: has('S'),
    fast: has('F'),
  });
}

export function makeParameters({ parity, dataBits, stopBits, flow, shared, fast }: SerialParameters): string {
  return [letterOf(parity), dataBits, stopBits, FLOW_SWITCHES[flow], shared ? 'S' : '', fast ? 'F' : ''].join(
    '',
  );
}

function letterOf(parity: Parity): string {
  return parity.charAt(0).toUpperCase();
}
