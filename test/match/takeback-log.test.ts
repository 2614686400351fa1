import { describe, expect, it } from 'vitest';
import { byColor } from '../../src/base/color.js';
import { orFail } from '../../src/base/failure.js';
import { parseEntry } from '../../src/game-log/entry-text.js';
import { GameLog } from '../../src/game-log/game-log.js';
import { buildReplay } from '../../src/game-log/replay.js';
import { takebackOf, withoutTakebacks } from '../../src/game-log/takeback.js';
import { backstab } from '../../src/games/backstab/game.js';
import { openingOf } from '../../src/games/game.js';
import { parseSquare } from '../../src/games/grid.js';
import { MOVED } from '../../src/games/stratego/cell.js';
import { PRESETS, QUIET_DRAW_PLIES } from '../../src/games/stratego/rules.js';
import { InformationSet } from '../../src/players/stratego/information-set.js';
import { placed } from '../games/stratego/positions.js';
import { rulesetOf } from '../support/duel.js';

const RULESET = rulesetOf('classic', { ...PRESETS.tournament, 'quiet-draw': true });
const square = (name: string) => parseSquare(RULESET.grid, name);

function play(log: GameLog, steps: string) {
  const parse = (value) => parseEntry(log.ruleset, { key: 'step', value }).step;
  return log.playAll(steps.split(', ').map(parse));
}

function logAfter(steps: string, knows = ['red', 'blue']) {
  const pieces = { red: '5a4 9b2 6e4 Fj1', blue: '4a6 5b8 7e6 Fj10' };
  const armies = byColor((color) => placed(RULESET.variant, pieces[color]));
  const log = new GameLog(RULESET, Object.fromEntries(knows.map((color) => [color, armies[color]])));
  orFail(log.start({ ...openingOf(armies), savedTurn: 'red' }), 'the opening');
  orFail(play(log, steps), steps);
  return log;
}

describe('in Stratego', () => {
  it.each([
    ['e4-e5', 'red', { value: 1 }],
    ['e4-e5, b8-b7', 'red', { value: 2 }],
    ['b2-b4, b8-b7', 'blue', { value: 1 }],
    ['e4-e5', 'blue', { code: 'no-move-made' }],
    ['b2-b4', 'red', { code: 'irreversible' }],
    ['b2-b4, b8-b7', 'red', { code: 'irreversible' }],
    ['e4-e5, e6xe5 7', 'red', { code: 'irreversible' }],
    ['e4-e5, e6xe5 7, defends 6', 'red', { code: 'irreversible' }],
  ])('after %s, a request by %s gives %o', (steps, color, result) => {
    const log = logAfter(steps);
    expect(log.pliesToTakeBack(color)).toMatchObject(result);
    expect(log.play(takebackOf(result.value ?? 2)).ok).toBe('value' in result);
  });

  it('the counts of Two Squares and of quiet moves go back', () => {
    const thrice = 'e4-e5, b8-b7, e5-e4, b7-c7, e4-e5, c7-c8';
    expect(play(logAfter(thrice), 'e5-e4').ok).toBe(false);
    const log = logAfter(`${thrice}, undo 2`);
    expect(log.view('red').quietPlies).toBe(4);
    expect(play(log, 'e4-e5, c7-c8').ok).toBe(true);
    expect(play(log, 'e5-e4').ok).toBe(false);
    const dithering = logAfter(Array(QUIET_DRAW_PLIES).fill('e4-e5, undo 1').join(', '));
    expect([dithering.plies, dithering.ending]).toEqual([0, undefined]);
  });

  it('a chase that was broken off goes on once that is taken back', () => {
    const broken = 'a4-a5, a6-b6, a5-a6, b6-b5, a6-b6, b5-a5, b6-b5, a5-a6, b2-b1, b8-b9';
    expect(play(logAfter(broken), 'b5-a5').ok).toBe(true);
    expect(play(logAfter(`${broken}, undo 2`), 'b5-a5').reason).toMatch(/More Squares/i);
  });

  it('a piece that has moved and gone back is no Bomb: on the board, to a computer, and in a strike', () => {
    const log = logAfter('e4-e5, undo 1, a4-a5, e6-e5, b2-b3', ['blue']);
    const view = log.view('blue');
    expect(view.pieces[square('e4')]).toEqual({ color: 'red', moved: true });
    expect(InformationSet.of(view).board.at(square('e4')) & MOVED).toBe(MOVED);
    expect(play(log, 'e5xe4 7, defends *').reason).toMatch(/e4.*moved/);
  });

  it('the audit checks a move that was taken back', () => {
    const log = logAfter('e4-e5, undo 1, a4-a5', ['blue']);
    expect(log.reveal('red', placed(RULESET.variant, '5a4 9b2 *e4 Fj1')).code).toBe('false-army');
    expect(log.reveal('red', placed(RULESET.variant, '5a4 9b2 6e4 Fj1')).ok).toBe(true);
  });

  it('a replay shows the moves that stand, forwards and backwards', () => {
    const log = logAfter(
      'e4-e5, b8-b7, undo 1, undo 1, a4-a5, a6xa5 4, defends 5, e4-f4, b8-c8, undo 2, b2-b3',
    );
    const plain = logAfter('a4-a5, a6xa5 4, defends 5, b2-b3');
    const boards = (game) => {
      const replay = buildReplay(game, { title: 'test', color: 'red' });
      const views = [0, 1, 2, 3, 2, 1, 0].map((ply) => replay.viewAt(ply));
      return views.map(({ pieces, history, plies }) => [
        pieces.map((piece) => piece?.kind),
        history.slice(0, plies),
      ]);
    };
    expect(boards(log)).toEqual(boards(plain));
    expect(withoutTakebacks(RULESET, log.steps)).toEqual(plain.steps);
  });
});

it('in Backstab any move goes back, with its flips and the pass that followed it', () => {
  const rows = ['o--....', '---....', '---....', 'o......', '.......', '..x....', '.......'];
  const variant = ['backstab 1', 'name test', ...rows.map((row) => `row ${[...row].join(' ')}`)].join('\n');
  const log = new GameLog(orFail(backstab.parseTerms({ variant, switches: {} }), 'the board'), {});
  log.start(openingOf({ red: [], blue: [] }));
  const before = log.position;
  expect(play(log, 'c2-b4, pass').ok).toBe(true);
  expect(log.pliesToTakeBack('red').value).toBe(1);
  expect(play(log, 'undo 1').ok).toBe(true);
  expect(log.position).toBe(before);
  expect(withoutTakebacks(log.ruleset, log.steps)).toEqual([]);
});

it.each(['red 4 undo', 'red 4 undo 3', 'red 4 und0 1'])(
  'the damaged request "%s" is no offer of a draw',
  (value) => {
    expect(parseEntry(RULESET, { key: 'offer', value })).toBeUndefined();
  },
);
