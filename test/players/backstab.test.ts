import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { backstab } from '../../src/games/backstab/game.js';
import { backstabEngine } from '../../src/players/backstab/engine.js';
import { playGame } from '../../src/players/play-game.js';
import { LEVELS } from '../../src/players/player.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants } from '../../src/store/variants.js';
import { resultOf } from '../e2e/table.js';
import { run, scratch } from '../support/screen.js';

const playerOf = (level, seed) =>
  backstabEngine.createLevel(level, seededRandom(seed), { thinkMs: 0, nodes: 300 });

it('finishes a game on every board, at every level', async () => {
  for (const [index, board] of listVariants(backstab, findFolders(scratch())).variants.entries()) {
    const players = {
      red: playerOf(LEVELS[index % LEVELS.length], index),
      blue: playerOf('sergeant', index),
    };
    const { ending } = await playGame(board, players, 5000);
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

it("lets a plug-in from the user's Backstab folder play in fastplay", async () => {
  const home = scratch();
  mkdirSync(join(home, 'players/backstab'), { recursive: true });
  const source =
    'export const move = ({ moves, squares }) => moves.find(({ to }) => squares[to] === "empty");';
  writeFileSync(join(home, 'players/backstab/first.mjs'), source);
  const args = [
    'fastplay',
    'first',
    'sergeant',
    '--game',
    'backstab',
    '--games',
    '2',
    '--seed',
    '1',
    '--json',
  ];
  expect(await resultOf(run(args, home))).toMatchObject({
    games: 2,
    players: ['first', 'sergeant'],
    forfeits: [0, 0],
  });
});
