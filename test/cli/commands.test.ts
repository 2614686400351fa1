import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cable, resultOf } from '../e2e/table.js';
import { startProcess } from '../support/cable.js';
import { BIN, run, scratch } from '../support/screen.js';

const HEADLESS = '--headless --player random';

describe('a mistake gets a short message and its exit code', () => {
  it.each([
    ['--colour red', 2, 'Did you mean --color?'],
    ['prots', 2, 'Did you mean ports?'],
    ['--baud fast', 2, 'Example: 19200'],
    ['--rule castling=on', 2, 'scout-strike'],
    ['--port x --exec y', 2, 'cannot be used with'],
    ['--headless', 2, 'needs a computer player'],
    [HEADLESS, 2, 'needs a line'],
    ['--against nobody', 2, 'There is no player "nobody"'],
    ['--against human', 2, 'Two people cannot play Stratego'],
    ['--game backstab --rules tournament', 2, 'Backstab has no rule'],
    ['perft --position 7/7 --depth 1', 2, 'A board has 7 rows'],
    [`${HEADLESS} --color red --port /no/such/port`, 1, 'stratego ports'],
    [`${HEADLESS} --resume`, 1, 'no unfinished game'],
    ['--variant chess', 1, 'There is no variant "chess"'],
    ['replay missing.game --check', 1, 'there is no such file'],
    ['--against random', 1, 'no terminal to draw on'],
  ])('%s', async (args, code, message) => {
    const ended = await run(args.split(' ')).exited;
    expect(ended).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
    expect(ended.stderr.trim().split('\n').length).toBeLessThanOrEqual(2);
  });
});

it('prints the settings in force, with the options over the file', async () => {
  const home = scratch();
  writeFileSync(
    join(home, 'stratego.prefs'),
    '2400\r\nE71X\r\n/dev/ttyUSB\r\n1\r\n+++\r\nATH0\r\nNIL:\r\n()*+\r\n3\r\n',
  );
  writeFileSync(join(home, 'few'), 'one\ntwo\n');
  expect(await resultOf(run(['config', '--json', '--macros', 'few', '-b', '300'], home))).toMatchObject({
    ...{ baud: 300, parity: 'even', dataBits: 7, stopBits: 1, flow: 'software' },
    ...{ device: '/dev/ttyUSB', unit: 1, port: '/dev/ttyUSB1', escape: '+++', hangup: 'ATH0' },
    ...{ speech: 'NIL:', markers: '()*+', flags: 3, macros: ['one', 'two', ...Array(8).fill('')] },
  });
});

it("keeps its files in the platform's usual folders unless told otherwise", async () => {
  const home = scratch();
  const env = { STRATEGO_HOME: '', HOME: home, XDG_CONFIG_HOME: '', XDG_DATA_HOME: '' };
  const { folders } = await resultOf(startProcess(process.execPath, [BIN, 'config', '--json'], { env }));
  for (const folder of [folders.config, folders.data])
    expect(folder).toMatch(new RegExp(`^${home}/.*serial-stratego$`));
});

it('opens the port that the prefs name', async () => {
  const home = scratch();
  const wire = cable();
  writeFileSync(
    join(home, 'stratego.prefs'),
    readFileSync('stratego.prefs', 'utf8').replace('serial.device', wire.a),
  );
  const seat = (args) => [...`${HEADLESS} --max-plies 2`.split(' '), ...args];
  run(seat(['--color', 'blue', '-p', wire.b]));
  expect(await resultOf(run(seat(['--color', 'red']), home))).toMatchObject({
    plies: 2,
    winner: null,
    reason: 'draw',
  });
});

it('names the ply at which a record stops being legal', async () => {
  const home = scratch();
  const { record } = await resultOf(
    run(`${HEADLESS} --against random --seed 1 --max-plies 4`.split(' '), home),
  );
  writeFileSync(record, readFileSync(record, 'utf8').replace(/[a-j]4-[a-j]\d+/, 'c4-c5'));
  const { code, stdout } = await run(['replay', record, '--check'], home).exited;
  expect([code, JSON.parse(stdout)]).toEqual([1, { plies: 4, legal: false, illegalPly: 1, winner: null }]);
});

it('lists ports, counts move sequences and knows its version', async () => {
  expect(await resultOf(run(['ports', '--json']))).toBeInstanceOf(Array);
  const perft = ['perft', '--game', 'backstab', '--position', 'x5o/7/7/7/7/7/o5x x 0 1', '--depth', '3'];
  expect(await resultOf(run(perft))).toBe(6460);
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await run(['--version']).exited).toMatchObject({ code: 0, stdout: `${version}\n` });
});
