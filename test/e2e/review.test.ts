// The review, by its command and on the screen.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { accept, army, PASSWORD, startServer } from '../lobby/fixtures.js';
import { TOURNAMENT } from '../players/positions.js';
import { marshalOnBomb, played, saved } from '../review/games.js';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { play, resultOf, startedGame } from './table.js';

const QUICKLY = ['--nodes', '300'];
const UNFINISHED = 'A game against a person is reviewed only once it is over.';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/foreign/${name}`, import.meta.url));
const reviewOf = (...args) => resultOf(run(['review', ...args, '--json', ...QUICKLY]));

it('prints the chances and the turning points, as JSON and as text', async () => {
  const path = saved(marshalOnBomb());
  const { plies, chances, turningPoints } = await reviewOf(path);
  expect([plies, chances.length]).toEqual([9, 10]);
  expect(turningPoints[0]).toMatchObject({ ply: 9, played: 'a6-a7', odds: { loss: 1 } });
  expect(turningPoints[0].better).toMatch(/^[a-j]\d+-[a-j]\d+$/);
  expect(turningPoints[0].loss).toBeGreaterThan(0);

  const { stdout } = await run(['review', path, ...QUICKLY]).exited;
  expect(stdout).toMatch(
    /Red's chance[\s\S]* 50% [\s\S]*[#█]{72}[\s\S]*1\. Move 5: played a6-a7.*\n.*known Bomb/,
  );
});

it.each(['gravon.gsn', 'gravon.xml', 'ucc.log'])('reviews either side of %s', async (name) => {
  const [red, blue] = await Promise.all([
    reviewOf(fixture(name)),
    reviewOf(fixture(name), '--color', 'blue'),
  ]);
  expect([red.color, blue.color, red.chances.length]).toEqual(['red', 'blue', red.plies + 1]);
});

it('refuses what it cannot review, with the cause', async () => {
  const refusal = async (...args) => {
    const { code, stderr } = await run(['review', ...args, ...QUICKLY]).exited;
    return `${code} ${stderr}`;
  };
  const practice = saved(marshalOnBomb(), { unfinished: true, opponent: 'captain' });
  expect((await reviewOf(practice)).plies).toBe(9);
  expect(await refusal(practice, '--color', 'blue')).toMatch(/^1 .*Blue never revealed/);
  expect(await refusal(practice, '--think', 'long')).toMatch(/^2 .*whole number/);
  appendFileSync(practice, 'step a1-a9;\n');
  expect(await refusal(practice)).toMatch(/^1 .*move 5: .*The review stops there/);
  expect(await refusal(saved(marshalOnBomb(), { unfinished: true }))).toContain(UNFINISHED);

  const cut = join(scratch(), 'cut.xml');
  writeFileSync(
    cut,
    readFileSync(fixture('gravon.xml'), 'utf8').replace(/<move source="K4".*<result [^>]*>/s, ''),
  );
  expect(await refusal(cut)).toContain(UNFINISHED);
  writeFileSync(cut, 'hello');
  expect(await refusal(cut)).toMatch(/^1 .*is no game record/);
});

it('shows its progress in a terminal, where Ctrl-C cancels it', async () => {
  const screen = new Screen(['review', saved(marshalOnBomb()), '--think', '1000000'], { pty: true });
  await screen.until('Ctrl-C cancels');
  screen.type(KEYS.interrupt);
  expect((await screen.exited).exitCode).toBe(130);
  expect(screen.text.trim()).toMatch(/^(\^C)?$/);
});

it('shows the better move in the plain theme, with a chart that follows the replay and the mouse', async () => {
  const screen = new Screen(['replay', saved(marshalOnBomb())], { env: { NO_COLOR: '1' } });
  await screen.until('before move 1 of 5');
  screen.type('v');
  await screen.until(
    /as Red saw it, after Blue's move 4 of 5[\s\S]*Played a6-a7.*The Marshal struck a known Bomb.*100% loss/,
  );
  const [, from] = /Better (\w+)-/.exec(screen.text);
  const whole = ({ x, y }) => screen.lines[y].slice(x - 2, x + 3);
  expect(whole(screen.square(from))).toMatch(/^>.*<$/);
  expect(whole(screen.square('a7'))).toContain('?*');

  const title = await screen.find("Red's chance");
  screen.click({ x: title.x, y: title.y + 1 });
  await screen.until(/before move 1 of 5/);
  screen.type('1');
  await screen.until("after Blue's move 4 of 5");
  await screen.pick('[For Blue]');
  await screen.until(/as Blue saw it[\s\S]*Blue's chance/);
  await screen.pick('[Close]');
  await screen.until('[Review]');
});

it('can be stepped through while it works, and Esc cancels it', async () => {
  const screen = new Screen(['replay', saved(await played(TOURNAMENT, 'random', 'random', 600))]);
  await screen.until('before move 1 of');
  screen.type(KEYS.f6, KEYS.right);
  await screen.until(/after Red's move 1 of[\s\S]*Reviewing Red[\s\S]*\d%/);
  screen.type(KEYS.escape);
  await screen.until(/after Red's move 1 of[\s\S]*Leave/);
});

it('opens with one key at the end of a game on a line, and not before', async () => {
  const game = await startedGame();
  const { red, blue } = game;
  await play(game, 'a4a5 a7a6 a5a6');
  await blue.until(/move 2 +YOUR TURN/);
  // A refusal is cleared when the game moves on, so Red must have seen the strike's outcome first.
  await red.until(/move 2 +Blue's turn/);
  red.enter('/review');
  await red.until('The review opens once the game is over.');
  const { games } = await resultOf(run(['games', '--json'], red.home));
  const replay = new Screen(['replay', games[0].record]);
  await replay.until('before move 1 of 2');
  replay.type('v');
  await replay.until(UNFINISHED);

  blue.enter('/concede');
  await red.until('Review F6');
  red.type(KEYS.f6);
  await red.until("Red's chance");
  red.type(KEYS.end, 'c');
  await red.until(/Blue never revealed[\s\S]*Odds: \d+% win/);
  red.type(KEYS.escape);
  await red.until('Game over');
});

it('opens at the end of a game in a lobby', async () => {
  const lobby = await startServer({ silenceMs: Infinity });
  const bob = await lobby.register('bob');
  const args = ['lobby', lobby.endpoint.label, '--user', 'alice', '--register', '--trust'];
  const screen = new Screen(args, { env: { STRATEGO_PASSWORD: PASSWORD } });
  await screen.pick('bob', 'Your colour', 'Send the challenge');
  await accept(bob, { name: 'alice', next: () => screen.until('SET UP') });
  bob.send({ type: 'setup', pieces: army('blue') });
  screen.enter('/done');
  await screen.until('YOUR TURN');
  screen.enter('/a4 a5');
  await bob.next('steps');
  bob.send({ type: 'concede' });
  await screen.until('Review F6');
  screen.type(KEYS.f6);
  await screen.until(/Red's chance[\s\S]*For Blue/);
});

it('reviews Backstab at one keyboard, for either player', async () => {
  const screen = new Screen(['--game', 'backstab', '--against', 'human']);
  await screen.turn('Red', 1);
  screen.enter('/a7c5');
  await screen.turn('Blue', 1);
  screen.enter('/a1b2');
  await screen.turn('Red', 2);
  screen.enter('/g1e3');
  await screen.turn('Blue', 2);
  screen.enter('/concede');
  // The review reads Red's record, which has the concession once the screen has changed to Red.
  await screen.until(/Red +Red wins/);
  await screen.pick('Review F6');
  await screen.until(/Red's chance[\s\S]*Played g1-e3.*let Blue flip/);
  screen.type('c');
  await screen.until("No move of Blue's");
});
