import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { Jack } from '../support/cable.js';
import { PATIENTLY } from '../support/installation.js';
import { KEYS, run, Screen } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { cable, play, resultOf, startedGame } from './table.js';

const HEADLESS = ['--headless', '--player', 'recruit', '--max-plies', '6', '--color'];

/** A getty that prompted before the port was opened. It keeps each line that is typed at a prompt. */
function getty() {
  const jack = new Jack();
  onTestFinished(() => jack.close());
  const host = { jack, typed: [], afterLogin: '' };
  let line = '';
  jack.onData = (bytes) => {
    for (const char of bytes.toString()) {
      if (host.typed.length === 2) host.afterLogin += char;
      else if (char !== '\r') line += char;
      else {
        if (line) host.typed.push(line);
        line = '';
        jack.write(['\r\nvax login: ', '\r\nPassword: ', '\r\nWelcome.\r\n$ '][host.typed.length]);
      }
    }
  };
  return host;
}

it('holds packets at a getty until the player has logged in', async () => {
  simulateTime();
  const host = getty();
  const screen = new Screen(['-p', host.jack.path, '--color', 'red']);
  await screen.until('The game is held at a login prompt. /terminal shows it.');
  screen.type(KEYS.f2);
  await screen.until('vax login:');
  screen.type('ann', KEYS.enter, KEYS.f2);
  await screen.until('The game is held at a password prompt.');
  screen.type(KEYS.f2, 'secret', KEYS.enter, KEYS.f2);
  await expect.poll(() => host.afterLogin, PATIENTLY).toContain('#$');
  expect(host.typed).toEqual(['ann', 'secret']);
});

it('holds them headless at a host that prompts after it has taken the call', async () => {
  let typed = '';
  const server = createServer((socket) => {
    socket.on('data', (bytes) => (typed += bytes)).on('error', () => {});
    socket.write('Debian GNU/Linux\r\n\r\nlogin: ');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const child = run(['--connect', `127.0.0.1:${server.address().port}`, ...HEADLESS, 'red']);
  await expect.poll(child.stderr, PATIENTLY).toContain('The game is held at a login prompt.');
  await child.kill();
  expect(typed).toBe('');
});

it('goes on when the opponent is heard', async () => {
  simulateTime();
  const wire = cable();
  const red = run(['-p', wire.a, ...HEADLESS, 'red']);
  await expect.poll(red.stderr, PATIENTLY).toContain('The line is up');
  wire.inject('a', 'Password: ');
  await expect.poll(red.stderr, PATIENTLY).toContain('held at a password prompt');
  const results = await Promise.all([red, run(['-p', wire.b, ...HEADLESS, 'blue'])].map(resultOf));
  expect(results).toMatchObject([{ verified: true }, { verified: true }]);
});

it('plays on after chat that looks like a prompt, and shows the text of the line', async () => {
  const game = await startedGame();
  // A packet of Blue's that came late would end the hold before the screen had shown it.
  game.wire.filter = (bytes, from) => (from === 'b' ? Buffer.alloc(0) : bytes);
  game.wire.inject('a', 'The system is going down!\r\nlogin:');
  await game.red.until('[line] The system is going down!');
  await game.red.until('held at a login prompt');
  game.wire.filter = undefined;
  await play(game, 'a4a5 a7a6');
  await game.red.until(/move 2 +YOUR TURN/);
});
