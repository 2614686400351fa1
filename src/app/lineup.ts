import { Failure, orFail } from '../base/failure.js';
import { quoted } from '../base/text.js';
import { rulesetOf } from '../games/catalog.js';
import type { LineChoice } from '../lines/open.js';
import { isProgram } from '../players/create-player.js';
import { practiceOpponentOf } from '../store/practice.js';
import { readRecord } from '../store/records.js';
import { checkPlayer } from './hire.js';
import type { Plan, Sitting } from './plan.js';

/** Who plays a game, besides the person at the keyboard. */
export interface Lineup {
  /** The computer player in this seat. */
  readonly player: string | undefined;
  /** Whoever is at the far end of the practice line. */
  readonly opponent: string | undefined;
}

/** Throws a Failure unless both can play this game: a saved one by its own terms, whatever the plan's are. */
export function lineupFor(plan: Plan, line: LineChoice | undefined, { path }: Partial<Sitting> = {}): Lineup {
  const { player, folders } = plan;
  const opponent = line?.type === 'practice' ? opponentIn(plan, path, line.opponent) : undefined;
  if (player === undefined && opponent === undefined) return { player, opponent };
  const ruleset = path === undefined ? plan.ruleset : orFail(rulesetOf(readRecord(path)), path);

  for (const [option, spec] of [
    ['--player', player],
    ['--against', opponent],
  ]) {
    if (spec === undefined) continue;
    checkPlayer(spec, ruleset, folders);
    if (path !== undefined && isProgram(spec)) {
      throw new Failure(
        `The program ${quoted(spec)} cannot join a game that has begun.`,
        `To go on, name another player: stratego --resume ${option} marshal`,
      );
    }
  }
  return { player, opponent };
}

/** A saved game goes on against the same opponent, unless the command line names another. */
function opponentIn({ options, folders }: Plan, path: string | undefined, offered: string): string {
  if (path === undefined) return offered;
  const earlier = practiceOpponentOf(path, folders);
  if (earlier !== undefined) return options.against ?? earlier;
  throw new Failure(
    'That game was not played on the practice line.',
    'Resume it on the line to its opponent.',
  );
}
