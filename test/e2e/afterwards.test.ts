// The end of a game, its replay, and playing on from it.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { play, resultOf, startedGame } from './table.js';

/** Strikes at plies 4 and 7, and then Blue concedes. */
async function finishedGame() {
  const game = await startedGame();
  await play(game, 'a4a5 a7a6 b4b5 a6a5 b5b6 j7j6 b6b7');
  await game.blue.until(/move 4 +YOUR TURN/);
  game.blue.enter('/concede');
  await game.red.until('You win: Blue conceded.');
  return game;
}

async function revealedRecord() {
  const { red, blue } = await finishedGame();
  await blue.pick(' Reveal ');
  await red.until('Verified');
  const { games } = await resultOf(run(['games', '--json'], red.home));
  return { red, path: games[0].record };
}

it('ends with the result, its standing, both armies, and a key each for Replay and Play Again', async () => {
  const { red, blue } = await finishedGame();
  await red.until(
    /Game over[\s\S]*Unproved: Blue has not revealed\. +Reveal +Review F6 +Replay F7 +Play Again F8/,
  );
  red.type(KEYS.f7);
  await red.until('before move 1 of 4');
  red.type('o');
  await red.until('Playing on needs both armies');
  red.enter('/quit');

  blue.enter('/reveal');
  await red.until('Verified: Blue played fair.');
  expect(red.face('a10')).toBe('░F░');
  red.type(KEYS.f8);
  await red.until(/SET UP|rematch/i);
});

it('replays as either side saw it, jumps between strikes, and plays by itself', async () => {
  const screen = new Screen(['replay', (await revealedRecord()).path]);
  await screen.until('before move 1 of 4');
  expect(screen.prose).toMatch(/1 a4-a5 +a7-a6 2 b4-b5 +a6xa5/);
  const flags = () => `${screen.face('j1')} ${screen.face('a10')}`;
  expect(flags()).toBe('F ░F░');
  screen.type('r');
  await screen.until(() => screen.shows('as Red saw it') && flags() === 'F ░░░');
  await screen.pick('Blue  ');
  await screen.until(() => screen.shows('as Blue saw it') && flags() === '░░░ F');

  screen.type('n');
  await screen.until("after Blue's move 2 of 4");
  await screen.pick('Strike >');
  await screen.until("after Red's move 4 of 4");
  screen.type('n');
  await screen.until('There is no later strike.');
  screen.type('p');
  await screen.until("after Blue's move 2 of 4");
  screen.type(' ');
  await screen.until(/after Red's move 4 of 4[\s\S]*Auto[\s\S]*Red wins: Blue conceded/);
});

it('plays on from a ply when nothing can be saved, and saves all of it once there is room', async () => {
  const home = scratch();
  const blocked = ['games', 'practice'].map((name) => join(home, name));
  for (const path of blocked) writeFileSync(path, '');
  const record = join(import.meta.dirname, '../fixtures/records/version-1.game');
  const screen = new Screen(['replay', record], { home });
  await screen.pick('Play from here', 'sergeant');
  await screen.until('YOUR TURN');
  await screen.until('Cannot save');

  for (const path of blocked) rmSync(path);
  screen.enter('/concede');
  await screen.until(() => screen.shows('Assisted') && screen.shows('░F░'));
  const { games } = await resultOf(run(['games', '--json'], home));
  expect(games).toMatchObject([{ assisted: true, standing: 'verified' }]);
});

it('plays on from a ply against the computer, as a marked game of its own', async () => {
  const { red, path } = await revealedRecord();
  const screen = new Screen(['replay', path], { home: red.home });
  await screen.until('before move 1 of 4');
  screen.type('nb');
  await screen.pick('Play from here', 'sergeant');
  await screen.until(/Blue +move 3 +YOUR TURN/);
  expect([screen.face('a10'), screen.face('j1')]).toEqual(['F', '░░░']);
  screen.enter('/concede');
  await screen.until(() => screen.shows('Assisted') && screen.shows('░F░'));

  // The same from the end of a game, and from the end of one on a cable, which asks first.
  screen.type(KEYS.f7, 'o', KEYS.enter);
  await screen.until(/Blue +move 1 +YOUR TURN/);
  red.type(KEYS.f7, 'no', KEYS.enter, 'y');
  await red.until(/Red +move 3 +YOUR TURN/);

  const { games } = await resultOf(run(['games', '--json'], red.home));
  expect(games.map(({ assisted }) => assisted).sort()).toEqual([false, true, true, true]);
});
