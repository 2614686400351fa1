import { expect, it, onTestFinished, vi } from 'vitest';
import { backstab, loadRuleset, parseSquare, startGame } from '../../src/api/rules.js';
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
    const showing = { view: referee.view('red'), you: 'red', live: true };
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
