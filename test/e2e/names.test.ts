import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { cable, play, resultOf, startedGame } from './table.js';

const SHORT = ['--headless', '--player', 'recruit', '--variant', 'duel', '--max-plies', '2'];

it('counts each friend apart from the computer and from strangers, whatever they are called', async () => {
  const home = scratch();
  const friendsHome = scratch();
  writeFileSync(join(friendsHome, 'choices.json'), '{"name":"Not for scripts"}');
  let last;
  for (const name of [undefined, 'human', 'RECRUIT', 'recruit']) {
    const wire = cable();
    const naming = name ? ['--name', name] : [];
    const friend = run([...SHORT, '-p', wire.b, '--color', 'blue', ...naming], friendsHome);
    last = run([...SHORT, '-p', wire.a, '--color', 'red', '--name', 'Bob & Co'], home);
    await Promise.all([friend, last].map(resultOf));
  }
  await resultOf(run([...SHORT, '--against', 'recruit'], home));
  expect((await last.exited).stderr).toContain('Playing duel against recruit');

  const { games, scoreboard } = await resultOf(run(['games', '--json'], home));
  expect(games.map(({ opponent }) => opponent)).toEqual(['recruit', 'recruit', 'RECRUIT', 'human', 'human']);
  expect(scoreboard.map(({ opponent, friend, draws }) => [opponent, friend, draws])).toEqual([
    ['human', undefined, 1],
    ['human', true, 1],
    ['recruit', true, 2],
    ['recruit', undefined, 1],
  ]);
  expect((await run(['games'], home).exited).stdout).toContain('Red vs recruit (friend)');
  const exported = await run(['export', games[1].record], home).exited;
  expect(exported.stdout).toMatch(/id="1">Bob &amp; Co<[\s\S]*id="2">recruit</);

  const screen = new Screen([], { home });
  await screen.pick('My games', 'Red vs RECRUIT (friend)');
  await screen.until('Your game as Red against RECRUIT');
});

it('refuses a name that is too long, and says by how much', async () => {
  const { code, stderr } = await run(['--name', 'a'.repeat(21)]).exited;
  expect(code).toBe(2);
  expect(stderr).toContain('A name holds 20 characters, and this has 21.');
});

it('remembers a name from the command line or the start screen, and tells the opponent of a change', async () => {
  const wire = cable();
  const first = new Screen([]);
  await first.until('Play the computer');
  first.enter('/name Anna');
  await first.until('Opponents see you as Anna.');
  await first.kill();

  const anna = new Screen(['-p', wire.a, '--color', 'red', '--clock', '10+5'], { home: first.home });
  const bob = new Screen(['-p', wire.b, '--color', 'blue', '--name', 'Bob']);
  await bob.until(/Anna is setting up.*10\+5/);
  for (const screen of [anna, bob]) await screen.pick(' Done ');
  await anna.until(/YOUR TURN[\s\S]*Bob +10:00[\s\S]*>Anna/);
  expect(JSON.parse(readFileSync(join(bob.home, 'choices.json'), 'utf8')).name).toBe('Bob');
  await anna.pick('Game', 'Your Name');
  await anna.until('What your opponents see');
  anna.enter(' B');
  await bob.until(/Anna B's turn[\s\S]*against Anna B/);
  anna.enter('hello');
  await bob.until('> Anna B: hello');
  anna.enter('/draw');
  await bob.until('Anna B offers a draw');
});

it('names the players in strikes, the panel and the replay, and keeps their chat when the line is closed', async () => {
  const game = await startedGame(['--name', 'Anna']);
  const { wire, red, blue } = game;
  blue.enter('/name Bob');
  blue.enter('good luck');
  await red.until('> Bob: good luck');
  await play(game, 'a4a5 a7a6 a5a6');
  await blue.until(/Top rank: Anna 1, Bob 1 Material: Anna \+.*Anna's Marshal \(1\) takes your/);
  blue.enter('/name Bob the Destroyer');
  await red.until(/Top rank: Red 1, Blue 1 Material: Anna \+/);

  red.enter('/exit');
  await red.pick('Setup', 'Close the Line');
  red.type('y');
  await red.pick('Resume your game', 'Another port');
  red.enter(wire.a);
  await red.until('Linked with');
  red.type(KEYS.pageUp);
  await red.until('> Bob: good luck');

  red.enter('/resign');
  await red.until('Game over');
  red.enter('/replay');
  red.enter('/last');
  await red.until('Bob the Destroyer wins: Anna conceded.');
});

it('sets the rules and the numbering of ranks beside the level', async () => {
  const screen = new Screen([]);
  await screen.pick('Play the computer', 'Rules   ', 'Ranks');
  await screen.until(/Rules +tournament rules[\s\S]*the Marshal is 10/);
  await screen.pick('sergeant');
  await screen.until(/SET UP[\s\S]*Tournament rules/);
  screen.type(KEYS.enter);
  await screen.until('YOUR TURN');
});
