/** The text of stratego.prefs: nine lines, as the 1994 program reads them. */
import { malformed, ok, parsing, type Result, reject } from '../base/result.js';
import { printable, quoted } from '../base/text.js';
import type { SerialSettings } from '../lines/serial-settings.js';
import { DEFAULT_MARKERS, type Markers, parseMarkers } from '../link/codec/frame.js';

export const PARITIES = ['none', 'even', 'odd', 'mark', 'space'] as const;

export const FLOWS = ['none', 'hardware', 'software'] as const;

export const DATA_BITS = [7, 8] as const;
export const STOP_BITS = [1, 2] as const;

/** Line 2 of the prefs. */
interface SerialParameters extends Omit<SerialSettings, 'baud' | 'ignoreLock'> {
  /** The Amiga's shared mode. Kept in the file; the port is locked all the same. */
  readonly shared: boolean;
  /** The Amiga's high-speed mode. Kept in the file; today's drivers need no such switch. */
  readonly fast: boolean;
}

export interface Prefs extends SerialParameters, SerialSettings {
  readonly device: string;
  readonly unit: number;
  /** What takes the modem from a call to its command mode. */
  readonly escape: string;
  readonly hangup: string;
  readonly speech: string;
  readonly markers: Markers;
  readonly flags: number;
}

/** The prefs that the command line or an entry of the phone book can override. */
export type PortOptions = Partial<Pick<Prefs, (typeof PORT_OPTIONS)[number]>>;
const PORT_OPTIONS = ['baud', 'parity', 'dataBits', 'stopBits', 'flow'] as const;

export function portOptionsIn(options: PortOptions): PortOptions {
  return Object.fromEntries(PORT_OPTIONS.flatMap((name) => (options[name] ? [[name, options[name]]] : [])));
}

interface Entry {
  readonly text: string;
  readonly line: number;
}

const NO_SOUNDS_FLAG = 2;

/** The slowest and fastest rates that termios names. */
const MIN_BAUD = 50;
const MAX_BAUD = 4_000_000;

const FLOW_SWITCHES: Readonly<Record<Prefs['flow'], string>> = { none: '', hardware: '7', software: 'X' };

/** The nine lines in the order that the 1994 program reads them, each with an example. */
const LINES = [
  'the baud rate is missing. Example: 19200',
  'the serial parameters are missing. Example: N81SF',
  'the device is missing. Example: /dev/ttyUSB',
  "the modem's escape is missing. Example: +++",
  'the hang-up command is missing. Example: ath',
  'the unit is missing. Example: 0',
  'the speech device is missing. Example: SPEAK:',
  `the markers are missing. Example: ${DEFAULT_MARKERS}`,
  'the flags are missing. Example: 0',
] as const;

/** The dashed lines, with their captions, that enclose the listing in the 1994 manual. */
const DASHED_LINE = /(?<!\S)-{5,}.*?(?:\bline\.|$)/gm;

/** A `#` that stands alone. Within a word it may be a marker, or part of a command. */
const COMMENT = /(?<!\S)#(?!\S).*/g;

export function soundsOn(prefs: Prefs): boolean {
  return (prefs.flags & NO_SOUNDS_FLAG) === 0;
}

export function makePrefs(prefs: Prefs): string {
  const { baud, device, hangup, unit, speech, markers, flags } = prefs;
  const lines = [baud, makeParameters(prefs), device, prefs.escape, hangup, unit, speech, markers, flags];
  return lines.map((line) => `${printable(String(line))}\n`).join('');
}

export function parsePrefs(text: string): Result<Prefs> {
  const entries = inProgramOrder(entriesOf(text));
  // Blank lines are skipped, so a value that was left empty would be blamed on a later line.
  const lines = text.trimEnd().split('\n');
  const blank = lines.length === LINES.length ? lines.findIndex((line) => line.trim() === '') : -1;
  if (blank >= 0 && entries.length === LINES.length - 1) return malformed(LINES[blank] ?? '', blank + 1);

  const field = <T>(line: number, parse: (text: string) => Result<T>): T => {
    const entry = entries[line - 1];
    if (!entry) {
      const end = Math.max(0, ...entries.map((each) => each.line));
      reject(`the file needs nine lines, and ${LINES[entries.length]}`, end + 1);
    }
    const result = parse(entry.text);
    return result.ok ? result.value : reject(result.reason, entry.line);
  };
  return parsing(() => ({
    baud: field(1, parseBaud),
    ...field(2, parseParameters),
    device: field(3, ok),
    unit: field(6, parseUnit),
    escape: field(4, ok),
    hangup: field(5, ok),
    speech: field(7, ok),
    markers: field(8, parseMarkersLine),
    flags: field(9, parseFlags),
  }));
}

function entriesOf(text: string): Entry[] {
  const entries = text
    .replace(DASHED_LINE, '')
    .replace(COMMENT, '')
    .split('\n')
    .map((line, index) => ({ text: printable(line).trim(), line: index + 1 }))
    .filter((entry) => entry.text !== '');
  // A listing copied from a web page may have lost its line ends.
  const words = entries.flatMap(({ text, line }) => text.split(/\s+/).map((word) => ({ text: word, line })));
  return entries.length === 1 && words.length === LINES.length ? words : entries;
}

/** The manual's table puts the unit fourth, where its listing and the program put it sixth. */
function inProgramOrder(entries: readonly Entry[]): readonly Entry[] {
  const [fourth, fifth, sixth] = entries.slice(3);
  if (!fourth || !fifth || !sixth || parseUnit(sixth.text).ok) return entries;
  // A bad unit is blamed on the fourth line too, unless an escape such as +++ stands there.
  return /\w/.test(fourth.text) ? entries.toSpliced(3, 3, fifth, sixth, fourth) : entries;
}

export function parseUnit(text: string): Result<number> {
  if (/^\d{1,3}$/.test(text)) return ok(Number(text));
  return malformed(`the unit must be a whole number from 0 to 999, not ${quoted(text)}. Example: 0`);
}

export function parseMarkersLine(text: string): Result<Markers> {
  const markers = parseMarkers(text);
  return markers.ok ? markers : malformed(`${markers.reason}. Example: ${DEFAULT_MARKERS}`);
}

function parseFlags(text: string): Result<number> {
  if (/^[0-3]$/.test(text)) return ok(Number(text));
  return malformed(`the flags must be 0, 1, 2 or 3, not ${quoted(text)}. Example: 2 turns sounds off`);
}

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
  const expected = (rule: string, found: string) =>
    malformed(`${rule}, not ${quoted(found)}. Example: N81SF`);

  const parity = PARITIES.find((name) => letterOf(name) === letter);
  if (!parity) return expected('the parity must be N, E, O, M or S', letter);
  if (data !== '7' && data !== '8') return expected('the data bits must be 7 or 8', data);
  // The 1994 manual offers 0 stop bits, which no port can send.
  if (!/^[012]$/.test(stop)) return expected('the stop bits must be 1 or 2', stop);
  const unknown = switches.find((char) => !'37XSF'.includes(char));
  if (unknown) return expected('a switch must be 3, 7, X, S or F', unknown);
  const has = (char: string) => switches.includes(char);
  if (has('3') && has('7')) return expected('the cable must have 3 wires or 7', text);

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

function letterOf(parity: string): string {
  return parity.charAt(0).toUpperCase();
}
