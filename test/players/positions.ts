/** Positions and games for the tests of the players. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { byColor } from '../../src/base/color.js';
import { orFail } from '../../src/base/failure.js';
import { seededRandom } from '../../src/base/random.js';
import { openingOf } from '../../src/games/game.js';
import { makeSquare, parseSquare } from '../../src/games/grid.js';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { shortfall } from '../../src/games/stratego/setup.js';
import { parseKind } from '../../src/games/stratego/variant.js';
import { createLevel } from '../../src/players/stratego/engine.js';
import { VARIANTS } from '../games/shipped.js';

export const { classic } = VARIANTS;
export const TOURNAMENT = strategoRuleset(classic, PRESETS.tournament);

export const square = (name) => parseSquare(classic, name);
export const kind = (symbol) => parseKind(classic.kinds, symbol);
export const named = ({ from, to }) => `${makeSquare(classic, from)}-${makeSquare(classic, to)}`;

/** A level with a fixed budget, which a busy machine cannot disturb. */
export function level(name, seed = 1, nodes = 2000) {
  return createLevel(name, seededRandom(seed), { thinkMs: 0, nodes });
}

/** A classic game in which only these pieces are left, written as `a1=F e5=3`, with Red to move. */
export function gameWith(red, blue) {
  const texts = { red, blue };
  const armies = byColor((color) =>
    texts[color].split(' ').map((word) => ({ square: square(word.split('=')[0]), kind: kind(word.at(-1)) })),
  );
  const referee = orFail(
    TOURNAMENT.start({ ...openingOf(armies), savedTurn: 'red' }, armies),
    'the position',
  );
  const play = (move) => {
    referee.apply(orFail(referee.stepFor(move), named(move)));
    for (let owed = referee.owed(); owed !== undefined; owed = referee.owed()) referee.apply(owed);
  };
  return {
    referee,
    play,
    /** Plays moves written as `e5-e6 a9-a8`. */
    after(moves) {
      for (const move of moves.split(' '))
        play({ from: square(move.split('-')[0]), to: square(move.split('-')[1]) });
      return this;
    },
    /** As if the pieces that are missing had been taken in plain sight. */
    view(color = 'red') {
      const view = referee.view(color);
      const gone = byColor((side) => shortfall(classic, classic.armies[side], armies[side]));
      const lost = byColor((side) =>
        view.lost[side].map((count, index) => count + (side === color ? 0 : gone[side][index])),
      );
      return { ...view, lost };
    },
  };
}

/** A folder that is removed after the file's tests, and a way to put files in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stratego-players-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const write = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return { folder, write };
}
