import { expect, it, onTestFinished, vi } from 'vitest';
import { backstab, loadRuleset, parseSquare, startGame } from '../../src/api/rules.js';
import { pick, seededRandom } from '../../src/base/random.js';
import { BackstabPresenter } from '../../src/ui/backstab/presenter.js';
import { themeFor } from '../../src/ui/paint/theme.js';

it('turns a flipped piece over, through its edge, and then asks for no more frames', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const ruleset = loadRuleset(backstab);
  const referee = startGame(ruleset).value;
  const square = (name) => parseSquare(ruleset.grid, name);
  const play = (from, to) => referee.apply(referee.stepFor({ from: square(from), to: square(to) }).value);

  const seen = new Set();
  const redraw = () => {
    const showing = { view: referee.view('red'), you: 'red', names: {}, live: true };
    const { color, edgeOn } = presenter.looks(showing, themeFor({}), {})(square('a3')).tile;
    seen.add(`${color} ${edgeOn ? 'edge' : 'face'}`);
  };
  const presenter = new BackstabPresenter({ tui: { redraw } });
  play('a7', 'a5');
  play('a1', 'a3');
  redraw();
  play('a5', 'a4');
  redraw();
  vi.runAllTimers();
  expect([...seen]).toEqual(['blue face', 'blue edge', 'red edge', 'red face']);
});

it('tells of a pass as soon as the move that forces it is made', () => {
  const referee = startGame(loadRuleset(backstab)).value;
  // Few random games have a pass, and this one does.
  const random = seededRandom(27);
  while (referee.owed() === undefined) referee.apply(referee.stepFor(pick(referee.moves(), random)).value);
  const passer = referee.actor;
  referee.apply(referee.owed());
  const view = referee.view('red');
  const newsFor = (you, ply) =>
    new BackstabPresenter({}).describePly({ view, you, names: { [passer]: 'Bob' } }, ply).news;
  expect(newsFor(passer, view.plies - 1)).toBe('You had no move, and passed.');
  expect(newsFor(view.turn, view.plies - 1)).toBe('Bob had no move, and passed.');
  expect(newsFor(passer, view.plies - 2)).toBeUndefined();
});
