/**
 * A game record is text: a header, then one line for each entry. Every line ends in a semicolon, so
 * that a line cut short by a crash can never pass for a shorter one. See docs/records.md.
 */

import crc32 from 'crc/crc32';
import { COLORS } from '../base/color.js';
import { nameOrNone } from '../base/name.js';
import { malformed, ok, type Problem, type Result } from '../base/result.js';
import { printable, quoted } from '../base/text.js';
import { type Ending, REASONS } from '../games/game.js';
import { switchesOn } from './digest.js';
import { DIALECTS, ENTRY_TYPES, type Header, type Players } from './entry.js';
import { makeTimeControl, parseTimeControl } from './time-control.js';

const SIGNATURE = 'serial-stratego';
/** Earlier versions are read the same way: they only lack some kinds of line. Version 1 has no checksums or seal. */
const VERSION = 3;
const END = ';';
const PLAYER_KEYS = [
  ['player', 'player'],
  ['opponent', 'opponent'],
  ['player-name', 'playerName'],
  ['opponent-name', 'opponentName'],
] as const;
const HEADER_KEYS = [
  'game',
  'seat',
  ...PLAYER_KEYS.map(([key]) => key),
  'dialect',
  'max-plies',
  'last-pair-draws',
  'clock',
  'rules',
  'variant',
  'checksum',
];
const NON_ENTRY_KEYS = new Set([SIGNATURE, ...HEADER_KEYS, 'setup', 'assisted', 'settled']);
const KNOWN_KEYS = new Set([...NON_ENTRY_KEYS, ...ENTRY_TYPES]);
const WHOLE_LINE = /^([\w-]+)([^;]*);$/;
/** Many times the longest set-up. */
const MAX_LINE_CHARS = 32_000;
/** Finds an `assisted` line by any one of its words, so that damage cannot hide it. Skips quoted text and `settled`. */
const ASSISTED = /\n(?![ \t]*settled)[^"\n]*(?:assisted|takeback|play-on|hint)/i;
const SEAL = / #([\da-f]{8})$/;

export interface RecordLine {
  /** Counting from 1. */
  readonly number: number;
  /** Empty if the line is damaged. */
  readonly key: string;
  readonly value: string;
}

/** How a game stood when it was settled. It spares a list of games from playing through each one. */
interface Settlement {
  readonly variant: string;
  readonly plies: number;
  readonly ending: Ending;
}

/** A record, read as far as it can be without the rules of its game. */
export interface GameRecord extends Omit<Header, 'salt' | 'setup'> {
  readonly text: string;
  readonly setup: RecordLine;
  /** The last line with each keyword, except `step`. */
  readonly latest: ReadonlyMap<string, RecordLine>;
  /** The player had help. No damage to the record undoes that. */
  readonly assisted: boolean;
  /** Present if the game is over and there is nothing left to tell the opponent. */
  readonly settled: Settlement | undefined;
}

export function makeLine(key: string, ...words: readonly (string | number)[]): string {
  return `${[key, ...words].join(' ')}${END}`;
}

/** Any text as one word. Its semicolons are escaped, so only the end of a line has one. */
export function makeText(text: string): string {
  return JSON.stringify(text).replaceAll(END, '\\u003b');
}

export function parseText(value: string | undefined): string | undefined {
  try {
    const text: unknown = value && JSON.parse(value);
    return value && typeof text === 'string' ? text : undefined;
  } catch {
    return undefined;
  }
}

export function parseCount(word: string | undefined): number | undefined {
  return word !== undefined && /^\d{1,15}$/.test(word) ? Number(word) : undefined;
}

export function parseWord<T extends string>(words: readonly T[], word: string | undefined): T | undefined {
  return words.find((candidate) => candidate === word?.toLowerCase());
}

/** A CRC-32. It finds accidental damage, and is no defence against an edit. */
export function checksumOf(text: string): string {
  return crc32(text).toString(16).padStart(8, '0');
}

/** Covers what a proof depends on. Unnoticed damage there would end in an honest player being accused. */
function headerChecksum({ game, id, color, terms, salt }: Omit<Header, 'setup'>): string {
  return checksumOf([game, id, color, salt, ...switchesOn(terms), terms.variant].join('\n'));
}

export function makePreamble(header: Header): string[] {
  const { game, id, color, dialect, maxPlies, clock, terms } = header;
  const switches = Object.entries(terms.switches).map(([name, on]) => `${name}=${on ? 'on' : 'off'}`);
  return [
    makeLine(SIGNATURE, 'record', VERSION),
    makeLine('game', game, id),
    makeLine('seat', color),
    ...makePlayers(header),
    makeLine('dialect', dialect),
    ...(maxPlies === undefined ? [] : [makeLine('max-plies', maxPlies)]),
    ...(clock ? [makeLine('clock', makeTimeControl(clock))] : []),
    makeLine('rules', ...switches),
    ...terms.variant.split('\n').map((line) => makeLine('variant', makeText(line))),
    makeLine('checksum', headerChecksum(header)),
  ];
}

/** A line for each player whose name differs from the one in `before`. */
export function makePlayers(players: Players, before: Players = {}): string[] {
  return PLAYER_KEYS.flatMap(([key, field]) => {
    const name = players[field];
    return name === undefined || name === (before[field] ?? '') ? [] : [makeLine(key, makeText(name))];
  });
}

/** The line is written twice, so that it outlasts the loss of either. */
export function makeAssisted(how: 'takeback' | 'play-on' | 'hint' | 'earlier'): string[] {
  return Array(2).fill(makeLine('assisted', how));
}

export function makeSettlement({ variant, plies, ending }: Settlement): string {
  const detail = ending.detail === undefined ? [] : [makeText(ending.detail)];
  return makeLine('settled', variant, plies, ending.winner ?? 'nobody', ending.reason, ...detail);
}

function parseSettlement(value: string): Settlement | undefined {
  const fields = /^(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*(.*)$/.exec(value.replace(SEAL, ''));
  const [, variant, count, winner, word, text] = fields ?? [];
  const plies = parseCount(count);
  const reason = parseWord(REASONS, word);
  if (variant === undefined || plies === undefined || reason === undefined) return undefined;
  const detail = parseText(text);
  const result = { winner: parseWord(COLORS, winner) ?? null, reason };
  const ending = detail === undefined ? result : { ...result, detail: printable(detail) };
  return { variant: printable(variant), plies, ending };
}

/** The text that adds these lines to a record. A `settled` line is sealed with a checksum of all before it. */
export function textToAppend(before: string, lines: readonly string[]): string {
  let text = '';
  for (const line of lines) {
    const body = line.slice(0, -END.length);
    text += line.startsWith('settled ')
      ? `${body} #${checksumOf(before + text + body)}${END}\n`
      : `${line}\n`;
  }
  return text;
}

/** Whether the `settled` line can be believed without playing the game through. Version 1 has no seal. */
export function isSealed({ text, latest, settled }: GameRecord): boolean {
  const seal = SEAL.exec(latest.get('settled')?.value ?? '')?.[1];
  if (!settled || seal === undefined) return settled !== undefined && !latest.has('checksum');
  return seal === checksumOf(text.slice(0, text.lastIndexOf(' #')));
}

/** Tells our records from other people's. */
export function isRecord(text: string): boolean {
  return text.trimStart().slice(0, SIGNATURE.length).toLowerCase() === SIGNATURE;
}

/** A record that can be appended to: of this version, and without a last line that was cut short. */
export function forAppending(text: string): string {
  return `${text.slice(0, text.lastIndexOf(END) + 1)}\n`.replace(/record\s+\d\s*;/i, `record ${VERSION};`);
}

/** The record cut off before the line with this number, ready to be appended to. It keeps its `assisted` mark. */
export function linesBefore({ text, assisted }: GameRecord, number: number | undefined): string {
  const kept = forAppending(number ? text.split('\n', number - 1).join('\n') : text);
  return assisted && !ASSISTED.test(kept) ? kept + textToAppend(kept, makeAssisted('earlier')) : kept;
}

/** Reads the header. The entries are checked only when `entryLines` is walked. */
export function parseRecord(saved: string): Result<GameRecord> {
  if (!isRecord(saved)) return malformed('This is not a Serial Stratego game record.', saved ? 1 : undefined);
  const text = saved.replace(/\r\n?/g, '\n').trimEnd();
  const latest = new Map<string, RecordLine>();
  const variant: string[] = [];
  let damage: Problem | undefined;
  for (const line of linesOf(text, 'step ')) {
    const row = line.key === 'variant' ? parseText(line.value) : '';
    if (row === undefined) return malformed('A line of the variant must be in double quotes.', line.number);
    if (!KNOWN_KEYS.has(line.key)) {
      damage = unreadable(line);
      break;
    }
    if (line.key === 'variant') variant.push(row);
    latest.set(line.key, line);
  }
  const words = (key: string) =>
    latest
      .get(key)
      ?.value.toLowerCase()
      .split(/[\s=]+/) ?? [];

  const version = parseCount(words(SIGNATURE)[1]) ?? VERSION;
  if (version > VERSION) {
    const reason = `This record has version ${version}. It needs a newer Serial Stratego.`;
    return malformed(reason, latest.get(SIGNATURE)?.number);
  }
  const [game, id] = words('game');
  const color = parseWord(COLORS, words('seat')[0]);
  const dialect = parseWord(DIALECTS, words('dialect')[0]);
  const setup = latest.get('setup');
  if (!game || !id || !color || !dialect || !latest.has('rules') || !setup) {
    const bad = [!id && 'game', !color && 'seat', !dialect && 'dialect']
      .map((key) => key && latest.get(key))
      .find(Boolean);
    return bad
      ? unreadable(bad)
      : (damage ?? malformed('The start of this record is incomplete, so it holds no game.'));
  }
  const switches = words('rules').flatMap((word, at, all) =>
    /^o(n|ff)$/.test(word) ? [[all[at - 1], word === 'on']] : [],
  );
  const clockLine = latest.get('clock');
  const clock = clockLine && parseTimeControl(clockLine.value);
  if (clock && !clock.ok) return malformed(clock.reason, clockLine.number);
  const header = {
    game,
    id,
    color,
    dialect,
    terms: { variant: variant.join('\n'), switches: Object.fromEntries(switches) },
    maxPlies: parseCount(words('max-plies')[0]),
    clock: clock?.value,
    player: parseText(latest.get('player')?.value),
    opponent: parseText(latest.get('opponent')?.value),
    playerName: nameOrNone(parseText(latest.get('player-name')?.value)),
    opponentName: nameOrNone(parseText(latest.get('opponent-name')?.value)),
  };
  const [checksum] = words('checksum');
  if (checksum !== undefined && checksum !== headerChecksum({ ...header, salt: words('setup')[0] ?? '' })) {
    const reason = 'The game, its rules or the salt of the set-up do not match this checksum.';
    return malformed(reason, latest.get('checksum')?.number);
  }
  const last = parseLine(text.slice(text.lastIndexOf('\n') + 1).trim(), 0);
  const settled = last.key === 'settled' ? parseSettlement(last.value) : undefined;
  return ok({ ...header, text, setup, latest, assisted: ASSISTED.test(text), settled });
}

/** The lines that are not the header's. They are made one at a time, since there may be half a million. */
export function* entryLines({ text }: GameRecord): Generator<RecordLine> {
  for (const line of linesOf(text)) if (!NON_ENTRY_KEYS.has(line.key)) yield line;
}

export function unreadable({ key, value, number }: RecordLine): Problem {
  const reason = key ? 'is not understood.' : `is damaged: each line has a keyword, and "${END}" at its end.`;
  return malformed(`${quoted(`${key} ${value}`.trim())} ${reason}`, number);
}

/** Leaves out blank lines, a last line that was cut short, and those that begin with `skipped`. */
function* linesOf(text: string, skipped?: string): Generator<RecordLine> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const lineFeed = text.indexOf('\n', start);
    const end = lineFeed < 0 ? text.length : lineFeed;
    const row = skipped && text.startsWith(skipped, start) ? '' : text.slice(start, end).trim();
    const line = row && parseLine(row, number);
    if (line && (lineFeed >= 0 || row.includes(END))) yield line;
    start = end + 1;
  }
}

function parseLine(line: string, number: number): RecordLine {
  const [, key = '', value = line] = (line.length <= MAX_LINE_CHARS && WHOLE_LINE.exec(line)) || [];
  return { number, key: key.toLowerCase(), value: value.trim() };
}
