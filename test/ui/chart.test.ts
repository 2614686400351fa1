import { expect, it } from 'vitest';
import { PLAIN_THEME } from '../../src/ui/paint/theme.js';
import { Chart } from '../../src/ui/review/chart.js';

it('has a scale, and a line at 50% that no bar hides', () => {
  const chart = new Chart([0, 0.25, 0.5, 0.75, 1], { width: 5, height: 5 });
  expect([
    ...chart.rows(PLAIN_THEME).map(({ label, cells }) => label + cells.join('')),
    chart.moveScale,
  ]).toEqual(['100%     #', '        ##', ' 50% -----', '       ###', '  0%  ####', 'move 1   2']);
});

it.each([
  [[90, 41, 40], '....3.2..1.'],
  [[2, 0, 1], '2.3.1......'],
  [[99, 98, 97], '......3.2.1'],
])('keeps the turning points at %j apart and in order', (plies, row) => {
  const marks = new Chart(new Array(101).fill(0.5), { width: 11, height: 5 }).marks(plies);
  expect(marks.map((mark) => mark ?? '.').join('')).toBe(row);
});
