import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { practice } from './table.js';

const [CTRL_N, CTRL_Y, CTRL_Z] = ['\x0e', '\x19', '\x1a'];
const GROUPED = '1233444555 5666677778 8888999999 99S******F';

/** Red's four rows, the front one first. */
function armyOn(screen) {
  const row = (number) => [...'abcdefghij'].map((column) => screen.face(column + number) || '.').join('');
  return [4, 3, 2, 1].map(row).join(' ');
}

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

it('asks before a name typed in the Save dialog replaces a set-up', async () => {
  const screen = new Screen(['setup']);
  await screen.until('set-up editor');
  screen.enter('/save mine');
  await screen.until('Saved in');
  const saved = () => readFileSync(join(screen.home, 'setups/classic/mine.txt'), 'utf8');
  const before = saved();
  screen.enter('/j1 a4');
  await screen.pick(' Save ', 'Name or file');
  screen.enter('mine');
  await screen.until('Replace set-up mine?');
  expect(saved()).toBe(before);
  screen.type('y');
  await screen.until('/quit leaves the editor');
  expect(saved()).toMatch(/^F ?2 ?3 ?3/m);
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
  await screen.until(/Your Headquarters .* on a9/);
  screen.type(KEYS.right.repeat(3), KEYS.down.repeat(8));
  await screen.until(/Your Seeker .* on d1/);
  screen.type(KEYS.enter, KEYS.right);
  await screen.until('Move to e1.');
  screen.type(KEYS.enter);
  await screen.until(/move 2 +YOUR TURN/);
});

it('opens with a good army, suggests another, and mirrors it', async () => {
  const screen = await practice([], { newcomer: true });
  const first = armyOn(screen);
  const rows = first.split(' ');
  // The army is drawn at random, so this asks only what holds for every draw. Habits are tested from seeds.
  expect(first).not.toBe(GROUPED);
  expect([...first].sort()).toEqual([...GROUPED].sort());
  expect([...'abefij'].map((column) => screen.face(`${column}4`))).not.toContain('F');

  await screen.pick(' Mirror ');
  await screen.until(() => armyOn(screen) === rows.map((row) => [...row].reverse().join('')).join(' '));
  const mirrored = armyOn(screen);
  await screen.pick(' Suggest ');
  await screen.until(() => armyOn(screen) !== mirrored);
  await screen.pick(' Undo ', ' Undo ');
  await screen.until(() => armyOn(screen) === first);
});

it('undoes and redoes every kind of change', async () => {
  const screen = await practice();
  writeFileSync(join(screen.home, 'modern.txt'), '4634337622\nB4B65X2BB9\n2487658723\n32B551F2B2\n');
  const commands = ['/a4 j1', '/shuffle', '/clear', '/group', '/mirror', '/load modern.txt'];
  const armies = [GROUPED];
  for (const keys of [...commands.map((command) => `${command}\r`), KEYS.delete, KEYS.enter, CTRL_N]) {
    screen.type(keys);
    await screen.until(() => armyOn(screen) !== armies.at(-1));
    armies.push(armyOn(screen));
  }
  expect(armies[commands.length]).toBe('7587884599 *7*5619**2 9734563498 89*66SF9*9');

  for (const [key, expected] of [
    [CTRL_Z, armies.toReversed()],
    [CTRL_Y, armies],
  ]) {
    for (const army of expected.slice(1)) {
      screen.type(key);
      await screen.until(() => armyOn(screen) === army);
    }
  }
  screen.type(CTRL_Z, '/shuffle\r', CTRL_Y);
  await screen.until('There is nothing to redo.');
});

it('asks before starting with an army that cannot move', async () => {
  const home = scratch();
  writeFileSync(join(home, 'walled.txt'), '**12**33**\n4445555666\n6777788888\n99999999SF\n');
  const screen = await practice(['--setup', 'walled.txt'], { home });
  screen.enter('/done');
  await screen.until('None of your pieces can move');
  screen.type(KEYS.enter);
  await screen.until(() => !screen.shows('None of your pieces') && screen.shows('SET UP'));
  await screen.pick(' Done ', ' Yes ');
  await screen.until(/Recruit wins/);
});

it('loses no arranged army to another variant, and asks before leaving one', async () => {
  const screen = await practice();
  screen.enter('/a4 j1');
  screen.enter('/variant barrage');
  await screen.until('Barrage');
  screen.enter('/variant classic');
  await screen.until(() => screen.face('a4') === 'F' && screen.face('j1') === '1');
  screen.enter('/blue');
  await screen.until('This set-up is not saved. Discard it?');
  screen.type('y');
  await screen.until(/Blue +SET UP/);
});

it('gives Enter to the board after an arrow, and back to Done after Esc', async () => {
  const screen = await practice();
  screen.type(KEYS.up, KEYS.enter, KEYS.up, KEYS.enter);
  await screen.until(() => screen.face('a3') === '8' && screen.shows('SET UP'));
  screen.type(KEYS.escape);
  await screen.until('Enter starts the game');
  screen.type(KEYS.enter);
  await screen.until('YOUR TURN');
});

it('prints good set-ups that load, the same ones for a seed', async () => {
  const home = scratch();
  const args = 'setup --suggest --count 3 --seed 7 --variant barrage'.split(' ');
  const [{ stdout }, again] = await Promise.all([run(args).exited, run(args).exited]);
  expect(again.stdout).toBe(stdout);
  const setups = stdout.split('\n\n');
  expect(new Set(setups).size).toBe(3);
  writeFileSync(join(home, 'second.txt'), setups[1]);
  const screen = await practice(['--variant', 'barrage', '--setup', 'second.txt'], { home });
  expect(armyOn(screen)).toBe(setups[1].replaceAll(' ', '').split('\n').slice(1).join(' '));
});
