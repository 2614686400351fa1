import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Jack } from '../support/cable.js';
import { KEYS, Screen } from '../support/screen.js';

/** A terminal on a port whose far end is the test. */
async function terminal(args = []) {
  const jack = new Jack();
  onTestFinished(() => jack.close());
  let received = '';
  jack.onData = (bytes) => {
    received += bytes;
  };
  const screen = new Screen(['-p', jack.path, ...args]);
  await screen.until('Set up as Red');
  const receives = (text) => vi.waitFor(() => expect(received).toBe(text), { timeout: 60_000 });
  return { jack, screen, receives };
}

it('sends every key down the line, and a macro for each of F1 to F10', async () => {
  const { screen, receives } = await terminal();
  screen.type(
    'é',
    KEYS.interrupt,
    KEYS.up,
    KEYS.backspace,
    KEYS.menu,
    KEYS.menu,
    KEYS.f2,
    '\x1b[200~a\nb\x1b[201~',
    KEYS.escape,
  );
  await receives('é\x03\x1b[A\x7f\x14ATDT555-0100\ra\rb\x1b');
});

it('sends what the options ask for Enter and Backspace', async () => {
  const { screen, receives } = await terminal();
  await screen.pick('Terminal', 'Enter Sends');
  await screen.until('Enter Sends: CR+LF.');
  await screen.pick('Terminal', 'Backspace Sends');
  screen.type(KEYS.backspace, KEYS.enter);
  await receives('\b\r\n');
});

it('emulates a VT100, answers its questions, and scrolls back', async () => {
  const { jack, screen, receives } = await terminal();
  jack.write('\x1b[2J\x1b[5;10Hhere');
  expect(await screen.find('here')).toEqual({ x: 9, y: 5 });
  jack.write('\x1b[6n');
  await receives('\x1b[5;14R');

  jack.write(Array.from({ length: 60 }, (_, line) => `line ${line}.\r\n`).join(''));
  await screen.until('line 59.');
  expect(screen.text).not.toContain('line 25.');
  screen.type(KEYS.shiftPageUp);
  await screen.until('line 25.');
});

it('suggests a wrong baud rate, and saves a new one', async () => {
  const { jack, screen } = await terminal();
  jack.write(Buffer.from('f880fe0078e698801ef8'.repeat(8), 'hex'));
  await screen.until('wrong baud rate');

  await screen.pick(' Line ', 'Line Settings...', 'Baud rate');
  screen.enter('\x15fast');
  await screen.until('must be a whole number');
  screen.enter('\x152400');
  await screen.until('tty 2400 8N1');
  expect(readFileSync(join(screen.home, 'stratego.prefs'), 'utf8')).toMatch(/^2400\n/);
});

it('edits a macro, saves it and sends it', async () => {
  const { screen, receives } = await terminal();
  await screen.pick('Macros', 'Edit Macros');
  screen.type(KEYS.enter, '\x15talk bob', KEYS.enter, KEYS.interrupt, KEYS.f1);
  await receives('talk bob\r');
  expect(readFileSync(join(screen.home, 'stratego.macros'), 'utf8')).toMatch(/^talk bob\n/);
});

it('is good for a login: a shell echoes once, and a password stays unseen', async () => {
  const login =
    'printf "login: "; read name; stty -echo; printf "Password: "; read word; echo; echo "Welcome, $name"';
  const screen = new Screen(['--exec', login], { env: { PATH: process.env.PATH } });
  await screen.until(/^login:/m);
  screen.enter('alice');
  await screen.until(/login: alice *\nPassword:/);
  screen.enter('opensesame');
  await screen.until('Welcome, alice');
  expect(screen.output).not.toContain('opensesame');
});

it('lets a newcomer try the dialling macros on the practice line', async () => {
  const screen = new Screen(['--against', 'random']);
  await screen.until('CONNECT');
  screen.type(KEYS.f4);
  await screen.until('The modem has hung up');
  await screen.pick(' Line ', 'Dial...');
  screen.enter('555-0199');
  await screen.until('The number is busy');
  screen.type(KEYS.f2);
  await screen.until(/ATDT555-0100\s+CONNECT/);
  await screen.pick('Set up as Blue');
  await screen.until('Red is done setting up');
});
