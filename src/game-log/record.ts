/**
 * A game record is text: a header, then one line for each entry. Every line ends in a semicolon, so
 * that a line cut short by a crash can never pass for a shorter one. See docs/records.md.
 */

import { COLORS, type Color } from '../base/color.js';
import { malformed, ok, type Result } from '../base/result.js';
import { printable, quoted } from '../base/text.js';
import { type Ending, REASONS, type Terms } from '../games/game.js';
import { DIALECTS, type DialectName, type Header } from './entry.js';

const SIGNATURE = 'serial-stratego';
const VERSION = 1;
const END = ';';
const HEADER_KEYS = ['game', 'seat', 'player', 'dialect', 'max-plies', 'rules', 'variant'];
const WHOLE_LINE = /^([\w-]+)(.*);$/s;

export interface RecordLine {
  /** Counting from 1. */
  readonly number: number;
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
export interface GameRecord extends Pick<Header, 'game' | 'id' | 'maxPlies' | 'player'> {
  readonly color: Color;
  readonly dialect: DialectName;
  readonly terms: Terms;
  /** The set-up and the entries. */
  readonly lines: readonly RecordLine[];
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

export function parseText(value: string): string | undefined {
  try {
    const text: unknown = JSON.parse(value);
    return typeof text === 'string' ? text : undefined;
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

export function makePreamble({ game, id, color, player, dialect, maxPlies, terms }: Header): string[] {
  const switches = Object.entries(terms.switches).map(([name, on]) => `${name}=${on ? 'on' : 'off'}`);
  return [
    makeLine(SIGNATURE, 'record', VERSION),
    makeLine('game', game, id),
    makeLine('seat', color),
    ...(player === undefined ? [] : [makeLine('player', makeText(player))]),
    makeLine('dialect', dialect),
    ...(maxPlies === undefined ? [] : [makeLine('max-plies', maxPlies)]),
    makeLine('rules', ...switches),
    ...terms.variant.split('\n').map((line) => makeLine('variant', makeText(line))),
  ];
}

export function makeSettlement({ variant, plies, ending }: Settlement): string {
  const detail = ending.detail === undefined ? [] : [makeText(ending.detail)];
  return makeLine('settled', variant, plies, ending.winner ?? 'nobody', ending.reason, ...detail);
}

function parseSettlement(value: string): Settlement | undefined {
  const [, variant, count, winner, word, text] = /^(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*(.*)$/.exec(value) ?? [];
  const plies = parseCount(count);
  const reason = parseWord(REASONS, word);
  if (variant === undefined || plies === undefined || reason === undefined) return undefined;
  const detail = parseText(text ?? '');
  const result = { winner: parseWord(COLORS, winner) ?? null, reason };
  const ending = detail === undefined ? result : { ...result, detail: printable(detail) };
  return { variant: printable(variant), plies, ending };
}

/** Tells our records from other people's. */
export function isRecord(text: string): boolean {
  return text.trimStart().slice(0, SIGNATURE.length).toLowerCase() === SIGNATURE;
}

/** The text without a last line that was cut short. */
export function withoutTornTail(text: string): string {
  return text.slice(0, text.lastIndexOf(END) + 1);
}

/** A record with its steps left out, which is enough to list a settled game and far quicker to read. */
export function withoutSteps(text: string): string {
  const [first, last] = [text.indexOf('\nstep '), text.lastIndexOf('\nsettled ')];
  return first >= 0 && last > first ? text.slice(0, first) + text.slice(last) : text;
}

export function parseRecord(text: string): Result<GameRecord> {
  if (!isRecord(text)) return malformed('This is not a Serial Stratego game record.');
  const split = splitLines(text);
  if (!split.ok) return split;
  const [signature, ...lines] = split.value;
  const version = parseCount(signature?.value.split(/\s+/)[1]) ?? VERSION;
  if (version !== VERSION) {
    return malformed(
      `This record has version ${version}. It needs a newer Serial Stratego.`,
      signature?.number,
    );
  }
  const written = (key: string) => lines.find((line) => line.key === key)?.value;
  const first = (key: string) => written(key)?.toLowerCase();
  const [game, id] = first('game')?.split(/\s+/) ?? [];
  const color = parseWord(COLORS, first('seat'));
  const dialect = parseWord(DIALECTS, first('dialect'));
  const rules = first('rules');
  if (!game || !id || !color || !dialect || rules === undefined || first('setup') === undefined) {
    return malformed('The start of this record is incomplete, so it holds no game.');
  }
  const terms = parseTerms(lines, rules);
  if (!terms.ok) return terms;
  const last = lines.at(-1);
  return ok({
    game,
    id,
    color,
    dialect,
    maxPlies: parseCount(first('max-plies')),
    player: parseText(written('player') ?? ''),
    terms: terms.value,
    lines: lines.filter(({ key }) => key !== 'settled' && !HEADER_KEYS.includes(key)),
    settled: last?.key === 'settled' ? parseSettlement(last.value) : undefined,
  });
}

function splitLines(text: string): Result<RecordLine[]> {
  const rows = text.trimEnd().split(/\r\n?|\n/);
  const lines: RecordLine[] = [];
  for (const [index, row] of rows.entries()) {
    const line = row.trim();
    const [, key, value] = (line.endsWith(END) && WHOLE_LINE.exec(line)) || [];
    if (key !== undefined && value !== undefined) {
      lines.push({ number: index + 1, key: key.toLowerCase(), value: value.trim() });
    } else if (line !== '' && index < rows.length - 1) {
      return malformed(
        `${quoted(line)} is damaged: each line has a keyword, and "${END}" at its end.`,
        index + 1,
      );
    }
  }
  return ok(lines);
}

function parseTerms(lines: readonly RecordLine[], rules: string): Result<Terms> {
  const variant: string[] = [];
  for (const { key, value, number } of lines) {
    if (key !== 'variant') continue;
    const row = parseText(value);
    if (row === undefined) return malformed('A line of the variant must be in double quotes.', number);
    variant.push(row);
  }
  const words = rules.split(/[\s=]+/);
  const switches = words.flatMap((word, at) =>
    /^o(n|ff)$/.test(word) ? [[words[at - 1], word === 'on']] : [],
  );
  return ok({ variant: variant.join('\n'), switches: Object.fromEntries(switches) });
}
