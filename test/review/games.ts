/** Games for the tests of the review. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { byColor } from '../../src/base/color.js';
import { orFail } from '../../src/base/failure.js';
import { seededRandom } from '../../src/base/random.js';
import { makeFinishedRecord } from '../../src/game-log/finished-record.js';
import { GameLog } from '../../src/game-log/game-log.js';
import { buildReplay } from '../../src/game-log/replay.js';
import { openingOf } from '../../src/games/game.js';
import { engineOf } from '../../src/players/create-player.js';
import { playGame } from '../../src/players/play-game.js';
import { kind, square, TOURNAMENT } from '../players/positions.js';
import { scratch } from '../support/screen.js';

export const QUICKLY = { thinkMs: 0, nodes: 300 };

export function moveNamed(name: string) {
  const [from, to] = name.split('-').map(square);
  return { from, to };
}

function play(log, moves: string) {
  for (const name of moves.split(' ').filter(Boolean)) {
    orFail(log.move(moveNamed(name)), name);
    log.playOwed();
  }
}

/** A classic game in which only these pieces are left, written as `a1=F e5=3`, after moves written as `e5-e6`. */
export function replayFrom(red: string, blue: string, moves: string, ruleset = TOURNAMENT) {
  const armies = byColor((color) =>
    ({ red, blue })[color]
      .split(' ')
      .map((word) => ({ square: square(word.split('=')[0]), kind: kind(word.at(-1)) })),
  );
  const log = new GameLog(ruleset, armies);
  orFail(log.start({ ...openingOf(armies), savedTurn: 'red' }), 'The position');
  play(log, moves);
  return buildReplay(log, { title: '', color: 'red', ending: log.playedOut });
}

/** A Scout finds the Bomb on a7, and at ply 9 Red's Marshal strikes it. The ply limit then draws the game. */
export function marshalOnBomb() {
  const texts = {
    red: '9133444555 5666677778 8888299999 99S******F',
    blue: '*233444555 5666677778 8888999999 99S*****1F',
  };
  const armies = byColor((color) =>
    [...texts[color].replaceAll(' ', '')].map((symbol, at) => {
      const row = Math.floor(at / 10);
      return { square: 10 * (color === 'red' ? 3 - row : 6 + row) + (at % 10), kind: kind(symbol) };
    }),
  );
  const log = new GameLog(TOURNAMENT, armies, 9);
  log.start(openingOf(armies));
  play(log, 'a4-a7 j7-j6 b4-b5 i7-i6 b5-a5 j8-j7 a5-a6 i8-i7 a6-a7');
  const { steps, plies, maxPlies, playedOut: ending } = log;
  return { ruleset: TOURNAMENT, armies, steps, plies, maxPlies, ending, source: 'bomb' };
}

/** A seeded game between two levels. */
export async function played(ruleset, red: string, blue: string, maxPlies: number, seed = 1) {
  const random = seededRandom(seed);
  const players = byColor((color) =>
    engineOf(ruleset.game.name).createLevel({ red, blue }[color], random, QUICKLY),
  );
  return { ...(await playGame(ruleset, players, maxPlies)), ruleset, maxPlies, source: `${seed}` };
}

export function replayOf({ ruleset, armies, steps, maxPlies, ending }) {
  const log = new GameLog(ruleset, armies, maxPlies);
  orFail(log.start(openingOf(armies)), 'The set-ups');
  orFail(log.playAll(steps), 'The steps');
  return buildReplay(log, { title: '', color: 'red', ending });
}

/** The path of Red's record. An unfinished one lacks the ply limit, the result and Blue's army. */
export function saved(game, { opponent = 'human', unfinished = false } = {}) {
  const lines = makeFinishedRecord(unfinished ? { ...game, maxPlies: undefined } : game, 'red', { opponent });
  const path = join(scratch(), 'saved.game');
  writeFileSync(path, `${(unfinished ? lines.slice(0, -2) : lines).join('\n')}\n`);
  return path;
}
