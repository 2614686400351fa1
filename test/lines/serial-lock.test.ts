// Sharing a machine with other serial programs: their locks, and the settings that they left.
import { execFileSync, spawnSync } from 'node:child_process';
import { accessSync, constants, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSerialLine } from '../../src/lines/serial.js';
import { Jack, startProcess } from '../support/cable.js';
import { BIN, run, scratch } from '../support/screen.js';
import { owned, SETTINGS, until } from './tap.js';

const open = async (path, settings = {}) => owned(await openSerialLine(path, { ...SETTINGS, ...settings }));
const stty = (path, ...args) => execFileSync('stty', ['-F', path, ...args], { encoding: 'utf8' });
const isLocked = (path) => spawnSync('flock', ['-n', path, 'true']).status !== 0;
const HEADLESS = ['--headless', '--player', 'random', '--color', 'red'];
/** With the shipped prefs, which share the port. */
const play = (path, ...args) => run([...HEADLESS, '-p', path, ...args]);
const isUp = (copy) => until(() => copy.stderr().includes('The line is up'));

/** A port as another program has set it up, with all that is sent to it. */
function usedPort() {
  const jack = owned(new Jack());
  stty(jack.path, '2400', 'crtscts', 'ixon', 'cstopb');
  const port = { path: jack.path, settings: stty(jack.path, '-g'), sent: '' };
  jack.onData = (bytes) => (port.sent += bytes);
  return port;
}

function start(command, ...args) {
  const child = startProcess(command, args);
  onTestFinished(async () => void (await child.kill()));
  return child;
}

/** Named after the pty itself, which no other test can have. */
function lockFile({ path }, text) {
  const file = `/run/lock/LCK..pts_${basename(realpathSync(path))}`;
  writeFileSync(file, text);
  onTestFinished(() => rmSync(file, { force: true }));
  return file;
}

async function expectRefusal(port, holder) {
  const { code, stderr } = await play(port.path).exited;
  expect(stderr).toContain(`it is in use by ${holder}.`);
  expect(stderr).toContain('--ignore-lock');
  expect([code, port.sent, stty(port.path, '-g')]).toEqual([1, '', port.settings]);
}

describe.runIf(process.platform === 'linux')('beside other programs', () => {
  test('a flock is refused by name, with nothing sent or changed', async () => {
    const port = usedPort();
    const holder = start('flock', '--no-fork', port.path, 'sh', '-c', 'echo held; read line <&9');
    await until(() => holder.stdout());
    await expectRefusal(port, `sh (process ${holder.pid})`);
  });

  test('a flock is refused when the process that took it has ended', async () => {
    const port = usedPort();
    const holder = start('sh', '-c', 'exec 3<>"$0"; flock 3; echo held; read line <&9', port.path);
    await until(() => holder.stdout());
    await expectRefusal(port, 'another program');
  });

  test('a live lock file is refused by name, and a stale one blocks nothing', async ({ skip }) => {
    try {
      accessSync('/run/lock', constants.W_OK);
    } catch {
      skip('/run/lock is not writable');
    }
    const port = usedPort();
    const holder = start('sh', '-c', 'echo held; read line <&9');
    await until(() => holder.stdout());
    const file = lockFile(port, `${String(holder.pid).padStart(10)} minicom alice\n`);
    await expectRefusal(port, `sh (process ${holder.pid}), which holds ${file}`);

    await holder.kill();
    for (const text of [`${holder.pid}\n`, '', 'junk', '0', '-1', '99999999999']) {
      lockFile(port, text);
      await (await open(port.path)).close();
    }
  });

  test('a shared port locks out our own copies, until the first is killed, and nobody else', async () => {
    const { path } = usedPort();
    const first = play(path);
    await isUp(first);
    const { code, stderr } = await play(realpathSync(path)).exited;
    expect([code, isLocked(path)]).toEqual([1, false]);
    expect(stderr).toContain('it is in use by another copy of Stratego');

    process.kill(first.pid, 'SIGSTOP');
    await expect(open(path)).rejects.toThrow('another copy of Stratego.');
    await first.kill();
    await open(path, { shared: true });
    await expect(open(path)).rejects.toThrow(`another copy of Stratego (process ${process.pid})`);
  });

  test('a port that is not shared is locked, and --ignore-lock opens it all the same', async () => {
    const { path } = usedPort();
    await open(path);
    expect(isLocked(path)).toBe(true);
    await isUp(play(path, '--ignore-lock'));
  });

  test('without /proc a flock is still refused, and without stty a port still opens', async ({ skip }) => {
    skip(spawnSync('unshare', ['--mount', 'true']).status !== 0, 'hiding them needs root');
    const port = usedPort();
    const playAfter = (mount) =>
      start(
        ...[
          'env',
          `STRATEGO_HOME=${scratch()}`,
          'unshare',
          '--mount',
          'sh',
          '-c',
          `${mount} && exec "$@"`,
          'sh',
        ],
        ...[process.execPath, BIN, ...HEADLESS, '-p', port.path],
      );
    const holder = start('flock', '--no-fork', port.path, 'sh', '-c', 'echo held; read line <&9');
    await until(() => holder.stdout());
    const { code, stderr } = await playAfter('mount -t tmpfs none /proc').exited;
    expect(stderr).toContain('it is in use by another program.');
    expect([code, port.sent, stty(port.path, '-g')]).toEqual([1, '', port.settings]);

    await holder.kill();
    const copy = playAfter('mount --bind /dev/null /bin/stty');
    await isUp(copy);
    expect((await copy.kill('SIGTERM')).code).toBe(143);
  });

  test('closing, and an open that fails half way, put the settings back', async () => {
    const { path, settings } = usedPort();
    const line = await open(path);
    expect(stty(path, '-g')).not.toBe(settings);
    await line.close();
    expect(stty(path, '-g')).toBe(settings);
    await expect(open(path, { parity: 'space' })).rejects.toThrow('these settings');
    expect(stty(path, '-g')).toBe(settings);
  });

  test.each(['SIGHUP', 'SIGINT', 'SIGTERM'])('%s puts the settings back', async (signal) => {
    const { path, settings } = usedPort();
    const copy = play(path);
    await isUp(copy);
    await copy.kill(signal);
    expect(stty(path, '-g')).toBe(settings);
  });

  test('an exit that never closes the port puts the settings back', async () => {
    const { path, settings } = usedPort();
    const script = `const { openSerialLine } = await import('${new URL('../../dist/lines/serial.js', import.meta.url)}');
      await openSerialLine(process.argv[1], ${JSON.stringify(SETTINGS)});
      throw new Error('a crash');`;
    const { stderr } = await start(process.execPath, '--input-type=module', '-e', script, path).exited;
    expect(stderr).toContain('Error: a crash');
    expect(stty(path, '-g')).toBe(settings);
  });
});
