import type { Problem } from '../base/result.js';
import { ok, problem, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Entry } from '../game-log/entry.js';
import { parseEntry, parseSecret } from '../game-log/entry-text.js';
import { Ledger } from '../game-log/game-log.js';
import type { GameRecord } from '../game-log/record.js';
import type { Game, Switches, View } from '../games/game.js';

export interface Script<V extends View> {
  /** As it stood before the first entry. */
  readonly ledger: Ledger<V>;
  readonly entries: readonly { readonly entry: Entry; readonly line: number }[];
}

/** Reads the rest of a record with the rules of its game, but plays nothing. */
export function readScript<V extends View>(
  game: Game<V>,
  record: GameRecord,
  overrides: Switches = {},
): Result<Script<V>> {
  const { terms, lines, settled: _, ...header } = record;
  if (record.game !== game.name)
    return problem(`This is a game of ${quoted(record.game)}, not ${game.name}.`);
  const ruleset = game.parseTerms({ ...terms, switches: { ...terms.switches, ...overrides } });
  if (!ruleset.ok) return problem(`The record's variant is damaged: ${ruleset.reason}`);
  const [first, ...rest] = lines;
  const secret = first?.key === 'setup' ? parseSecret(ruleset.value.grid, first.value) : undefined;
  if (!secret) return problem('The set-up is damaged.', first?.number);
  const trouble = ruleset.value.checkSetup(record.color, secret.setup);
  if (trouble !== undefined) return problem(trouble, first?.number);
  const entries = [];
  for (const line of rest) {
    const entry = parseEntry(ruleset.value, line);
    if (!entry) return problem(`${quoted(`${line.key} ${line.value}`)} is not understood.`, line.number);
    entries.push({ entry, line: line.number });
  }
  // The header keeps the recorded terms whatever the overrides: the commitments are bound to them.
  return ok({ ledger: new Ledger({ ...header, terms, ...secret }, ruleset.value), entries });
}

/** Why a line of a record cannot be true. A proof was checked before it was written, so the fault is not its own. */
export function faultOf({ entry, line }: Script<View>['entries'][number], trouble: string): Problem {
  if (entry.type !== 'proof') return problem(trouble, line);
  return problem(
    `The record has been changed: this proof covers every line above it, the variant's too. ${trouble}`,
    line,
  );
}

/** The game as its record left it. */
export function restoreLedger<V extends View>(
  games: readonly Game<V>[],
  record: GameRecord,
): Result<Ledger<V>> {
  const game = games.find(({ name }) => name === record.game);
  if (!game) return problem(`This version does not know the game ${quoted(record.game)}.`);
  const script = readScript(game, record);
  if (!script.ok) return script;
  const { ledger, entries } = script.value;
  for (const { entry, line } of entries) {
    const trouble = ledger.add(entry);
    if (trouble !== undefined) return faultOf({ entry, line }, trouble);
  }
  return ok(ledger);
}
