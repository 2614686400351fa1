import { describe, expect, it } from 'vitest';
import { makeBoard, parseBoard } from '../../../src/games/backstab/board.js';
import { backstab } from '../../../src/games/backstab/game.js';
import { MAX_JUMPS } from '../../../src/games/backstab/position.js';
import { PASS } from '../../../src/games/backstab/referee.js';
import { findFolders } from '../../../src/store/folders.js';
import { listVariants } from '../../../src/store/variants.js';
import { scratch } from '../../support/screen.js';

const OPEN = 'x.....o ....... ....... ....... ....... ....... o.....x';
const fileOf = (rows) =>
  `backstab 1\nname test\n${rows
    .split(' ')
    .map((row) => `row ${row}\n`)
    .join('')}`;

function gameOn(rows) {
  const ruleset = backstab.parseTerms({ variant: fileOf(rows), switches: {} }).value;
  const referee = ruleset.start({ squares: { red: [], blue: [] } }, {}).value;
  const play = (steps) =>
    steps
      .split(' ')
      .map((step) => referee.apply(ruleset.parseStep(step)))
      .find(Boolean);
  return { referee, play };
}

// The counts are those published with libataxx.
it.each([
  ['x5o/7/7/7/7/7/o5x x 0 1', [16, 256, 6460, 155888, 4752668]],
  ['x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1', [14, 196, 4184, 86528, 2266352]],
  ['7/7/7/7/ooooooo/ooooooo/xxxxxxx x 0 1', [1, 75, 249, 14270, 452980]],
])('counts the move sequences from %s', (fen, counts) => {
  expect(counts.map((_, index) => backstab.perft(fen, index + 1).value)).toEqual(counts);
});

it('clones, jumps over anything, and flips the neighbours', () => {
  const { referee, play } = gameOn('x-.o... ...o... ....... ....... ....... ....... o.....x');
  expect(play('a7-c7 a1-b2')).toBeUndefined();
  expect(referee.summary()).toBe(`o.....x.o.....${'.'.repeat(21)}...x....-xx... red 0`);
});

it.each([
  ['a7-d7', 'clones one square, or jumps two'],
  ['g7-g6', 'no piece on g7'],
  ['a7-a7', 'a7 is not empty'],
  ['pass', 'only when there is no move'],
])('refuses %s', (step, reason) => {
  expect(gameOn(OPEN).play(step)).toContain(reason);
});

it('makes a side with no move pass, and gives a full board to the side with more', () => {
  const { referee, play } = gameOn('x--.o-- ------- ------- ------- ------- ------- -------');
  expect(referee.owed()).toBe(PASS);
  play('pass e7-d7');
  expect(referee.ending).toEqual({ winner: 'blue', reason: 'pieces', detail: '2 to 1' });
});

it('ends endless jumping by a count of the pieces', () => {
  const { referee, play } = gameOn(OPEN);
  for (let round = 0; round < MAX_JUMPS / 4; round++) expect(play('a7-a5 g7-g5 a5-a7 g5-g7')).toBeUndefined();
  expect(referee.ending).toMatchObject({ winner: null, detail: expect.stringContaining('100 jumps') });
});

describe('board files', () => {
  it('are shipped, the standard one first, and each reads back from its canonical text', () => {
    const { variants, problems } = listVariants(backstab, findFolders(scratch()));
    expect([variants.length, variants[0].name, problems]).toEqual([15, 'standard', []]);
    for (const { terms } of variants) expect(makeBoard(parseBoard(terms.variant).value)).toBe(terms.variant);
  });

  it('read the same in any case and spacing', () => {
    const typed = fileOf(OPEN).toUpperCase().replaceAll('.', ' .\t').replaceAll('\n', ' # note\r\n\r\n');
    expect(parseBoard(typed)).toEqual(parseBoard(fileOf(OPEN)));
  });

  it.each([
    [OPEN.replace('x.....o', 'x..?..o'), 3, '"?" is no square'],
    [OPEN.replace('o.....x', 'o....x'), 9, 'A row has 7 squares'],
    [`${OPEN} .......`, 10, 'A board has 7 rows, not 8'],
    [OPEN.replaceAll('o', '.'), 3, 'Each side needs a piece'],
  ])('name the line and the cause of a mistake (%#)', (rows, line, reason) => {
    expect(parseBoard(fileOf(rows))).toMatchObject({
      ok: false,
      line,
      reason: expect.stringContaining(reason),
    });
  });
});
