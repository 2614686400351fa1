import type { View } from '../games/game.js';
import { backstabRoster } from './backstab/roster.js';
import type { Roster } from './roster.js';
import { strategoRoster } from './stratego/roster.js';

const ROSTERS: readonly Roster<View>[] = [strategoRoster, backstabRoster];

/** A thread is told its game by name, since code cannot be sent to it. */
export function rosterOf(game: string): Roster<View> {
  const roster = ROSTERS.find((each) => each.game.name === game);
  if (!roster) throw new RangeError(`There are no players for ${game}.`);
  return roster;
}
