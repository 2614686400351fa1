/** From a record back to a game log, checking every line on the way. */

import { COLOR_NAMES } from '../base/color.js';
import { malformed, ok, type Problem, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Game, Switches, View } from '../games/game.js';
import type { Entry } from './entry.js';
import { parseEntry, parseSecret } from './entry-text.js';
import type { GameRecord } from './record.js';
import { buildReplay, type Replay } from './replay.js';
import { SeatLog } from './seat-log.js';

interface NumberedEntry {
  readonly entry: Entry;
  readonly line: number;
}

/** The game as its record left it. */
export function restoreLog(games: readonly Game<View>[], record: GameRecord): Result<SeatLog> {
  const read = readEntries(games, record);
  if (!read.ok) return read;
  const { log, entries } = read.value;
  for (const next of entries) {
    const added = log.add(next.entry);
    if (!added.ok) return faultAt(next, added);
  }
  return ok(log);
}

/** Plays a record as far as its first illegal step, under its rules or with some of them changed. */
export function replayRecord(
  games: readonly Game<View>[],
  record: GameRecord,
  overrides: Switches = {},
): Result<Replay> {
  const read = readEntries(games, record, overrides);
  if (!read.ok) return read;
  const { log, entries } = read.value;
  const about = { title: `Your game as ${COLOR_NAMES[log.color]}`, color: log.color };
  const ordered = withRevealFirst(entries);
  for (const [index, next] of ordered.entries()) {
    const added = log.add(next.entry);
    if (added.ok) continue;
    if (next.entry.type !== 'step') return faultAt(next, added);
    const moves = ordered
      .slice(index)
      .filter(({ entry }) => 'step' in entry && log.ruleset.isMove(entry.step));
    const illegal = { ply: log.plies + 1, reason: added.reason };
    return ok(
      buildReplay(log, {
        ...about,
        plies: log.plies + Math.max(1, moves.length),
        illegal,
        ending: undefined,
      }),
    );
  }
  return ok(buildReplay(log, { ...about, ending: log.ending ?? record.settled?.ending }));
}

/** With the opponent's army known before the first step, a lie is found at the ply where it was told. */
function withRevealFirst(entries: readonly NumberedEntry[]): NumberedEntry[] {
  const isReveal = ({ entry }: NumberedEntry) => entry.type === 'proof' || entry.type === 'shown';
  const opened = entries.findIndex(({ entry }) => entry.type === 'squares') + 1;
  const rest = entries.slice(opened);
  return [...entries.slice(0, opened), ...rest.filter(isReveal), ...rest.filter((each) => !isReveal(each))];
}

/** The entries, and the log as it stood before the first. */
function readEntries(
  games: readonly Game<View>[],
  { terms, lines, settled: _, ...header }: GameRecord,
  overrides: Switches = {},
): Result<{ log: SeatLog; entries: NumberedEntry[] }> {
  const game = games.find(({ name }) => name === header.game);
  if (!game) return malformed(`This version does not know the game ${quoted(header.game)}.`);
  const ruleset = game.parseTerms({ ...terms, switches: { ...terms.switches, ...overrides } });
  if (!ruleset.ok) return malformed(`The record's variant is damaged: ${ruleset.reason}`);
  const [first, ...rest] = lines;
  const secret = first?.key === 'setup' ? parseSecret(ruleset.value.grid, first.value) : undefined;
  if (!secret) return malformed('The set-up is damaged.', first?.number);
  const fault = ruleset.value.checkSetup(header.color, secret.setup);
  if (fault !== undefined) return malformed(fault, first?.number);
  const entries = [];
  for (const line of rest) {
    const entry = parseEntry(ruleset.value, line);
    if (!entry) return malformed(`${quoted(`${line.key} ${line.value}`)} is not understood.`, line.number);
    entries.push({ entry, line: line.number });
  }
  // The header keeps the recorded terms whatever the overrides, because the commitments cover them.
  return ok({ log: new SeatLog({ ...header, terms, ...secret }, ruleset.value), entries });
}

/** A proof was checked before it was written, so if it fails now, an earlier line has been edited. */
function faultAt({ entry, line }: NumberedEntry, { reason }: Problem): Problem {
  const edited = "The record has been changed: this proof covers every line above it, the variant's too. ";
  return malformed(entry.type === 'proof' ? edited + reason : reason, line);
}
