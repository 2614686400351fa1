import type { ByColor, Color } from '../src/base/color.js';
import { GameLog } from '../src/game-log/game-log.js';
import { buildReplay, type Replay } from '../src/game-log/replay.js';
import { openingOf, type Ruleset, type View } from '../src/games/game.js';
import { playGame } from '../src/players/play-game.js';
import type { Player } from '../src/players/player.js';

const MAX_PLIES = 2000;

/** Plays a game, and returns it for a look at each ply. */
export async function played<V extends View>(
  ruleset: Ruleset<V>,
  players: ByColor<Player<V>>,
  color: Color = 'red',
): Promise<Replay<V>> {
  const { armies, steps, ending } = await playGame(ruleset, players, MAX_PLIES);
  const log = new GameLog(ruleset, armies);
  log.start(openingOf(armies));
  log.playAll(steps);
  return buildReplay(log, { title: 'A game of the benchmark', color, ending });
}
