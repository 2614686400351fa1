import { describe, expect, it } from 'vitest';
import { backstab } from '../../src/games/backstab/game.js';
import { stratego, strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { engineOf } from '../../src/players/create-player.js';
import { reviewGame } from '../../src/review/review.js';
import { explainStratego } from '../../src/review/stratego.js';
import { listVariants } from '../../src/store/variants.js';
import { SHIPPED_ONLY } from '../games/shipped.js';
import { classic, named, TOURNAMENT } from '../players/positions.js';
import { marshalOnBomb, moveNamed, played, QUICKLY, replayFrom, replayOf } from './games.js';

function review(replay, createAnalyst = engineOf(replay.game.name).createAnalyst, color = 'red') {
  return reviewGame(replay, { color, budget: QUICKLY, createAnalyst });
}

/** Calls every move even, except as `ratings` has it: by ply, then by move. */
function scripted(ratings, chanceOf = (_view) => 0.5) {
  return () => ({
    chanceOf,
    rateMoves: ({ moves, plies }) =>
      moves
        .map((move) => ({ move, chance: 0.5, ...ratings[plies + 1]?.[named(move)] }))
        .sort((a, b) => b.chance - a.chance),
  });
}

it('reviews either side on every board of both games', async () => {
  const rulesets = [stratego, backstab].flatMap((game) => listVariants(game, SHIPPED_ONLY).variants);
  for (const [index, ruleset] of rulesets.entries()) {
    const replay = replayOf(await played(ruleset, 'recruit', 'recruit', 16, index));
    const color = index % 2 ? 'red' : 'blue';
    const { chances, turningPoints } = review(replay, undefined, color);
    expect(chances).toHaveLength(replay.lastPly + 1);
    expect(chances.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
    for (const { ply, played: worse, best } of turningPoints) {
      expect(replay.log.view(color).history[ply - 1]).toMatchObject({ ...worse.move, color });
      expect(replay.viewAt(ply - 1, color).moves, ruleset.name).toContainEqual(best.move);
    }
  }
});

it("is the same whatever the opponent's unseen ranks were", async () => {
  const game = await played(TOURNAMENT, 'random', 'recruit', 60);
  const { pieces } = replayOf(game).viewAt(60, 'red');
  const unseen = game.armies.blue.filter(
    ({ square }) => pieces[square]?.moved === false && !('kind' in pieces[square]),
  );
  const blue = game.armies.blue.map((piece) =>
    unseen.includes(piece) ? { ...piece, kind: unseen.at(unseen.indexOf(piece) - 1).kind } : piece,
  );
  expect(blue).not.toEqual(game.armies.blue);
  expect(review(replayOf({ ...game, armies: { ...game.armies, blue } }))).toEqual(review(replayOf(game)));
});

it('finds the blunder in a game, and ends the chart at the result', () => {
  const { turningPoints, chances } = review(replayOf(marshalOnBomb()));
  expect(turningPoints[0]).toMatchObject({
    ply: 9,
    reason: 'The Marshal struck a known Bomb, which beats it.',
  });
  expect(chances.at(-1)).toBe(0.5);
});

it('finds no turning point within the noise of the chart', () => {
  const ratings = { 1: { 'b2-b3': { chance: 0.55 } }, 3: { 'e2-d2': { chance: 0.57 } } };
  const replay = replayFrom('a1=F b2=3 e1=4', 'j10=F j9=5', 'e1-e2 j9-j8 e2-e3 j8-j7');
  expect(review(replay, scripted(ratings)).turningPoints.map(({ ply }) => ply)).toEqual([3]);
});

it('counts a move that was missed on several turns once', () => {
  const moves = 'e1-e2 j9-j8 e2-e3 j8-j7 e3-e4 j7-j6 e4-e5 j6-j5';
  const missed = (chance) => ({ 'b2-b3': { chance } });
  const ratings = { 1: missed(0.8), 3: missed(0.9), 5: missed(0.7), 7: { 'e4-d4': { chance: 0.6 } } };
  const { turningPoints } = review(replayFrom('a1=F b2=3 e1=4', 'j10=F j9=5', moves), scripted(ratings));
  expect(turningPoints.map(({ ply, best }) => `${ply} ${named(best.move)}`)).toEqual(['3 b2-b3', '7 e4-d4']);
  expect(turningPoints[0].loss).toBeCloseTo(0.4);
});

it('tells an unlucky strike from a bad one', () => {
  const replay = replayFrom('a1=F e5=3 b5=7 a2=9', 'j10=F e6=* b6=9 j9=5', 'e5-e6 j9-j8 b5-b6');
  const ratings = {
    1: { 'e5-e6': { chance: 0.6, odds: { win: 0.8, tie: 0, loss: 0.2 } } },
    3: { 'b5-b6': { chance: 0.3, odds: { win: 0.1, tie: 0.1, loss: 0.8 } } },
  };
  const { strikes, turningPoints } = review(replay, scripted(ratings));
  expect(strikes).toMatchObject([
    { ply: 1, outcome: 'loss', sound: true, luck: 'unlucky' },
    { ply: 3, outcome: 'win', sound: false, luck: 'lucky' },
  ]);
  expect(turningPoints).toMatchObject([
    { ply: 3, reason: 'The Sergeant struck an unmoved piece at poor odds.' },
  ]);
});

it('samples a very long game, and still finds the move after which the chance fell', () => {
  const moves = 'e1-e2 j9-j8 e2-e1 j8-j9 '.repeat(5001);
  const replay = replayFrom('a1=F e1=4', 'j10=F j9=5', moves, strategoRuleset(classic, PRESETS[1994]));
  let asked = 0;
  const chanceOf = ({ plies }) => (++asked && plies < 15_001 ? 0.5 : 0.2);
  const { chances, turningPoints } = review(
    replay,
    scripted({ 15001: { 'e1-e2': { chance: 0.2 } } }, chanceOf),
  );
  expect([chances.length, chances[0], chances.at(-1)]).toEqual([20_005, 0.5, 0.2]);
  expect(asked).toBeLessThanOrEqual(2001);
  expect(turningPoints.map(({ ply }) => ply)).toEqual([15_001]);
});

it('judges a Backstab move that follows a pass, and sees a wipe-out that was missed', () => {
  const rows = ['o--...x', '---....', '---....', '.......', '.......', '.......', '.......'];
  const board = (text) =>
    backstab.parseTerms({
      variant: `backstab 1\nname test\n${text.map((row) => `row ${row}\n`).join('')}`,
      switches: {},
    }).value;
  const after = (ruleset, moves) => {
    const steps = moves.split(' ').map(ruleset.parseStep);
    return review(replayOf({ ruleset, armies: { red: [], blue: [] }, steps }));
  };
  expect(after(board(rows), 'g7-g6 pass g6-g5 pass').chances).toHaveLength(3);

  const open = board(['x......', '.......', '...o...', '.......', '.......', '.......', '......x']);
  const [point] = after(open, 'g1-g2').turningPoints;
  expect(point).toMatchObject({ ply: 1, best: { chance: 1 }, reason: expect.stringContaining('forced win') });
});

describe('the reason for a turning point', () => {
  // Blue's Marshal on e6 and Miner on j6 are known, from the Scouts that they took.
  const { viewAt } = replayFrom(
    'a1=F d4=3 f7=4 e5=9 j5=9 i4=5 j7=6 b2=7',
    'j10=F e7=1 i6=8 a3=9 b9=5 c3=6',
    'e5-e6 e7-e6 j5-j6 i6-j6',
  );
  const view = viewAt(4, 'red');
  const rated = (name, more = {}) => ({ move: moveNamed(name), chance: 0.5, ...more });
  const sure = { odds: { win: 1, tie: 0, loss: 0 } };
  const replied = (name) => ({ reply: moveNamed(name) });

  it.each([
    [rated('f7-f6'), rated('f7-f8'), 'The Major walked into a known Marshal, which could take it: e6-f6.'],
    [
      rated('d4-d3', replied('c3-d3')),
      rated('d4-e4'),
      'The Colonel walked into an unmoved piece, which might take it: c3-d3.',
    ],
    [rated('i4-i3', replied('a3-a1')), rated('b2-a2'), 'This let Blue reach the Flag, by a3-a1.'],
    [
      rated('i4-i3'),
      rated('j7-j6', sure),
      'This missed a capture: the Lieutenant could take a known Miner on j6.',
    ],
    [rated('i4-i3'), rated('i4-i5'), 'The Captain could have closed in on a known Miner on j6.'],
  ])('case %#', (worse, better, reason) => {
    expect(explainStratego(view, worse, better)).toContain(reason);
  });

  it('names a piece that was left to be taken, and the reply', () => {
    const threatened = replayFrom('a1=F f7=4 e5=9 a3=5', 'j10=F e7=1', 'e5-e6 e7-e6 a3-a4 e6-f6').viewAt(
      4,
      'red',
    );
    expect(explainStratego(threatened, rated('a4-a5'), rated('f7-f8'))).toBe(
      'This left the Major to be taken by a known Marshal: f6-f7.',
    );
  });
});
