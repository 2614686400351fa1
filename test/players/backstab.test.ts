import { expect, it } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { backstab } from '../../src/games/backstab/game.js';
import { backstabRoster } from '../../src/players/backstab/roster.js';
import { playBout } from '../../src/players/bout.js';
import { LEVELS } from '../../src/players/level.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants } from '../../src/store/variants.js';
import { scratch } from '../support/screen.js';

const playerOf = (level, seed) =>
  backstabRoster.createPlayer(level, seededRandom(seed), { thinkMs: 0, nodes: 300 });

it('finishes a game on every board, at every level', async () => {
  for (const [index, board] of listVariants(backstab, findFolders(scratch())).variants.entries()) {
    const players = {
      red: playerOf(LEVELS[index % LEVELS.length], index),
      blue: playerOf('sergeant', index),
    };
    const { ending } = await playBout(board, players, 5000);
    expect(ending.detail, board.name).toMatch(/^\d+ to \d+/);
  }
});

it.each(['captain', 'general', 'marshal'])('%s wipes the opponent out when it can', (level) => {
  const rows = ['x......', '.......', '...o...', '.......', '.......', '.......', '......x'];
  const variant = `backstab 1\nname test\n${rows.map((row) => `row ${row}\n`).join('')}`;
  const referee = backstab
    .parseTerms({ variant, switches: {} })
    .value.start({ squares: { red: [], blue: [] } }, {}).value;
  referee.apply(referee.stepFor(playerOf(level, 1).move(referee.view('red'))).value);
  expect(referee.ending).toMatchObject({ winner: 'red' });
});
