import { describe, expect, it } from 'vitest';
import { orFail } from '../../../src/base/failure.js';
import { openingOf } from '../../../src/games/game.js';
import { stratego, strategoRuleset } from '../../../src/games/stratego/game.js';
import { PRESETS } from '../../../src/games/stratego/rules.js';
import { groupedSetup } from '../../../src/games/stratego/setup.js';
import { parseVariant } from '../../../src/games/stratego/variant-file.js';
import { VARIANTS } from '../shipped.js';
import { gameWith } from './positions.js';

const variantOf = (...lines) => orFail(parseVariant(['variant 1', 'name test', ...lines].join('\n')), 'test');
const BOARD = ['row bbbbb', 'row .....', 'row .....', 'row .....', 'row rrrrr'];
const ARMY = ['piece 1 1 step Marshal', 'piece 8 1 step Miner', 'piece 9 1 run Scout'];
const STILL = ['piece * 1 still Bomb', 'piece F 1 goal Flag', 'ranks * 1 8 9', 'strike 8 beats *'];
const small = {
  variant: variantOf(...BOARD, ...ARMY, ...STILL),
  red: '1a1 8b1 9c1 *d1 Fe1',
  blue: '1a5 8b5 9c5 *d5 Fe5',
  rules: { 'scout-strike': true, 'defender-occupies': false },
  fresh: true,
};

describe("Blue's seat, which cannot see Red's ranks", () => {
  it.each([
    ['a5-a4', "The piece on a5 is Blue's."],
    ['a1-b2', 'Pieces move along rows and columns, never diagonally.'],
    ['a1-a5', 'A strike on a5 must name the attacker.'],
    ['a1xa2 1', 'There is nothing to strike on a2.'],
    ['defends 1', "No piece of Red's is being struck."],
    ['?8388607', 'That is no step of this game.'],
    ['a1xa5 1', 'The piece on a1 has run, so it is no Marshal.'],
    ['a1-a4, b5-b4, a4xa5 8', 'The piece on a4 has run, so it is no Miner.'],
    ['c1-c2, c5xc2 9, defends *', 'The piece on c2 has moved, so it is no Bomb.'],
    ['c1-c2, c5xc2 9, defends F', 'The piece on c2 has moved, so it is no Flag.'],
    ['c1-c2, c5xc2 9, a1-a2', 'Red must first name the piece that is struck.'],
    ['a1-a3, b5-b4, b1-b3', 'Red has run with more pieces than can run.'],
    ['a1-a3, c5xc1 9, defends 9', 'Red has run with more pieces than can run.'],
    ['a1-a2, a5-a4, b1-b2, a4-a5, c1-c2, a5-a4, d1-d2', 'Red has moved more pieces than can move.'],
    ['a1-a2, c5xc1 9, defends *, c1-c2', 'The Bomb cannot move.'],
    ['a1-a2, c5xc1 9, defends 1, c1-c3', 'The Marshal moves one square at a time.'],
    ['a1xa5 9, defends 1, c5xc1 9, defends 9', "Red has shown more than the army's 1 Scout."],
    [
      'c1-c2, c5xc2 9, defends 1, c2-c3, b5-b4, c3-c4, a5-a4, c4xb4 8',
      'The piece on c4 is the Marshal, not the Miner.',
    ],
    ['no-move', 'Red still has a move.'],
    ['out-of-reach', 'Red has no ground to say that its goal is out of reach.'],
  ])('refuses the last of %s, and changes nothing', (steps, reason) => {
    const game = gameWith({ ...small, knows: ['blue'] });
    const all = steps.split(', ');
    for (const step of all.slice(0, -1)) expect(game.tell(step)).toBeUndefined();
    const before = [game.referee.summary(), structuredClone(game.referee.view('blue'))];
    expect(game.tell(all.at(-1))).toBe(reason);
    expect([game.referee.summary(), game.referee.view('blue')]).toEqual(before);
  });

  it('knows that a saved board still holds a Flag', () => {
    const game = gameWith({ red: 'Fa1 5c1', blue: '5a10 Fj10', knows: ['blue'] });
    expect(game.tell('c1-c2, a10-a9, a1-a2')).toBe('Red has no piece left that could be its goal.');
  });

  it('knows that a piece which has moved can move again', () => {
    const game = gameWith({ red: 'Fa1 5c1', blue: '5a10 Fj10', knows: ['blue'] });
    expect(game.tell('c1-c2, a10-a9, no-move')).toBe('Red still has a move.');
  });
});

describe('lies that a seat must believe, and the audit catches', () => {
  it.each([
    [small, 'd1-d2', 'The Bomb cannot move.'],
    [small, 'a1-a3', 'The Marshal moves one square at a time.'],
    [small, 'a1-a2, c5xc1 9, defends 1', 'The piece on c1 is the Scout, not the Marshal.'],
    [{ red: 'Fa1 5c1', blue: '5a10 Fj10' }, 'no-move', 'Red still has a move.'],
  ])('%#: %s', (board, steps, reason) => {
    expect(gameWith({ ...board, knows: ['blue'] }).tell(steps)).toBeUndefined();
    expect(gameWith(board).tell(steps)).toBe(reason);
  });
});

describe('a variant that only a goal wins', () => {
  const variant = variantOf(
    ...['row bbbb', 'row bbbb', 'row rrrr', 'row rrrr', 'piece 1 2 step Soldier', 'piece D 1 step Decoder'],
    ...['piece * 2 still Mine', 'piece H 1 goal Base', 'ranks * 1 D', 'strike D beats *', 'win goal'],
  );
  const walled = { variant, fresh: true, red: 'Ha1 *b1 *a2 Dc2 1d2 1d1', blue: 'Ha4 *b4 *a3 Dc3 1d3 1d4' };

  it('is drawn once both bases are walled in and the last Decoders are gone', () => {
    const game = gameWith(walled);
    expect(game.owed()).toBeUndefined();
    game.play('c2-c3');
    expect(game.referee.view('blue').moves).toEqual([]);
    game.tell(game.owed());
    expect(game.referee.view('red').hopeless).toEqual(['red']);
    expect(game.referee.ending).toBeUndefined();
    game.play('d3-c3');
    game.tell(game.owed());
    expect(game.referee.ending).toEqual({
      winner: null,
      reason: 'draw',
      detail: 'neither side can win any more',
    });
  });

  it('goes on while one base lies open', () => {
    const game = gameWith({ ...walled, red: 'Ha1 *b1 *b2 Dc2 1d2 1d1' });
    game.play('c2-c3');
    game.tell('out-of-reach, d3-c3');
    expect(game.owed()).toBeUndefined();
    expect(game.tell('out-of-reach')).toMatch(/no ground/);
  });

  it('gives no win by blockade to a side that can no longer win', () => {
    const game = gameWith({
      ...walled,
      red: 'Ha1 *b1 *b2 Dc2 1d2 1d1',
      rules: { 'defender-occupies': false },
    });
    game.play('c2-c3');
    game.tell('out-of-reach');
    game.play('d3-d2 d1-d2 d4-d3 d2-d3');
    game.tell(game.owed());
    expect(game.referee.ending).toMatchObject({ winner: null, reason: 'draw' });
  });

  it('has the audit catch a claim that is left out, and a seat one that comes too early', () => {
    expect(gameWith(walled).tell('c2xc3 D, defends D, d3-c3')).toBe(
      'Blue did not say that its goal is out of reach.',
    );
    expect(gameWith({ ...walled, knows: ['blue'] }).tell('out-of-reach')).toMatch(/no ground/);
  });
});

describe('the opening', () => {
  const ruleset = strategoRuleset(VARIANTS.barrage, PRESETS[1994]);
  const red = groupedSetup(VARIANTS.barrage, 'red').pieces;
  const { squares } = openingOf({ red, blue: groupedSetup(VARIANTS.barrage, 'blue').pieces });
  const rest = squares.blue.slice(1);

  it.each([
    [rest, undefined, 'Blue must place 8 pieces, not 7.'],
    [[...rest, 40], undefined, "a5 is outside Blue's home zone."],
    [[...rest, rest[0]], undefined, 'Two pieces are on i7.'],
    [[...rest, 100], undefined, 'A piece is off the board.'],
    [[42], 'blue', 'A piece is in the lake on c5.'],
    [[squares.red[0]], 'blue', 'Two pieces are on a4.'],
    [[], 'blue', 'Blue has 0 pieces on the board, and must have 1 to 8.'],
  ])('refuses Blue on %j', (blue, savedTurn, reason) => {
    expect(ruleset.start({ squares: { ...squares, blue }, savedTurn }, { red })).toMatchObject({
      ok: false,
      reason,
    });
  });

  it('refuses a revealed set-up that is not the one announced, or no army', () => {
    const moved = [{ ...red[0], square: 0 }, ...red.slice(1)];
    expect(ruleset.start({ squares }, { red: moved }).reason).toMatch(
      /not on the squares that were announced/,
    );
    const swollen = [{ ...red[0], kind: 1 }, ...red.slice(1)];
    expect(ruleset.start({ squares }, { red: swollen }).reason).toMatch(
      /missing 1 Marshal, and has 1 General too/,
    );
  });

  it('shows fixed pieces to both sides', () => {
    const variant = variantOf(...BOARD, ...ARMY, ...STILL, 'fixed red * c3');
    const { referee } = gameWith({ ...small, variant, knows: ['blue'] });
    expect(referee.view('blue').pieces[12]).toEqual({ color: 'red', kind: 3, moved: false, revealed: true });
    expect(referee.squares().red).toEqual([0, 1, 2, 3, 4, 12]);
  });

  it("knows only a seat's own losses on a saved board", () => {
    const { lost } = gameWith({ ...small, fresh: false, red: 'Fa1 9b1', blue: 'Fa5 1b5' }).referee.view(
      'red',
    );
    expect(lost).toEqual({ red: [1, 1, 0, 1, 0], blue: [0, 0, 0, 0, 0] });
  });
});

it('sums up the public state in a form that every release must keep', () => {
  const variant = variantOf('row bb', 'row rr', 'piece 1 1 step Marshal', 'piece F 1 goal Flag', 'ranks 1');
  const game = gameWith({ variant, red: 'Fa1 1b1', blue: 'Fa2 1b2', fresh: true });
  game.tell('b1xb2 1');
  expect(game.referee.summary()).toBe(
    '{"plies":0,"turn":"red","cells":[80,1600,2160,3184],"striking":{"from":1,"to":3},"lost":{"red":[0,0],"blue":[0,0]},"quietPlies":0,"hopeless":[]}',
  );
});

describe('terms', () => {
  const { terms } = strategoRuleset(VARIANTS.strathello, PRESETS.tournament);

  it('come back the same', () => {
    expect(stratego.parseTerms(terms).value.terms).toEqual(terms);
  });

  it('are refused with a rule that this version lacks, or a broken variant', () => {
    expect(stratego.parseTerms({ ...terms, switches: { fog: true } }).reason).toMatch(/rule "fog"/);
    expect(stratego.parseTerms({ ...terms, variant: 'variant 2' }).reason).toMatch(/newer/);
  });
});
