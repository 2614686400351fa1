import { describe, expect, it } from 'vitest';
import { codeOf } from '../../src/games/grid.js';
import { Assessor } from '../../src/players/stratego/assessment.js';
import { Search } from '../../src/players/stratego/search.js';
import { shippedWeights } from '../../src/players/stratego/weights.js';
import { gameWith, square } from './positions.js';

function scoreOf(game, move, depth, changes = {}) {
  const weights = shippedWeights();
  const parameters = { ...weights.parameters, ...changes };
  const { evaluation } = new Assessor({ ...weights, parameters }, false).assess(game.view());
  return new Search(evaluation).scoreOf(codeOf(...move.split('-').map(square)), depth, -Infinity);
}

describe('the search', () => {
  it('counts a gamble that is put off apart from one that follows another', () => {
    const game = gameWith('a1=F j1=7 i8=4', 'a10=F b10=2 j10=9 i9=6 j9=6 i10=7 h9=7 h10=6');
    const putOff = (changes) => scoreOf(game, 'j1-j2', 3, changes);
    const now = (changes) => scoreOf(game, 'i8-i9', 3, changes);
    expect(putOff({ firstGambleShare: 0.9 })).toBeGreaterThan(putOff({ firstGambleShare: 0.1 }));
    expect(now({ firstGambleShare: 0.9 })).toBe(now({ firstGambleShare: 0.1 }));
    expect(now({ laterGambleShare: 0.9 })).toBeGreaterThan(now({ laterGambleShare: 0.1 }));
  });

  it('guards the wall of its Flag against a piece that is probably no Miner', () => {
    const game = gameWith('a1=F a2=* b1=* c2=2 j4=9', 'j10=F j9=* i10=* a4=8 h10=8 g10=9 f10=9').after(
      'j4-j5 a4-a3',
    );
    const worthOfGuard = (changes) => scoreOf(game, 'c2-b2', 2, changes) - scoreOf(game, 'c2-d2', 2, changes);
    expect(worthOfGuard()).toBeGreaterThan(worthOfGuard({ openDoorShare: 0 }) + 5);
  });
});
