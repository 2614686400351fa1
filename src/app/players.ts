import { randomInt } from 'node:crypto';
import { Failure, orFail, UsageFailure } from '../base/failure.js';
import { nameOrNone } from '../base/name.js';
import { capitalized, quoted } from '../base/text.js';
import { HUMAN, type Players } from '../game-log/entry.js';
import { rulesetOf } from '../games/catalog.js';
import type { Game, Ruleset, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { createPlayer, engineOf, isProgram } from '../players/create-player.js';
import { LEVELS, type Level, type ManagedPlayer } from '../players/player.js';
import type { ComputerHost } from '../seats/computer.js';
import type { Folders } from '../store/folders.js';
import { listPlugins, type PluginFile } from '../store/plugins.js';
import { practiceOpponentOf, readRecord } from '../store/records.js';
import { type LineKind, lineKindOf } from '../store/saved-games.js';
import type { GameChoice, Place, Plan } from './plan.js';

const HINT_LEVEL: Level = 'marshal';

/** A computer waits this long before it moves, so that the player can follow. A shorter --think shortens it. */
const PAUSE_MS = 300;

export const WHERE_PLAYED: Readonly<Record<LineKind, string>> = {
  practice: 'on the practice line',
  real: 'on a line to another player',
  guest: 'with a guest',
};

export interface ComputerOptions {
  readonly think: number;
  readonly seed?: number | undefined;
}

export function pluginsFor(game: Game<View>, folders: Folders): PluginFile[] {
  return listPlugins(game, folders, [HUMAN, ...LEVELS]);
}

/** Nothing is started until the player is asked to play. */
export function openPlayer(
  spec: string,
  game: Game<View>,
  folders: Folders,
  { think, seed }: ComputerOptions,
): ManagedPlayer<View> {
  const terms = { thinkMs: think, seed: seed ?? randomInt(2 ** 31), plugins: pluginsFor(game, folders) };
  return createPlayer(engineOf(game.name), spec, terms);
}

/** Returns the player's name, if there is such a player and it can play under these terms. */
export function checkPlayer(spec: string, ruleset: Ruleset<View>, folders: Folders): string {
  if (spec === HUMAN && !ruleset.game.hasSecrets) return HUMAN;
  if (spec === HUMAN) {
    throw new UsageFailure(
      `Two people cannot play ${ruleset.game.title} on one screen.`,
      'Each would see the other army.',
    );
  }
  let player: ManagedPlayer<View>;
  try {
    player = openPlayer(spec, ruleset.game, folders, { think: 0 });
  } catch (error) {
    throw error instanceof Failure ? new UsageFailure(error.message, error.advice) : error;
  }
  const playable = player.checkRuleset(ruleset);
  if (!playable.ok) throw new Failure(playable.reason);
  return player.name;
}

/** On the practice line, a computer player goes by its level, and two at one keyboard by their colours. */
export function goesByName({ player, opponent }: Players): boolean {
  return opponent === undefined || (player === undefined && opponent !== HUMAN);
}

/** What the screen calls a level or a plug-in. A program's command is no name. */
export function nameOfPlayer(spec: string): string {
  return spec === HUMAN || isProgram(spec) ? '' : nameOrNone(capitalized(spec));
}

/** For a computer player whose moves a person follows. */
export function pausingHost({ options }: Plan, onFailure: ComputerHost['onFailure']): ComputerHost {
  return { pauseMs: Math.min(PAUSE_MS, options.think), onFailure };
}

/** The move that the strongest level would make. */
export async function suggest(
  { folders, options }: Plan,
  { game }: Ruleset<View>,
  view: View,
): Promise<Move> {
  const player = openPlayer(HINT_LEVEL, game, folders, options);
  try {
    return await player.move(view);
  } finally {
    player.close();
  }
}

/**
 * The computer player on our side and whoever is at the far end of the practice line, if any. Throws a
 * Failure unless both can play this game. A saved game's own rules count, not the plan's.
 */
export function choosePlayers(
  plan: Plan,
  line: Place | undefined,
  { path, against }: Partial<GameChoice> = {},
): Players {
  const { player, folders } = plan;
  if (path !== undefined && line && line.type !== 'practice') checkBeganOn(kindOfLine(line), path, folders);
  const opponent = line?.type === 'practice' ? (against ?? opponentIn(plan, path, line.opponent)) : undefined;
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

export function kindOfLine({ type }: Place): LineKind {
  return type === 'practice' || type === 'guest' ? type : 'real';
}

function checkBeganOn(kind: LineKind, path: string, folders: Folders): void {
  const began = lineKindOf({ ...readRecord(path), path }, folders);
  if (began !== kind)
    throw new Failure(
      `That game was played ${WHERE_PLAYED[began]}.`,
      `It cannot go on ${WHERE_PLAYED[kind]}.`,
    );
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

/** Throws unless a computer player is named, as a headless run needs. */
export function headlessPlayer({ player }: { readonly player?: string }): string {
  if (player !== undefined) return player;
  throw new UsageFailure('--headless needs a computer player.', 'Add --player recruit, for example.');
}
