import { expect, it } from 'vitest';
import { MoveList } from '../../src/ui/board/move-list.js';
import { PLAIN_THEME } from '../../src/ui/paint/theme.js';

function listOf(plies: string[], ply: number) {
  const history = plies.map((each) => ({ color: each.split(':')[0] }));
  const presenter = { describePly: (_, index) => ({ notation: plies[index].split(':')[1] }) };
  const timeline = { latest: { view: { history, plies: plies.length } }, ply };
  return new MoveList(() => ({ presenter, timeline }))
    .rows(PLAIN_THEME, { width: 25, height: 5 })
    .map((row) => row.map(({ text }) => text).join(''));
}

it('keeps each side in its column when one passes, and the squares of a move that is too long', () => {
  expect(listOf(['blue:a1-a2', 'red:a7-a6', 'red:a6-a5 +2', 'blue:a10xb10 10>9'], 3)).toEqual([
    '  1            a1-a2     ',
    '  1 a7-a6                ',
    '  2>a6-a5 +2   a10xb10   ',
  ]);
});
