import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { byColor } from '../../src/base/color.js';
import { orFail } from '../../src/base/failure.js';
import { total } from '../../src/base/numbers.js';
import { seededRandom } from '../../src/base/random.js';
import { GameLog } from '../../src/game-log/game-log.js';
import { openingOf } from '../../src/games/game.js';
import { allSquares } from '../../src/games/grid.js';
import { identityIn } from '../../src/games/stratego/cell.js';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { makeVariant, parseVariant } from '../../src/games/stratego/variant-file.js';
import { playGame } from '../../src/players/play-game.js';
import { Assessor } from '../../src/players/stratego/assessment.js';
import { FULL_ARMY_PLACEMENTS, SMALL_ARMY_PLACEMENTS } from '../../src/players/stratego/priors.js';
import { generateSetup } from '../../src/players/stratego/setup-generator.js';
import { Trust } from '../../src/players/stratego/trust.js';
import { shippedWeights } from '../../src/players/stratego/weights.js';
import { findFolders } from '../../src/store/folders.js';
import { VARIANTS } from '../games/shipped.js';
import { classic, gameWith, kind, level, square, TOURNAMENT } from './positions.js';

const evaluate = (view) => new Assessor(shippedWeights(), true).assess(view).evaluation;

function chance(game, name, symbol) {
  const { beliefs, info } = evaluate(game.view());
  return beliefs.guessAt(identityIn(info.board.at(square(name)))).chances[kind(symbol)];
}

const guessesIn = (beliefs) => allSquares(classic).flatMap((identity) => beliefs.guessAt(identity) ?? []);

describe('beliefs', () => {
  it('add up to one for each piece, and to what is left for each rank', async () => {
    const recruit = level('recruit');
    const views = [];
    const red = { ...recruit, move: (view) => views.push(view) && recruit.move(view) };
    await playGame(TOURNAMENT, { red, blue: level('sergeant') }, 100);
    const view = views.at(-1);
    const guesses = guessesIn(evaluate(view).beliefs);
    const rows = guesses.map(({ learnt }) => learnt);
    for (const row of [...rows, ...guesses.map(({ chances }) => chances)]) expect(total(row)).toBeCloseTo(1);
    classic.armies.blue.forEach((count, each) => {
      const seen = view.pieces.filter((piece) => piece?.color === 'blue' && piece.kind === each).length;
      expect(total(rows.map((row) => row[each]))).toBeCloseTo(count - seen - view.lost.blue[each], 1);
    });
  });

  it('about how our pieces look are those that the enemy holds, so they rest on no hidden rank', async () => {
    const { armies, steps } = await playGame(
      TOURNAMENT,
      { red: level('sergeant'), blue: level('recruit') },
      80,
    );
    const log = new GameLog(TOURNAMENT, armies);
    log.start(openingOf(armies));
    log.playAll(steps);
    const ours = guessesIn(evaluate(log.view('red')).enemyBeliefs);
    expect(ours.length).toBeGreaterThan(10);
    expect(ours).toEqual(guessesIn(evaluate(log.view('blue')).beliefs));
  });

  it('rule out a Bomb for a piece that has moved, and all but a Scout for one that has run', () => {
    const game = gameWith('a1=F j1=7', 'a10=F b10=* e7=5 f7=9 j10=9').after('j1-j2 e7-e6 j2-j3 f7-f4');
    expect(chance(game, 'e6', '*')).toBe(0);
    expect(chance(game, 'f4', '9')).toBeCloseTo(1);
  });

  const withKnownMajor = () =>
    gameWith('a1=F e4=4 j1=7', 'a10=F e5=9 e7=1 j10=7').after('e4-e5 j10-j9 j1-j2');

  it('take a piece that walks up to a known piece for a stronger one', () => {
    const shy = chance(withKnownMajor().after('e7-e8'), 'e8', '1');
    expect(chance(withKnownMajor().after('e7-e6'), 'e6', '1')).toBeGreaterThan(Math.max(0.5, 1.2 * shy));
  });

  it('think less of a piece that then leaves it alone', () => {
    const bold = chance(withKnownMajor().after('e7-e6'), 'e6', '1');
    expect(chance(withKnownMajor().after('e7-e6 j2-j3 j9-j8'), 'e6', '1')).toBeLessThan(0.9 * bold);
  });

  it('look for the Flag beside a Bomb', () => {
    const game = gameWith('a1=F b4=9 j1=7', 'c10=F b10=* h10=* e7=5').after('j1-j2 e7-e6');
    const before = chance(game, 'c10', 'F') / chance(game, 'h10', 'F');
    game.after('b4-b10 e6-e5');
    expect(chance(game, 'c10', 'F') / chance(game, 'h10', 'F')).toBeGreaterThan(1.5 * before);
  });

  it('count every kind of goal', () => {
    const text = makeVariant(VARIANTS.duel).replace(/^piece F.*/m, '$&\npiece H 1 goal Headquarters');
    const ruleset = strategoRuleset(orFail(parseVariant(text), 'the variant'), PRESETS.tournament);
    const armies = byColor((color) => generateSetup(ruleset.variant, color, seededRandom(1)).pieces);
    const { beliefs, info } = evaluate(
      orFail(ruleset.start(openingOf(armies), armies), 'the game').view('red'),
    );
    expect(total(info.theirs.map((each) => beliefs.goalChanceOn(each)))).toBeCloseTo(2, 0);
  });

  it('expect a whole wall where one Bomb is found, and so a Flag behind it', () => {
    const rows = { 10: '887F*78866', 9: '55*9*44*66', 8: '33*91*2S95', 7: '9997497589' };
    const blue = Object.entries(rows).flatMap(([row, kinds]) =>
      [...kinds].map((symbol, column) => `${'abcdefghij'[column]}${row}=${symbol}`),
    );
    const game = gameWith('a1=F e4=9 j1=7', blue.filter((piece) => !/^e[78]=/.test(piece)).join(' '));
    const guessesBy = (weights) => {
      const { beliefs } = new Assessor(weights, true).assess(game.view()).evaluation;
      return [beliefs.guessAt(square('f10')).chances[kind('*')], beliefs.goalChanceOn(square('e10'))];
    };
    game.after('e4-e9 a7-a6');
    const [bomb, flag] = guessesBy(shippedWeights());
    const [bombAlone, flagAlone] = guessesBy({ ...shippedWeights(), patterns: [] });
    expect(bomb).toBeGreaterThan(1.2 * bombAlone);
    expect(flag).toBeGreaterThan(1.2 * flagAlone);
  });

  it('never rule out a rank that counting allows', () => {
    const game = withKnownMajor().after('e7-e6');
    expect(chance(game, 'e6', '7')).toBeGreaterThan(0.05);
  });
});

describe('trust in what was learnt', () => {
  const after = (ranks, learnt) => {
    const trust = new Trust();
    for (let seen = 0; seen < ranks; seen++) trust.observe(learnt, 0.15);
    return trust.share;
  };

  it('grows while it foretells ranks better than counting does', () => {
    expect(after(10, 0.4)).toBeGreaterThan(0.9);
  });

  it('outlasts one surprise, and gives way to counting after several', () => {
    expect(after(1, 0.03)).toBeGreaterThan(0.6);
    expect(after(5, 0.03)).toBeLessThan(0.35);
  });
});

const SHARED = join(findFolders().shipped, '../shared/games');
const LETTERS = {
  B: 'Bomb',
  C: 'Spy',
  D: 'Scout',
  E: 'Miner',
  F: 'Sergeant',
  G: 'Lieutenant',
  H: 'Captain',
  I: 'Major',
  J: 'Colonel',
  K: 'General',
  L: 'Marshal',
  M: 'Flag',
};

describe.skipIf(!existsSync(SHARED))(
  "the placement tables (skipped without people's set-ups in ../shared/games)",
  () => {
    it.each([
      ['classic', FULL_ARMY_PLACEMENTS],
      ['barrage', SMALL_ARMY_PLACEMENTS],
    ])('are those of the %s set-ups', (name, table) => {
      const setups = gunzipSync(readFileSync(join(SHARED, `setups-${name}.txt.gz`)))
        .toString()
        .trim()
        .split(/\s+/);
      const counts = {};
      for (const setup of setups) {
        for (let index = 0; index < setup.length; index++) {
          const piece = LETTERS[setup[index]];
          if (!piece) continue;
          counts[piece] ??= new Array(20).fill(0);
          counts[piece][5 * Math.floor(index / 10) + Math.min(index % 10, 9 - (index % 10))]++;
        }
      }
      const perThousand = (row) => row.map((count) => Math.round((500 * count) / setups.length));
      expect(
        Object.fromEntries(Object.entries(counts).map(([piece, row]) => [piece, perThousand(row)])),
      ).toEqual(table);
    });
  },
);
