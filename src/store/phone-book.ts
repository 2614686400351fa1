/** The phone book: a text file of lines to call, each with its settings and its login script. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CHARSETS, type Charset } from '../base/charset.js';
import { Failure, orFail } from '../base/failure.js';
import { parseName } from '../base/name.js';
import { malformed, OK, ok, type Result } from '../base/result.js';
import { GUEST_KINDS, type GuestKind } from '../base/terminal-kinds.js';
import { choiceAmong, listed, printable, quoted } from '../base/text.js';
import { makeAddress } from '../lines/address.js';
import { dialCommand, initCommand } from '../lines/modem-dialogue.js';
import { type NamedLine, parseTcpLine } from '../lines/open.js';
import { VIAS, type Via } from '../link/pacer.js';
import { PRIVATE_FILE, readTextFile, withHome, writeWhole } from './files.js';
import type { Folders } from './folders.js';
import { makeStep, parseStep, STEP_WORDS, type Step } from './login-steps.js';
import { makeSetting, settingsOf } from './phone-book-values.js';
import { DATA_BITS, FLOWS, PARITIES, type PortOptions, parseBaud, STOP_BITS } from './prefs.js';

const VERSION = 1;
const MAX_BYTES = 256 * 1024;
const MAX_TITLE_CHARS = 30;
const MAX_DELAY_MS = 10_000;

/** Each means what the command line's option of that name means. */
export interface EntryOptions extends PortOptions {
  readonly dial?: string;
  readonly answer?: boolean;
  readonly init?: string;
  readonly guest?: GuestKind;
  readonly charDelay?: number;
  readonly lineDelay?: number;
  readonly charset?: Charset;
  readonly via?: Via;
  readonly table?: string;
  readonly name?: string | undefined;
}

export interface PhoneEntry {
  readonly name: string;
  readonly line: NamedLine;
  readonly options: EntryOptions;
  readonly script: readonly Step[];
}

/** A line of the file that is neither blank nor a comment. */
interface Row {
  readonly number: number;
  readonly text: string;
}

type Parser<T> = (text: string, word: string) => Result<T>;

const LINES = new Map<string, Parser<NamedLine>>([
  ['port', (text, word) => (text ? ok({ type: 'serial', path: withHome(text) }) : lacksValue(word))],
  ['connect', (text) => parseTcpLine('connect', text)],
  ['listen', (text) => parseTcpLine('listen', text)],
  ['exec', (command, word) => (command ? ok({ type: 'exec', command }) : lacksValue(word))],
]);

/** In the order in which they are written. */
const OPTIONS = new Map<string, readonly [keyof EntryOptions, Parser<unknown>]>([
  ['baud', ['baud', parseBaud]],
  ['parity', ['parity', oneOf(PARITIES)]],
  ['data-bits', ['dataBits', oneOf(DATA_BITS)]],
  ['stop-bits', ['stopBits', oneOf(STOP_BITS)]],
  ['flow', ['flow', oneOf(FLOWS)]],
  ['dial', ['dial', parseNumber]],
  ['answer', ['answer', (text) => (text ? malformed('"answer" stands alone on its line') : ok(true))]],
  ['init', ['init', initCommand]],
  ['guest', ['guest', (text, word) => (text ? oneOf(GUEST_KINDS)(text, word) : ok(true))]],
  ['char-delay', ['charDelay', parseDelay]],
  ['line-delay', ['lineDelay', parseDelay]],
  ['charset', ['charset', oneOf(CHARSETS)]],
  ['via', ['via', oneOf(VIAS)]],
  ['table', ['table', (text, word) => (text ? ok(text) : lacksValue(word))]],
  ['name', ['name', parseName]],
]);

export function phoneBookPath(folders: Folders): string {
  return join(folders.config, 'phonebook.txt');
}

/** Empty if there is no file. Throws a Failure that names the line of any mistake. */
export function readPhoneBook(folders: Folders): PhoneEntry[] {
  const path = phoneBookPath(folders);
  return orFail(parsePhoneBook(textAt(path)), path);
}

export function findEntry(folders: Folders, name: string): PhoneEntry {
  const entries = readPhoneBook(folders);
  const entry = entries.find((each) => keyOf(each.name) === keyOf(name));
  if (entry) return entry;
  const names = entries.length > 0 ? listed(entries.map((each) => quoted(each.name))) : 'no entries yet';
  throw new Failure(
    `The phone book has no entry ${quoted(name)}.`,
    `${phoneBookPath(folders)} has ${names}.`,
  );
}

/** Adds the entry at the end, so that the owner's comments and layout stay. Throws a Failure if it cannot. */
export function addEntry(folders: Folders, entry: PhoneEntry): void {
  const path = phoneBookPath(folders);
  const name = parseTitle(entry.name);
  if (!name.ok) throw new Failure(`Cannot save it: ${name.reason}.`);
  if (readPhoneBook(folders).some((each) => keyOf(each.name) === keyOf(name.value))) {
    throw new Failure(`The phone book has ${quoted(name.value)} already.`, 'Choose another name.');
  }
  const before = textAt(path).trimEnd() || `version ${VERSION}`;
  const text = `${before}\n\n${makeEntry({ ...entry, name: name.value })}`;
  // Never write what would not load again.
  if (Buffer.byteLength(text) > MAX_BYTES) throw new Failure(`Cannot save it: ${path} is full.`);
  orFail(parsePhoneBook(text), path);
  writeWhole(path, text, existsSync(path) ? undefined : PRIVATE_FILE);
}

/** "555-0100 on /dev/ttyUSB0, through talk". */
export function describeEntry({ line, options: { dial, answer, via = 'direct' } }: PhoneEntry): string {
  const [word, place] = wordsOf(line);
  const call = dial ?? (answer ? 'answer' : word === 'listen' && word);
  return `${call ? `${call} on ` : ''}${place}${via === 'direct' ? '' : `, through ${via}`}`;
}

export function parsePhoneBook(text: string): Result<PhoneEntry[]> {
  const sections: Row[][] = [[]];
  for (const [index, line] of text.split('\n').entries()) {
    const row = { number: index + 1, text: printable(line).trim() };
    if (row.text.startsWith('[')) sections.push([]);
    if (row.text !== '' && !row.text.startsWith('#')) sections.at(-1)?.push(row);
  }
  const header = checkHeader(sections.shift() ?? []);
  if (!header.ok) return header;

  const entries = new Map<string, PhoneEntry>();
  for (const [title, ...rows] of sections as [Row, ...Row[]][]) {
    const entry = parseEntry(title, rows);
    if (!entry.ok) return entry;
    const { name } = entry.value;
    if (entries.has(keyOf(name))) return malformed(`there are two entries ${quoted(name)}`, title.number);
    entries.set(keyOf(name), entry.value);
  }
  return ok([...entries.values()]);
}

/** A book that was written by hand may lack the version. */
function checkHeader(rows: readonly Row[]): Result {
  for (const { number, text } of rows) {
    const version = /^version[\s=:]+(\d+)(?:\s+#.*)?$/i.exec(text)?.[1];
    if (!version) return malformed('an entry starts with its name in brackets. Example: [Club]', number);
    if (Number(version) > VERSION) {
      return malformed(`version ${Number(version)} of the phone book needs a newer Stratego`, number);
    }
  }
  return OK;
}

function parseEntry(title: Row, rows: readonly Row[]): Result<PhoneEntry> {
  const name = parseTitle(/^\[(.*?)]\s*(?:#.*)?$/.exec(title.text)?.[1] ?? '');
  if (!name.ok) return malformed(`${name.reason}, in brackets. Example: [Club]`, title.number);
  let line: NamedLine | undefined;
  const options: Record<string, unknown> = {};
  const script: Step[] = [];

  const read = (word: string, text: string): Result<unknown> => {
    const parseLine = LINES.get(word);
    const [key, parseOption] = OPTIONS.get(word) ?? [];
    if (parseLine) {
      const parsed = line ? malformed(`${quoted(name.value)} has a line already`) : parseLine(text, word);
      if (parsed.ok) line = parsed.value;
      return parsed;
    }
    if (key && parseOption) {
      const parsed = key in options ? malformed(`"${word}" is given twice`) : parseOption(text, word);
      if (parsed.ok) options[key] = parsed.value;
      return options.dial && options.answer ? malformed('an entry cannot both dial and answer') : parsed;
    }
    if (STEP_WORDS.includes(word)) {
      const parsed = parseStep(word, text, script);
      if (parsed.ok) script.push(parsed.value);
      return parsed;
    }
    // The line is not quoted, because it may be a password.
    const words = listed([...LINES.keys(), ...OPTIONS.keys(), ...STEP_WORDS], 'or');
    return malformed(`a line starts with one of these words, and then a space: ${words}`);
  };

  for (const [index, { word, value }] of settingsOf(rows.map(({ text }) => text)).entries()) {
    const result = read(word, value);
    if (!result.ok) return malformed(result.reason, rows[index]?.number);
  }
  if (options.guest && (line?.type === 'exec' || script.length > 0))
    return malformed(`${quoted(name.value)} is for a guest, so it takes no exec and no script`, title.number);
  if (line) return ok({ name: name.value, line, options, script });
  return malformed(`${quoted(name.value)} needs a line: ${listed([...LINES.keys()], 'or')}`, title.number);
}

function makeEntry({ name, line, options, script }: PhoneEntry): string {
  const settings = [...OPTIONS].flatMap(([word, [key]]) => {
    const value = options[key];
    return value ? [value === true ? word : makeSetting(word, `${value}`)] : [];
  });
  const rows = [`[${name}]`, makeSetting(...wordsOf(line)), ...settings, ...script.map(makeStep)];
  // A line break in a command would otherwise change what it does.
  if (rows.some((row) => /[\r\n]/.test(row)))
    throw new Failure('Cannot save a setting that has a line break.');
  return `${rows.join('\n')}\n`;
}

function wordsOf(line: NamedLine): [word: string, text: string] {
  if (line.type === 'serial') return ['port', line.path];
  return [line.type, line.type === 'exec' ? line.command : makeAddress(line.address)];
}

function parseTitle(text: string): Result<string> {
  const name = text.trim();
  if (name !== '' && [...name].length <= MAX_TITLE_CHARS) return ok(name);
  return malformed(`an entry needs a name of 1 to ${MAX_TITLE_CHARS} characters`);
}

/** Names that differ only in case or spacing are the same. */
function keyOf(name: string): string {
  return name.normalize().toLowerCase().trim().replace(/\s+/g, ' ');
}

function parseNumber(text: string): Result<string> {
  const command = dialCommand(text);
  return command.ok ? ok(text) : command;
}

export function parseDelay(text: string): Result<number> {
  if (/^\d+$/.test(text) && Number(text) <= MAX_DELAY_MS) return ok(Number(text));
  return malformed(
    `a delay is a whole number of milliseconds from 0 to ${MAX_DELAY_MS}, not ${quoted(text)}`,
  );
}

function oneOf<T extends string | number>(values: readonly T[]): Parser<T> {
  return (text, word) => {
    const value = choiceAmong(values, text);
    return value
      ? ok(value)
      : malformed(`"${word}" takes ${listed(values.map(String), 'or')}, not ${quoted(text)}`);
  };
}

function lacksValue(word: string): Result<never> {
  return malformed(`"${word}" needs something after it`);
}

function textAt(path: string): string {
  return existsSync(path) ? readTextFile(path, MAX_BYTES) : '';
}
