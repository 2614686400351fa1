import { describe, expect, it } from 'vitest';
import { total } from '../../src/base/numbers.js';
import { seededRandom } from '../../src/base/random.js';
import { neighborsOf } from '../../src/games/grid.js';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { playGame } from '../../src/players/play-game.js';
import { LEVELS } from '../../src/players/player.js';
import { createLevel } from '../../src/players/stratego/engine.js';
import { RememberedBoard } from '../../src/players/stratego/remembered-board.js';
import { generateSetup } from '../../src/players/stratego/setup-generator.js';
import { VARIANTS } from '../games/shipped.js';
import { classic, gameWith, kind, level, named, square, TOURNAMENT } from './positions.js';

const SEEDS = [1, 2, 3];

describe.each(Object.values(VARIANTS))('on the $name board', (variant) => {
  it.each(Object.keys(PRESETS))(
    'every level sets up and moves legally under the %s rules',
    async (preset) => {
      const ruleset = strategoRuleset(variant, PRESETS[preset]);
      for (const [index, name] of LEVELS.entries()) {
        const seats = [level(name, index, 100), level('recruit', index)];
        const [red, blue] = preset === '1994' ? seats : seats.reverse();
        // playGame throws on a set-up or a move that the referee refuses.
        const { plies, ending } = await playGame(ruleset, { red, blue }, 24);
        expect(plies === 24 || ending.winner !== null || ending.detail !== undefined).toBe(true);
      }
    },
  );

  it("recruit's games end by themselves, with no rule for a draw", async () => {
    const players = { red: level('recruit', 1), blue: level('recruit', 2) };
    expect((await playGame(strategoRuleset(variant, PRESETS[1994]), players, 3000)).plies).toBeLessThan(3000);
  });
});

describe('a set-up', () => {
  const setups = Array.from(
    { length: 300 },
    (_, seed) => generateSetup(classic, 'red', seededRandom(seed)).pieces,
  );
  const LANES = ['a4', 'b4', 'e4', 'f4', 'i4', 'j4'].map(square);
  const share = (test) => setups.filter(test).length / setups.length;
  const inLanes = (pieces, symbol) =>
    pieces.filter((piece) => piece.kind === kind(symbol) && LANES.includes(piece.square)).length;
  const kindsBeside = (pieces, symbol) => {
    const around = neighborsOf(classic, pieces.find((piece) => piece.kind === kind(symbol)).square);
    return around.map((next) => pieces.find((piece) => piece.square === next)?.kind);
  };

  it('walls the Flag in often, but not always', () => {
    const walled = share((pieces) => kindsBeside(pieces, 'F').every((each) => each === kind('*')));
    expect(walled).toBeGreaterThan(0.4);
    expect(walled).toBeLessThan(0.8);
  });

  it('sometimes has a Bomb in an open lane of the front row, but never the Flag', () => {
    expect(
      total(setups.map((pieces) => inLanes(pieces, '*'))) / (setups.length * LANES.length),
    ).toBeGreaterThan(0.02);
    expect(share((pieces) => inLanes(pieces, 'F') > 0)).toBe(0);
  });

  it('does not give the Spy away by the General', () => {
    expect(share((pieces) => kindsBeside(pieces, 'S').includes(kind('2')))).toBeLessThan(0.7);
  });

  it("varies even with the marshal's care, which favours some places", () => {
    const careful = Array.from(
      { length: 60 },
      (_, seed) => level('marshal', seed).setUp({ variant: classic, color: 'red' }).pieces,
    );
    for (const symbol of ['F', '1', '2', 'S']) {
      const squares = careful.map((pieces) => pieces.find((piece) => piece.kind === kind(symbol)).square);
      const commonest = Math.max(...squares.map((one) => squares.filter((other) => other === one).length));
      expect(commonest).toBeLessThan(0.4 * careful.length);
    }
  });

  it('is seldom the same, even in where the Flag and the Marshal stand', () => {
    const places = setups.map((pieces) =>
      ['F', '1'].map((each) => pieces.find((piece) => piece.kind === kind(each)).square),
    );
    expect(new Set(places.map(String)).size).toBeGreaterThan(50);
  });
});

describe.each(['sergeant', 'captain', 'general', 'marshal'])('%s', (name) => {
  const choices = (game) => SEEDS.map((seed) => named(level(name, seed).move(game.view())));

  it('takes a Flag that counting has given away', () => {
    const game = gameWith('a1=F e9=7 a4=1', 'e10=F j7=5').after('a4-a5 j7-j6');
    expect(choices(game)).toEqual(SEEDS.map(() => 'e9-e10'));
  });

  it('saves a piece from a stronger one that it knows', () => {
    const game = gameWith('a1=F a2=* b1=* e4=3 e5=9 j1=7', 'a10=F b10=* e6=1 j10=7').after('j1-j2 e6-e5');
    for (const move of choices(game)) expect(move).toMatch(/^e4-(d4|f4|e3)$/);
  });

  it('takes a weaker piece that it knows', () => {
    const game = gameWith('a1=F a2=* b1=* e4=3 e5=9 j1=7', 'a10=F b10=* e6=4 j10=7').after('j1-j2 e6-e5');
    expect(choices(game)).toEqual(SEEDS.map(() => 'e4-e5'));
  });
});

describe('the lower levels', () => {
  const seen = () => gameWith('a1=F e4=3 e5=9 j1=7', 'a10=F b10=* e6=1 j10=7').after('j1-j2 e6-e5');

  it('follow a piece that they have seen, and forget it in time', () => {
    const view = seen().after('j2-j3 e5-f5 j3-j4 j10-j9').view();
    expect(new RememberedBoard(view, 5).kindOn(square('f5'))).toBe(kind('1'));
    expect(new RememberedBoard(view, 4).kindOn(square('f5'))).toBeUndefined();
  });

  it('giveaway throws a piece at a stronger one', () => {
    expect(named(level('giveaway').move(seen().view()))).toBe('e4-e5');
  });

  it('sergeant protects a piece that cannot run', () => {
    const cornered = gameWith('j1=F a1=5 b1=* a2=9 b3=* c2=3 j4=7', 'a10=F b10=* j10=7 a3=4').after(
      'j4-j5 a3-a2',
    );
    expect(named(level('sergeant').move(cornered.view()))).toBe('c2-b2');
  });
});

describe('marshal', () => {
  it.each([
    ['digs out a walled-in Flag', 'a1=F a2=* b1=* e4=2 j1=8', 'a10=F b10=* a9=* j10=6'],
    ['corners the last piece that moves', 'a1=F a2=* b1=* e4=2 j1=3 f2=4', 'a10=F b10=* a9=* j10=6'],
  ])('%s', (_, red, blue) => {
    const game = gameWith(red, blue);
    const players = { red: level('marshal'), blue: level('marshal') };
    while (!game.referee.ending) game.play(players[game.referee.actor].move(game.view(game.referee.actor)));
    expect(game.referee.ending.winner).toBe('red');
  });

  it('takes a sure Flag at once, though it could first stop a raid and win a General', () => {
    const game = gameWith('a1=F e9=7 b3=1 b2=9', 'e10=F a4=2 j7=7').after('b2-c2 j7-j6 c2-d2 a4-a3');
    for (const seed of SEEDS) expect(named(level('marshal', seed).move(game.view()))).toBe('e9-e10');
  });

  it('keeps its Marshal off a piece that is likely to be a Bomb', () => {
    const game = gameWith('a1=F a2=* b1=* e9=1 j1=8 j2=8', 'e10=* a10=F b10=* a9=* j10=4 i10=5');
    expect(named(level('marshal').move(game.view()))).not.toBe('e9-e10');
  });

  it('chooses from the view alone: handed a game in the middle, it moves as if it had played it', async () => {
    const withoutNoise = () => createLevel('marshal', () => 0, { thinkMs: 0, nodes: 300 });
    const regular = withoutNoise();
    const red = {
      setUp: level('marshal').setUp,
      move(view) {
        const move = regular.move(view);
        if (view.plies % 20 === 0) expect(withoutNoise().move(structuredClone(view))).toEqual(move);
        return move;
      },
    };
    expect((await playGame(TOURNAMENT, { red, blue: level('recruit') }, 120)).plies).toBeGreaterThan(60);
  });
});
