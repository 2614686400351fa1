import { describe, expect, it } from 'vitest';
import { Assessor } from '../../src/players/stratego/assessment.js';
import { shippedWeights } from '../../src/players/stratego/weights.js';
import { gameWith, level, named, square } from './positions.js';

const racesIn = (game) => new Assessor(shippedWeights(), true).assess(game.view()).races;
const scoreOf = (game, move, ours) =>
  racesIn(game).scoreOf({ from: square(move.split('-')[0]), to: square(move.split('-')[1]) }, ours);

describe('a raid on our Flag', () => {
  const minerComesFor = (red) => gameWith(`${red} j4=9`, 'j10=F j9=* i10=* a8=8').after('j4-j5 a8-a7');
  const WALLED = 'a1=F a2=* b1=*';

  it('is likelier the further off the guard is', () => {
    const [near, far] = ['b3', 'h4'].map((guard) =>
      racesIn(minerComesFor(`${WALLED} ${guard}=5`)).chanceOf(false),
    );
    expect(far).toBeGreaterThan(1.5 * near);
  });

  it('is no threat from a piece that cannot get through the Bombs', () => {
    const game = gameWith(`${WALLED} j4=9`, 'j10=F j9=* i10=* a8=5').after('j4-j5 a8-a7');
    expect(racesIn(game).chanceOf(false)).toBe(0);
  });

  it('calls the guard back, and no piece that would lose', () => {
    const game = minerComesFor(`${WALLED} f4=5 f2=S`);
    expect(scoreOf(game, 'f4-e4', false)).toBeGreaterThan(1);
    expect(scoreOf(game, 'f4-f5', false)).toBeLessThan(-1);
    expect(scoreOf(game, 'f2-f1', false)).toBeCloseTo(0);
  });

  it('draws the guard nearer at every step, from any distance', () => {
    for (const step of ['c3-b3', 'd3-c3', 'e3-d3', 'f3-e3', 'g3-f3', 'h3-g3'])
      expect(scoreOf(minerComesFor(`${WALLED} ${step.slice(0, 2)}=5`), step, false)).toBeGreaterThan(0);
  });

  it("clears the guard's way", () => {
    const cornered = minerComesFor(`${WALLED} f1=5 e1=S f2=* g1=*`);
    expect(scoreOf(cornered, 'e1-e2', false)).toBeGreaterThan(1);
  });

  it('is stopped, though it begins further off than the search sees', () => {
    for (const seed of [1, 2, 3]) {
      const game = gameWith(`${WALLED} e5=2 j4=9`, 'j10=F j9=* i10=* f8=9 a9=8').after(
        'j4-j5 f8-f9 j5-j6 a9-a8',
      );
      const marshal = level('marshal', seed, 1);
      for (const move of ['a8-a7', 'a7-a6', 'a6-a5', 'a5-a4', 'a4-a3', 'a3-a2']) {
        game.play(marshal.move(game.view()));
        if (game.referee.moves().map(named).includes(move)) game.after(move);
        else break;
      }
      if (game.referee.actor === 'red') game.play(marshal.move(game.view()));
      expect(game.view().pieces.filter((piece) => piece?.color === 'blue' && piece.moved)).toHaveLength(1);
    }
  });
});

it('a raid of ours gains with each step that keeps it ahead of the guard', () => {
  const game = gameWith('a1=F a2=* b1=* b5=8', 'a10=F a9=* b10=* j7=5').after('b5-b6 j7-j6');
  expect(scoreOf(game, 'b6-b7', true)).toBeGreaterThan(1);
  expect(scoreOf(game, 'b6-b5', true)).toBeLessThan(-1);
});
