// Runs the commands that the README and the guides show, and looks for what they say appears.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parsePhoneBook } from '../../src/store/phone-book.js';
import { PATIENTLY, startServer } from '../lobby/fixtures.js';
import { DialIn } from '../support/dial-in.js';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { blocksOf, type Example, examplesIn, patternsOf, proseOf, read } from './markdown.js';
import { safeArguments, serves, Wiring } from './stand-ins.js';

const GUIDES = ['README.md', 'docs/guide.md', 'docs/club.md'];
const LINE_OPTIONS = ['--connect', '--exec', '--listen', '--port'];
const PRINTING_COMMANDS = ['admin', 'config', 'games', 'ports', 'review', 'serve'];

describe.each(GUIDES)('%s', (page) => {
  const blocks = blocksOf(page).filter(({ language }) => language === 'console');
  const named = blocks.map(({ text }) => examplesIn(text)).map((block) => [block[0].command, block]);

  test.each(named)('%s', (_, block) => runBlock(block));

  test('shows no command where these tests would miss it', () => {
    const others = blocksOf(page).filter(({ language }) => language !== 'console');
    expect(others.map(({ text }) => text).join('')).not.toMatch(/^(\$ )?stratego\b/m);
    expect(proseOf(page)).not.toContain('`stratego ');
  });
});

test("the README's other commands are this suite, and the install that CI tries", () => {
  const [{ text }] = blocksOf('README.md').filter(({ language }) => language === 'sh');
  expect(text).toBe('npm install --global ./$(npm pack --silent)\nnpm test\n');
  expect(read('.ci/install')).toMatch(/npm install --global.*npm pack --silent/s);
});

describe('whatever an example says', () => {
  const standIns = { port: () => 'PTY', host: () => 'LOOPBACK', program: () => 'RELAY', file: () => 'FILE' };

  test.each([
    ['stratego --port COM1 --connect example.org:23', '--port PTY --connect LOOPBACK'],
    ["stratego --exec 'ssh host' --listen 0.0.0.0:1", '--exec RELAY --listen 127.0.0.1:0'],
    ['stratego serve --backup monday.db', 'serve --backup FILE'],
    ['stratego lobby example.org:1995', 'lobby LOOPBACK'],
    ['stratego serve --web 0.0.0.0:80', 'serve --web 127.0.0.1:0 --listen 127.0.0.1:0'],
  ])('%s gets stand-ins', (command, args) => {
    expect(safeArguments(command, standIns).join(' ')).toBe(args);
  });

  test.each([
    'ssh example.org',
    'stratego -p COM1',
    'stratego --port=COM1',
    'stratego --prefs mine',
    'stratego --log /dev/null',
    'stratego --against exec:true',
    'stratego fastplay random random',
    'stratego replay ../game',
  ])('%s is refused', (command) => {
    expect(() => safeArguments(command, standIns)).toThrow('No stand-in');
  });
});

/** The first command is typed on one machine, and any other that stays running on a second. */
async function runBlock(block: Example[]) {
  simulateTime();
  const wiring = new Wiring({ modems: block.some(({ command }) => command.includes('--dial')) });
  const world = await prepare(block);
  const players: Screen[] = [];
  const sightings: Promise<unknown>[] = [];

  for (const [index, { command, appears }] of block.entries()) {
    const end = index === 0 ? 'a' : 'b';
    const args = safeArguments(command, {
      port: () => wiring.nextPort(end),
      program: () => wiring.relay(end),
      host: () => world.address ?? expect.unreachable('This test has opened nothing to call'),
      record: () => world.record,
      file: (name) => join(world.home, name),
      phoneBookEntry: (name) => writePhoneBook(world.home, name),
    });
    // The usual port has given way to a free one.
    const patterns = appears.flatMap((line) => patternsOf(line.replace(':1995', ':…')));

    if (PRINTING_COMMANDS.includes(args[0])) {
      const printed = await printedBy(args, world.home);
      for (const pattern of patterns) expect(printed).toMatch(pattern);
      if (serves(args)) world.address = addressIn(printed);
    } else {
      expect(patterns, 'A screen needs a line to look for').not.toEqual([]);
      const screen = new Screen(args, { home: index === 0 ? world.home : scratch(), newcomer: true });
      sightings.push(...patterns.map((pattern) => screen.until(pattern)));
      if (args.includes('--guest')) continue;
      if (args.includes('--listen')) {
        await screen.until(() => addressIn(screen.text));
        world.address = addressIn(screen.text);
      }
      if (args[0] !== 'lobby' && args.some((word) => LINE_OPTIONS.includes(word))) players.push(screen);
    }
  }
  await Promise.all(sightings);
  if (players.length === 2) await startGame(players);
}

const addressIn = (text: string) => /listening on (127\.0\.0\.1:[1-9]\d*)/i.exec(text)?.[1];

/** A server's greeting, or all the output of a command that must end well. */
async function printedBy(args: string[], home: string) {
  const quick = args[0] === 'review' ? ['--nodes', '20'] : [];
  const program = run([...args, ...quick], home);
  if (serves(args)) {
    await expect.poll(() => program.stdout() + program.stderr(), PATIENTLY).toContain('is listening');
  } else {
    const { code, stderr } = await program.exited;
    expect(code, stderr).toBe(0);
  }
  return program.stdout();
}

/** The guide's steps for every kind of line. */
async function startGame(players: Screen[]) {
  for (const player of players) player.type(KEYS.menu, KEYS.enter);
  await Promise.all(players.map((player) => player.until(/Linked with (Red|Blue)/)));
  for (const player of players) player.enter('/done');
  await Promise.all(players.map((player) => player.until('move 1')));
}

/** What the text round an example takes for granted: a saved game, a club, somebody to call. */
async function prepare(block: Example[]) {
  const has = (pattern: RegExp) => block.some(({ command }) => pattern.test(command));
  const home = scratch();
  const world: { home: string; address?: string; record?: string } = { home };
  if (has(/ games| FILE/)) world.record = await finishGame(home);
  if (has(/ --resume/)) await leaveGame(home);
  if (has(/ admin| --backup/))
    await (await startServer({}, { path: join(home, 'lobby.db') })).register('ben');
  if (has(/ serve| --listen/)) return world;

  if (has(/ lobby/)) world.address = (await startServer()).endpoint.label;
  else if (has(/ --connect/)) world.address = await silentHost();
  return world;
}

async function finishGame(home: string) {
  const args = '--headless --player random --against recruit --variant barrage --max-plies 30 --seed 1'.split(
    ' ',
  );
  return JSON.parse((await run(args, home).exited).stdout).record;
}

async function leaveGame(home: string) {
  const screen = new Screen(['--against', 'recruit'], { home });
  await screen.until('Recruit is ready');
  screen.enter('/done');
  await screen.until('YOUR TURN');
  await screen.kill();
}

async function silentHost() {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `127.0.0.1:${server.address().port}`;
}

/** The guide's entry, with a host behind a software modem as its port. */
function writePhoneBook(home: string, name: string) {
  const host = new DialIn();
  onTestFinished(() => host.close());
  const { text } = blocksOf('docs/guide.md').find(({ language }) => language === 'ini');
  const book = text.replace(/^port .*/m, `port ${host.path}`);
  expect(parsePhoneBook(book).value.map(({ line }) => line)).toEqual([{ type: 'serial', path: host.path }]);
  writeFileSync(join(home, 'phonebook.txt'), book);
  return name;
}
