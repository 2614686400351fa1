/** From a record back to a game log, checking every line on the way. */

import { COLOR_NAMES, COLORS } from '../base/color.js';
import { malformed, ok, type Problem, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Game, Switches, View } from '../games/game.js';
import { HUMAN } from './entry.js';
import { parseEntry, parseSecret } from './entry-text.js';
import { entryLines, type GameRecord, type RecordLine, unreadable } from './record.js';
import { buildReplay, type Replay } from './replay.js';
import { SeatLog } from './seat-log.js';

/** The game as far as its record's lines are good, and what is wrong with the first that is not. */
export function restoreLog(
  games: readonly Game<View>[],
  record: GameRecord,
): Result<{ log: SeatLog; damage?: Problem }> {
  const log = emptyLog(games, record);
  if (!log.ok) return log;
  for (const line of entryLines(record)) {
    const added = addLine(log.value, line);
    if (!added.ok) return ok({ log: log.value, damage: added });
  }
  return ok({ log: log.value });
}

/** Plays a record as far as its first illegal step, under its rules or with some of them changed. */
export function replayRecord(
  games: readonly Game<View>[],
  record: GameRecord,
  overrides: Switches = {},
): Result<Replay> {
  const empty = emptyLog(games, record, overrides);
  if (!empty.ok) return empty;
  const log = empty.value;
  let illegal: Replay['illegal'];
  let unplayed = 0;
  for (const line of withRevealFirst(record)) {
    const entry = illegal && parseEntry(log.ruleset, line);
    if (illegal && !entry) return unreadable(line);
    if (entry?.type === 'step' && log.ruleset.isMove(entry.step)) unplayed++;
    const added = illegal ? undefined : addLine(log, line);
    if (!added || added.ok) continue;
    if (line.key !== 'step' || added.code === 'malformed') return added;
    illegal = { ply: log.plies + 1, reason: added.reason };
    unplayed = 1;
  }
  const { color, playerName = '', opponentName = '' } = record;
  const title = `Your game as ${COLOR_NAMES[color]}${opponentName && ` against ${opponentName}`}`;
  const players = COLORS.map((side) => (side === color ? playerName : opponentName));
  const ending = illegal ? undefined : (log.ending ?? record.settled?.ending);
  const unfinishedAgainstPerson = !ending && !record.settled && (record.opponent ?? HUMAN) === HUMAN;
  const plies = log.plies + unplayed;
  return ok(buildReplay(log, { title, players, color, plies, illegal, ending, unfinishedAgainstPerson }));
}

/** With the opponent's army known before the first step, a lie is found at the ply where it was told. */
function* withRevealFirst(record: GameRecord): Generator<RecordLine> {
  const reveal = record.latest.get('proof') ?? record.latest.get('shown');
  for (const line of entryLines(record)) {
    if (line.number !== reveal?.number) yield line;
    if (line.key === 'squares' && reveal) yield reveal;
  }
}

function addLine(log: SeatLog, line: RecordLine): Result {
  const entry = parseEntry(log.ruleset, line);
  if (!entry) return unreadable(line);
  const added = log.add(entry);
  if (added.ok) return added;
  // A proof was checked before it was written, so if it fails now, an earlier line has been edited.
  const edited = "The record has been changed: this proof covers every line above it, the variant's too. ";
  return { ...added, reason: (entry.type === 'proof' ? edited : '') + added.reason, line: line.number };
}

function emptyLog(
  games: readonly Game<View>[],
  record: GameRecord,
  overrides: Switches = {},
): Result<SeatLog> {
  const { terms, setup, latest } = record;
  const game = games.find(({ name }) => name === record.game);
  if (!game)
    return malformed(
      `This version does not know the game ${quoted(record.game)}.`,
      latest.get('game')?.number,
    );
  // Migration: some stored records have this switch on a line of its own, which their commitments do not cover.
  const lastPair: Switches = latest.has('last-pair-draws') ? { 'last-pair-draw': true } : {};
  const ruleset = game.parseTerms({ ...terms, switches: { ...terms.switches, ...lastPair, ...overrides } });
  if (!ruleset.ok) {
    const lineBefore = latest.get('rules')?.number ?? 0;
    return malformed(`The record's variant is damaged: ${ruleset.reason}`, lineBefore + (ruleset.line ?? 0));
  }
  const secret = parseSecret(ruleset.value.grid, setup.value);
  if (!secret) return malformed('The set-up is damaged.', setup.number);
  const fault = ruleset.value.checkSetup(record.color, secret.setup);
  if (fault !== undefined) return malformed(fault, setup.number);
  // The header keeps the recorded terms whatever the overrides, because the commitments cover them.
  return ok(new SeatLog({ ...record, ...secret }, ruleset.value));
}
