import { expect, test } from 'vitest';
import { execLine } from '../../src/lines/exec.js';
import { Tap, until } from './tap.js';

const run = async (command) => new Tap(await execLine(command));

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a program gets a terminal of our kind and size, and is told of a new size', async () => {
  const tap = await run('echo $TERM; while stty size; do read line; done');
  expect(await tap.hears('24 80')).toBe('xterm-256color\r\n24 80');
  tap.line.resize(100, 30);
  tap.type('\r');
  await tap.hears('30 100');
});

test('bytes reach a program in raw mode, and come back, unchanged', async () => {
  const tap = await run('stty raw -echo; printf ready; cat');
  await tap.hears('ready');
  tap.type('#$AB&\r\x03\xff');
  expect(await tap.hears('\xff')).toBe('#$AB&\r\x03\xff');
});

test('a program that says nothing is written to all the same', async () => {
  const tap = await run('read word; echo "got $word"');
  tap.type('hello\r');
  expect(await tap.hears('got hello')).toBe('hello\r\ngot hello');
});

test.each([
  ['exit 0', /^"exit 0" exited at \d\d:\d\d\. Run it again/],
  ['exit 3', /exited with code 3 at/],
  ['kill -9 $$', /was ended by SIGKILL at/],
])('the trouble after "%s" says how and when it ended', async (command, trouble) => {
  const { line } = await run(command);
  await until(() => line.trouble);
  expect(line.trouble).toMatch(trouble);
});

test('a program can be started again, and gets nothing that was written meanwhile', async () => {
  const tap = await run('echo ready; read word; echo "got $word"');
  tap.type('one\r');
  await tap.hears('got one');
  await until(() => tap.line.trouble);
  tap.type('lost\r');
  tap.line.resize(90, 25);
  const reopened = [tap.line.reopen(), tap.line.reopen()];
  tap.type('early\r');
  await Promise.all(reopened);
  tap.type('two\r');
  expect(await tap.hears('got two')).toBe('\r\nready\r\ntwo\r\ngot two');
});

test('a command that does not exist is a failure', async () => {
  await expect(run('/no/such/program')).rejects.toThrow(
    'Cannot run "/no/such/program": there is no such program.',
  );
});

test('closing ends even a program that reads nothing and ignores a hang-up', async () => {
  const tap = await run('trap "" HUP; stty raw -echo; echo "$$;"; exec sleep 600');
  const pid = Number.parseInt(await tap.hears(';'), 10);
  tap.type('x'.repeat(200_000));
  expect(isRunning(pid)).toBe(true);
  await tap.line.close();
  await until(() => !isRunning(pid));
});
