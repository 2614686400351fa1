// From the start screen to a game through real talk. Run by `npm run test:channels`, inside sandbox.sh.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DialIn, loginSteps, PASSWORD } from '../support/dial-in.js';
import { jsonOf } from '../support/installation.js';
import { Screen, scratch } from '../support/screen.js';
import { Login, PROMPT, sandboxed } from './login.js';

test.skipIf(!sandboxed)('one pick dials a host, logs in and starts talk', { timeout: 240_000 }, async () => {
  const [ann, bob] = [new Login(9600), new Login(9600)];
  const host = new DialIn();
  onTestFinished(async () => {
    await Promise.all([ann, bob].map((login) => login.close()));
    host.close();
  });
  await Promise.all([ann.sees(PROMPT), bob.sees(PROMPT)]);
  // The right password puts the caller through to Ann's shell.
  host.onLogin = () => {
    ann.cable.filter = (bytes) => void host.write(bytes);
    host.onSession = (bytes) => ann.cable.inject('b', bytes);
    ann.type('');
  };

  const home = scratch();
  const line = `port ${host.path}\nbaud 9600\ndial 555-0100\nvia talk\ntable corner`;
  const talk = `expect ${PROMPT}\nsend talk ${bob.name}\ntimeout 120\nexpect established`;
  writeFileSync(join(home, 'phonebook.txt'), `[Club]\n${line}\n${loginSteps(ann.name)}${talk}`);
  const screen = new Screen('--color red --player recruit --think 0 --max-plies 6'.split(' '), { home });
  await screen.pick('Club');
  await screen.until('Club asks');
  screen.enter(PASSWORD);

  await bob.sees('respond with');
  expect(host.session).toBe(`talk ${bob.name}\r`);
  await bob.run(`talk ${ann.name}`);
  await bob.sees('Connection established');
  const blue = bob.play('blue', '--max-plies 6 --via talk --table corner');
  expect(await jsonOf(blue)).toMatchObject({ plies: 6, reason: 'draw' });
  expect(screen.output).not.toContain(PASSWORD);
});
