/** Records of a game that goes on from an earlier position. Each is marked, so that it is never a clean win. */

import { type ByColor, byColor, type Color, opposite } from '../base/color.js';
import type { Entropy } from '../base/random.js';
import { ok, type Result, refusals } from '../base/result.js';
import type { Placement } from '../games/game.js';
import { commitmentTo, randomHex } from './digest.js';
import { type Entry, type Header, ID_BYTES, type Players, SALT_BYTES } from './entry.js';
import { makeEntry, makeHeader } from './entry-text.js';
import { type GameLog, LOST_TURN } from './game-log.js';
import { entryLines, type GameRecord, linesBefore, makeAssisted, textToAppend } from './record.js';

const refuse = refusals({
  'unknown-army': 'Playing on needs both armies, and one was never revealed.',
  'played-out': 'The game is over here. Step back to play on.',
  'lost-turn': 'A turn was lost on time before this move, which our rules cannot play. Step back.',
});

/** The text of a seat's record, cut off before the ply with this index. */
export function takenBack(record: GameRecord, log: GameLog, ply: number): string {
  const cut = [...entryLines(record)].filter(({ key }) => key === 'step')[log.stepsBefore(ply)];
  const kept = linesBefore(record, cut?.number);
  return kept + textToAppend(kept, makeAssisted('takeback'));
}

/** Both armies, if the game can be played on after this many plies. */
export function armiesToPlayOn(log: GameLog, plies: number): Result<ByColor<readonly Placement[]>> {
  const { red, blue } = log.ruleset.game.hasSecrets ? log.armies : { red: [], blue: [] };
  if (!red || !blue) return refuse('unknown-army');
  if (plies === log.plies && log.referee?.ending) return refuse('played-out');
  const lostTurn = log.steps.indexOf(LOST_TURN);
  return lostTurn >= 0 && lostTurn < log.stepsBefore(plies) ? refuse('lost-turn') : ok({ red, blue });
}

/** The lines of both seats' records, for a new game that begins with this many plies of another. */
export function playedOn(
  log: GameLog,
  plies: number,
  players: ByColor<Players>,
  entropy: Entropy,
): Result<ByColor<string[]>> {
  const armies = armiesToPlayOn(log, plies);
  if (!armies.ok) return armies;
  const { ruleset } = log;
  const turn = log.opening?.savedTurn;
  const squaresOf = (color: Color) => armies.value[color].map(({ square }) => square).sort((a, b) => a - b);
  const game = {
    game: ruleset.game.name,
    id: randomHex(entropy, ID_BYTES),
    terms: ruleset.terms,
    maxPlies: undefined,
  };
  const headers = byColor((color): Header => {
    const setup = { pieces: armies.value[color], saved: turn && { turn, enemy: squaresOf(opposite(color)) } };
    return {
      ...game,
      ...players[color],
      color,
      dialect: 'modern',
      salt: randomHex(entropy, SALT_BYTES),
      setup,
    };
  });
  const steps = log.steps.slice(0, log.stepsBefore(plies)).map((step): Entry => ({ type: 'step', step }));

  const linesOf = (color: Color): string[] => {
    const theirs = headers[opposite(color)];
    const entries: Entry[] = [
      { type: 'commit', digest: commitmentTo(theirs.setup.pieces, theirs.salt, theirs.color, theirs) },
      { type: 'squares', squares: squaresOf(theirs.color) },
      ...steps,
    ];
    return [
      ...makeHeader(ruleset.grid, headers[color]),
      ...makeAssisted('play-on'),
      ...entries.map((entry) => makeEntry(ruleset, entry)),
    ];
  };
  return ok(byColor(linesOf));
}
