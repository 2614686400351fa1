import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, Screen } from '../support/screen.js';
import { practice } from './table.js';

it('places pieces from the tray by mouse and by keys, and names what is missing', async () => {
  const screen = await practice();
  await screen.pick(' Clear ');
  screen.drag(await screen.find('F ×1'), screen.square('e1'));
  await screen.until(() => screen.face('e1') === 'F');
  screen.drag(screen.square('e1'), await screen.find('S ×1'));
  screen.drag(await screen.find('S ×1'), screen.square('e7'));
  await screen.until('e7 is outside your home zone');
  expect(screen.face('e1')).toBe('F');

  screen.click(screen.square('a1'));
  screen.type(KEYS.right, KEYS.tab, KEYS.tab, KEYS.enter, KEYS.left, KEYS.delete);
  await screen.until(() => screen.face('b1') === '2' && screen.face('a1') === '');
  screen.enter('/done');
  await screen.until('The army is missing 1 Marshal, 2 Colonels');
  screen.enter('/shuffle');
  screen.enter('/done');
  await screen.until('YOUR TURN');
});

it('edits, saves, previews and loads a set-up with no opponent', async () => {
  const screen = new Screen(['setup']);
  await screen.until('set-up editor');
  screen.enter('/j1 a4');
  screen.type(KEYS.interrupt);
  await screen.until('This set-up is not saved');
  screen.type('n');
  await screen.pick(' Save ', '2 (slot)');
  await screen.until('Saved in');
  expect(readFileSync(join(screen.home, 'setups/classic/2.txt'), 'utf8')).toMatch(/^F ?2 ?3 ?3/m);

  screen.enter('/group');
  screen.enter('/load');
  screen.type(KEYS.down);
  await screen.until('F 2 3 3 4 4 4 5 5 5');
  screen.type(KEYS.enter);
  await screen.until(() => screen.face('a4') === 'F');
  screen.type(KEYS.interrupt);
  expect(await screen.exited).toMatchObject({ exitCode: 0 });
});

it('places Strathello piece by piece in rising rank, and prompts for source and destination', async () => {
  const screen = await practice(['--variant', 'strathello']);
  await screen.until('Place your Seeker');
  for (const column of 'dcba') {
    for (let row = 1; row <= 9; row++) screen.click(screen.square(`${column}${row}`));
  }
  await screen.until('a9: Headquarters');
  screen.enter('/done');
  await screen.until(/Choose a piece. a9, your Headquarters/);
  screen.type(KEYS.right.repeat(3), KEYS.down.repeat(8));
  await screen.until(/From d1, your Seeker.*may move/);
  screen.type(KEYS.enter, KEYS.right);
  await screen.until('To e1, empty: may go');
  screen.type(KEYS.enter);
  await screen.until(/move 2 +YOUR TURN/);
});
