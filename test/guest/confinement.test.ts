// A guest runs every menu item, types every command that the program has, and then presses random keys.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import { dirname, join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import threads from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pick, seededRandom } from '../../src/base/random.js';
import { Tui } from '../../src/ui/tui.js';
import { itemsOf } from '../../src/ui/widgets/menu.js';
import { spyOnBuiltin } from '../support/builtins.js';
import { bySsh, playMoves, printed, register } from '../support/guest.js';
import { run, Screen, scratch } from '../support/screen.js';

const EVERY_COMMAND = new Set(
  fs
    .readdirSync('src', { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => fs.readFileSync(join('src', name), 'utf8').match(/(?<=command: ')[\w-]+/g) ?? []),
);
/** These would cut the walk short. */
const LEAVING = ['quit', 'done', 'concede', 'resign', 'again', 'logout', 'logout-all', 'replay'];
const KEYS = 'up down left right enter escape tab pageup ctrl-t ctrl-l ctrl-n f1 f2 f3 f4 f5 f6 f9'.split(
  ' ',
);
const FILE_CALLS = [
  'openSync',
  'existsSync',
  'statSync',
  'readdirSync',
  'mkdirSync',
  'rmSync',
  'writeFileSync',
];

/** A home with something of each kind to reach. */
function hostsHome() {
  const home = scratch();
  const files = {
    'setups/classic/private.txt': '1233444555\n5666677778\n8888999999\n99S******F\n',
    'variants/private.txt': fs.readFileSync('variants/duel.txt', 'utf8'),
    'choices.json': '{"sounds":true}',
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(home, name)), { recursive: true });
    fs.writeFileSync(join(home, name), text);
  }
  return { home, words: ['', 'private', join(home, 'setups/classic/private.txt')] };
}

/** Returns a function that gives the Tui that was last put on a terminal. */
function watchTuis() {
  const attach = vi.spyOn(Tui.prototype, 'attach');
  onTestFinished(() => attach.mockRestore());
  return () => attach.mock.contexts.at(-1);
}

/** Returns a function that lists the files touched since, and checks that nothing was started or called. */
function watchMachine() {
  const files = FILE_CALLS.map((name) => spyOnBuiltin(fs, name));
  const others = [
    spyOnBuiltin(childProcess, 'spawn'),
    spyOnBuiltin(threads, 'Worker'),
    spyOnBuiltin(net, 'connect'),
  ];
  return (home: string) => {
    for (const spy of others) expect(spy).not.toHaveBeenCalled();
    const paths = files.flatMap((spy) => spy.mock.calls.map(([path]) => `${path}`));
    return [...new Set(paths.filter((path) => path.startsWith(home) || path.includes('private')))];
  };
}

/** Returns the commands that the menus offered. */
async function walk(tui: Tui, words: string[], seed: number) {
  const press = (name: string) => tui.handle({ type: 'key', name, raw: '' });
  const type = (text: string) => tui.handle({ type: 'text', text });
  const [screen] = tui.components;
  const offered = itemsOf(tui.menus).map(({ command }) => command);
  const runItem = vi.spyOn(tui, 'runItem').mockImplementation((item, argument) => {
    if (!LEAVING.includes(item.command)) Tui.prototype.runItem.call(tui, item, argument);
  });
  for (const command of new Set([...offered, ...EVERY_COMMAND]).values()) {
    for (const word of offered.includes(command) ? words : words.slice(-1)) {
      tui.show(screen);
      if (!tui.run(command, word) || tui.components.length === 1) continue;
      type(word);
      press('enter');
    }
    await turn();
  }
  const random = seededRandom(seed);
  for (let step = 0; step < 150; step++) {
    // Yes would concede, or delete the account.
    if (tui.components.at(-1).constructor.name === 'Question') press('escape');
    else if (random() < 0.8) press(pick(KEYS, random));
    else type(pick(['/', 'e7', ' ', 'v', 'o', ...words], random));
  }
  runItem.mockRestore();
  tui.show(screen);
  press('ctrl-u');
  return offered;
}

test("reaches nothing of the host's while setting up, playing or replaying", async () => {
  const { home, words } = hostsHome();
  const latestTui = watchTuis();
  const host = new Screen(['--ssh', '0', '--color', 'red', '--invitation', 'heron'], { home });
  const port = Number(await printed(() => host.prose, /ssh +-p +(\d+)/));
  host.enter('/sounds');
  host.enter('/done');
  const guest = await bySsh(port, 'heron');
  await guest.until('Red is done');
  const tui = latestTui();
  const touched = watchMachine();

  const offered = await walk(tui, words, 1);
  tui.run('suggest');
  tui.run('done');
  await host.until('YOUR TURN');
  host.enter('a4 a5');
  await playMoves(guest, home, 1);
  offered.push(...(await walk(tui, words, 2)));
  host.enter('/concede');
  await guest.until('YOU WIN');
  offered.push(...(await walk(tui, words, 3)));
  tui.run('replay');
  offered.push(...(await walk(tui, words, 4)));

  expect(offered).toEqual(expect.arrayContaining(['suggest', 'guess', 'draw', 'concede', 'again', 'replay']));
  // The seats keep this game's records, and the host's screen its guesses about it.
  const isThisGames = (path: string) => /\.game\b|\/(games|guests|locks)$/.test(path);
  expect(touched(home).filter((path) => !isThisGames(path))).toEqual([]);
  expect(guest.output).not.toMatch(/Loaded|Saved in|This is a bug/);
  expect(host.prose).not.toContain('This is a bug');
});

test("reaches nothing of the club's machine from the lobby", async () => {
  const { home, words } = hostsHome();
  const latestTui = watchTuis();
  const server = run(['serve', '--listen', '0', '--ssh', '0', '--db', join(scratch(), 'club.db')], home);
  const guest = await bySsh(Number(await printed(server.stdout, /ssh -p (\d+)/)), 'guest');
  await guest.until('New player');
  const touched = watchMachine();
  await register(guest, 'ann');
  expect(await walk(latestTui(), words, 5)).toEqual(expect.arrayContaining(['challenge', 'password']));
  expect(touched(home)).toEqual([]);
  expect(server.stderr()).toBe('');
});
