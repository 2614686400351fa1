import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COLORS } from '../../../src/base/color.js';
import { seededRandom } from '../../../src/base/random.js';
import { strategoRuleset } from '../../../src/games/stratego/game.js';
import { PRESETS } from '../../../src/games/stratego/rules.js';
import { checkSetup, groupedSetup, shuffledSetup, unplaced } from '../../../src/games/stratego/setup.js';
import { makeSetup, parseSetup } from '../../../src/games/stratego/setup-file.js';
import { VARIANTS } from '../shipped.js';
import { anyVariant } from './arbitrary.js';

const { classic, barrage, strathello, river } = VARIANTS;

it('deals a whole army into the home zone of any variant, and writes a file that reads back', () => {
  const bySquare = ({ pieces }) => pieces.toSorted((a, b) => a.square - b.square);
  fc.assert(
    fc.property(anyVariant, fc.constantFrom(...COLORS), fc.integer(), (variant, color, seed) => {
      for (const setup of [groupedSetup(variant, color), shuffledSetup(variant, color, seededRandom(seed))]) {
        expect(checkSetup(variant, color, setup).ok).toBe(true);
        expect(bySquare(parseSetup(variant, color, makeSetup(variant, color, setup)).value)).toEqual(
          bySquare(setup),
        );
      }
    }),
    { seed: 1 },
  );
});

it.each(COLORS)('groups the army of %s by rank, the strongest in front', (color) => {
  expect(makeSetup(classic, color, groupedSetup(classic, color)).replaceAll(' ', '')).toBe(
    'setup1\n1233444555\n5666677778\n8888999999\n99S******F\n',
  );
});

it.each(COLORS)('writes a left-right set-up of %s with the front on the right', (color) => {
  const rows = makeSetup(strathello, color, groupedSetup(strathello, color)).trim().split('\n');
  expect([rows.length, rows[1]]).toEqual([10, 'H D 3 2']);
});

it('counts what is still to be placed', () => {
  const pieces = groupedSetup(barrage, 'red').pieces.slice(0, 4);
  expect(unplaced(barrage, 'red', { pieces })).toEqual([0, 0, 0, 1, 1, 1, 1]);
});

describe('a preview', () => {
  const preview = (variant, setup) => strategoRuleset(variant, PRESETS[1994]).preview('red', setup);
  const blue = (view) => view.pieces.filter((piece) => piece?.color === 'blue');

  it('shows own pieces, and offers no move', () => {
    const view = preview(classic, groupedSetup(classic, 'red'));
    expect(view.pieces[30]).toEqual({ color: 'red', kind: 0, moved: false, revealed: false });
    expect(view.moves).toEqual([]);
  });

  it('shows the enemy only where its places are certain', () => {
    expect(blue(preview(classic, { pieces: [] }))).toEqual(
      new Array(40).fill({ color: 'blue', moved: false }),
    );
    expect(blue(preview(barrage, { pieces: [] }))).toEqual([]);
    expect(blue(preview(river, { pieces: [] })).filter((piece) => piece.revealed)).toHaveLength(1);
    expect(blue(preview(river, { pieces: [], saved: { enemy: [0, 1], turn: 'red' } }))).toHaveLength(2);
  });
});
