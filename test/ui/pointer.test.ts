import { expect, it } from 'vitest';
import { Pointer, rectOf, squareUnder } from '../../src/ui/input/pointer.js';

const board = { x: 10, y: 2, grid: { width: 4, height: 3 }, cell: { width: 5, height: 2 }, turned: false };
const layout = {
  board,
  tray: [{ x: 40, y: 2, width: 3, height: 1 }],
  buttons: [
    { id: 'done', x: 40, y: 5, width: 6, height: 1 },
    { id: 'clear', x: 47, y: 5, width: 6, height: 1 },
  ],
};
const PLACES = {
  ...{ a1: { x: 10, y: 7 }, 'a1 again': { x: 14, y: 6 }, d3: { x: 29, y: 2 }, nowhere: { x: -1, y: 99 } },
  ...{ tray: { x: 41, y: 2 }, done: { x: 41, y: 5 }, clear: { x: 48, y: 5 } },
};

function gesture(from, to, pressed = 'left', released = pressed) {
  const pointer = new Pointer();
  pointer.read({ type: 'mouse', action: 'press', button: pressed, ...PLACES[from] }, layout);
  return pointer.read({ type: 'mouse', action: 'release', button: released, ...PLACES[to] }, layout);
}

it.each([
  ['a1', 'a1 again', { type: 'click', square: 0 }],
  ['a1', 'd3', { type: 'move', from: 0, to: 11 }],
  ['tray', 'd3', { type: 'place', slot: 0, to: 11 }],
  ['tray', 'tray', { type: 'take', slot: 0 }],
  ['done', 'done', { type: 'button', id: 'done' }],
  ['done', 'clear', undefined],
  ['a1', 'tray', undefined],
  ['a1', 'nowhere', undefined],
  ['nowhere', 'a1', undefined],
])('reads a press on %s and a release on %s', (from, to, intent) => {
  expect(gesture(from, to)).toEqual(intent);
});

it('tells the mouse buttons apart', () => {
  expect(gesture('a1', 'a1', 'right')).toEqual({ type: 'mark', square: 0 });
  expect(gesture('a1', 'd3', 'right')).toBeUndefined();
  expect(gesture('a1', 'd3', 'left', 'right')).toBeUndefined();
});

it.each([false, true])('finds each square where it is drawn (turned: %s)', (turned) => {
  const area = { ...board, turned };
  const squares = Array.from({ length: 12 }, (_, square) => square);
  expect(squares.map((square) => squareUnder(area, rectOf(area, square)))).toEqual(squares);
});
