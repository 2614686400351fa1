import { COLOR_NAMES } from '../base/color.js';
import { ok, type Result } from '../base/result.js';
import type { Game, Switches, View } from '../games/game.js';
import type { Replay } from '../games/replay.js';
import { faultOf, readScript } from '../match/restore.js';
import type { Entry } from './entry.js';
import type { Ledger } from './game-log.js';
import type { GameRecord } from './record.js';

const isReveal = ({ type }: Entry) => type === 'proof' || type === 'shown';

/** Checks one of our own records from its first ply to its last, under its rules or with some changed. */
export function replayRecord<V extends View>(
  game: Game<V>,
  record: GameRecord,
  overrides: Switches = {},
): Result<Replay<V>> {
  const script = readScript(game, record, overrides);
  if (!script.ok) return script;
  const { ledger, entries } = script.value;
  // The opponent's reveal is taken before the first step, so that every frame shows its ranks.
  const opened = entries.findIndex(({ entry }) => entry.type === 'squares') + 1;
  const rest = entries.slice(opened);
  const ordered = [
    ...entries.slice(0, opened),
    ...rest.filter(({ entry }) => isReveal(entry)),
    ...rest.filter(({ entry }) => !isReveal(entry)),
  ];
  const frames = [ledger.view];
  const about = { title: `Your game as ${COLOR_NAMES[ledger.color]}`, game, grid: ledger.ruleset.grid };
  for (const [index, { entry, line }] of ordered.entries()) {
    const before = ledger.plies;
    const reason = ledger.add(entry);
    if (reason === undefined) {
      if (entry.type !== 'step' || ledger.plies > before) frames[ledger.plies] = ledger.view;
    } else if (entry.type === 'step') {
      const unplayed = ordered.slice(index).map((rest) => rest.entry);
      const plies = before + Math.max(1, countMoves(ledger, unplayed));
      return ok({
        ...about,
        frames,
        plies,
        illegal: { ply: before + 1, reason },
        ending: undefined,
      });
    } else {
      return faultOf({ entry, line }, reason);
    }
  }
  return ok({
    ...about,
    frames,
    plies: ledger.plies,
    illegal: undefined,
    ending: ledger.ending ?? record.settled?.ending,
  });
}

function countMoves<V extends View>({ ruleset }: Ledger<V>, entries: readonly Entry[]): number {
  return entries.filter((entry) => entry.type === 'step' && ruleset.isMove(entry.step)).length;
}
