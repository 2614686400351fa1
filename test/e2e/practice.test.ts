import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BIN, KEYS, run, Screen, scratch } from '../support/screen.js';
import { resultOf } from './table.js';

const NEVER_STRIKES =
  'export const move = ({ moves, pieces }) => moves.find(({ to }) => !pieces[to]) ?? moves[0];';

function homeWith(plugin, source) {
  const home = scratch();
  mkdirSync(join(home, 'players'));
  writeFileSync(join(home, 'players', `${plugin}.mjs`), source);
  return home;
}

/** Leaves a game on the practice line unfinished, after one move each. */
async function interrupted(opponent, home = scratch()) {
  const screen = new Screen(['--against', opponent, '--color', 'red', '--think', '0'], { home });
  await screen.pick(' Done ');
  await screen.until('YOUR TURN');
  screen.enter('/a4 a5');
  await screen.until(/move 2 +YOUR TURN/);
  await screen.kill();
  return home;
}

async function opponentsScored(home) {
  return (await resultOf(run(['games', '--json'], home))).scoreboard.map(({ opponent }) => opponent);
}

it('resumes against the same opponent, however long its name, from the command line or the terminal', async () => {
  const name = 'a-plug-in-with-a-name-that-goes-on-and-on';
  const home = await interrupted(name, homeWith(name, NEVER_STRIKES));
  const first = new Screen(['--resume'], { home });
  await first.until(/move 2 +YOUR TURN/);
  await first.kill();

  const second = new Screen([], { home });
  await second.pick('Practice line');
  await second.until('You have an unfinished game');
  second.type(KEYS.menu, KEYS.enter, KEYS.enter);
  await second.until(/move 2 +YOUR TURN/);
  second.enter('/concede');
  await second.until('Game over');
  expect(await opponentsScored(home)).toEqual([name]);
});

it("does not let a person take the computer's seat, and see its army, by resuming", async () => {
  const home = await interrupted('random');
  const { code, stderr } = await run(['--resume', '--against', 'human', '--game', 'backstab'], home).exited;
  expect(stderr).toContain('Two people cannot play Stratego on one screen.');
  expect(code).toBe(2);
});

it('keeps a game whose opponent cannot resume it, for another to take over', async () => {
  const home = await interrupted(`exec:"${process.execPath}" "${BIN}" bot random`);
  const { code, stderr } = await run(['--resume'], home).exited;
  expect(stderr).toMatch(/cannot join a game that has begun.\n.*--resume --against marshal/);
  expect(code).toBe(1);
  const taken = run(['--resume', '--against', 'random', '--headless', '--player', 'recruit'], home);
  expect(await resultOf(taken)).toMatchObject({ verified: true });
});

it('offers a plug-in that is named like a level under the name of its file', async () => {
  const home = homeWith('marshal', NEVER_STRIKES);
  await resultOf(
    run(['--headless', '--player', 'random', '--against', 'marshal.mjs', '--max-plies', '4'], home),
  );
  expect(await opponentsScored(home)).toEqual(['marshal.mjs']);
});

it('counts a quiet draw down in one message', async () => {
  const home = homeWith('calm', NEVER_STRIKES);
  const args = [
    '--player',
    'calm',
    '--against',
    'calm',
    '--color',
    'red',
    '--think',
    '0',
    '--rule',
    'quiet-draw=on',
  ];
  const screen = new Screen(args, { home, columns: 160, rows: 50 });
  await screen.until('Quiet Draw in');
  expect(screen.text.match(/Quiet Draw in/g)).toHaveLength(1);
  await screen.until('The game is drawn: 100 moves each without a strike.');
  expect(screen.text).not.toContain('Quiet Draw in');
});

it('gives the path of a saved game a line of its own where a row would wrap', async () => {
  const screen = new Screen(['games'], { home: await interrupted('random') });
  await screen.until(/Red vs random .* 1 move +unfinished *\n {2}\S+games/);
});
