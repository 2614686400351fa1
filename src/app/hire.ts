import { randomInt } from 'node:crypto';
import { Failure } from '../base/failure.js';
import { UsageFailure } from '../cli/exit.js';
import type { ComputerOptions } from '../cli/options/common.js';
import type { Game, Ruleset, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { hireFrom } from '../players/create-player.js';
import type { Level } from '../players/level.js';
import { LEVELS } from '../players/level.js';
import type { HiredPlayer } from '../players/player.js';
import { rosterOf } from '../players/rosters.js';
import type { Folders } from '../store/folders.js';
import type { PluginFile } from '../store/plugins.js';
import { listPlugins } from '../store/plugins.js';
import type { Plan } from './plan.js';

/** In place of a computer player: a person at this keyboard. */
export const HUMAN = 'human';
const ADVISER: Level = 'marshal';

export function pluginsFor(game: Game<View>, folders: Folders): PluginFile[] {
  return listPlugins(game, folders, [HUMAN, ...LEVELS]);
}

/** Nothing is started until the player is asked to play. */
export function hire(
  spec: string,
  game: Game<View>,
  folders: Folders,
  { think, seed }: ComputerOptions,
): HiredPlayer<View> {
  const terms = { thinkMs: think, seed: seed ?? randomInt(2 ** 31), plugins: pluginsFor(game, folders) };
  return hireFrom(rosterOf(game.name), spec, terms);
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
  let player: HiredPlayer<View>;
  try {
    player = hire(spec, ruleset.game, folders, { think: 0 });
  } catch (error) {
    throw error instanceof Failure ? new UsageFailure(error.message, error.advice) : error;
  }
  const objection = player.objectionTo(ruleset);
  if (objection) throw new Failure(objection);
  return player.name;
}

/** The move that the strongest level would make. */
export async function suggest(
  { folders, options }: Plan,
  { game }: Ruleset<View>,
  view: View,
): Promise<Move> {
  const adviser = hire(ADVISER, game, folders, options);
  try {
    return await adviser.move(view);
  } finally {
    adviser.close();
  }
}
