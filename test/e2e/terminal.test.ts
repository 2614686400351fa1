import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Jack } from '../support/cable.js';
import { KEYS, run, Screen, scratch } from '../support/screen.js';

/** A terminal on a port whose far end is the test. */
async function terminal(args = [], options = {}) {
  const jack = new Jack();
  onTestFinished(() => jack.close());
  let received = '';
  jack.onData = (bytes) => {
    received += bytes.toString('latin1');
  };
  const screen = new Screen(['-p', jack.path, ...args], options);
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
  await receives('\xc3\xa9\x03\x1b[A\x7f\x14ATDT555-0100\ra\rb\x1b');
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
  const screen = new Screen([]);
  await screen.pick('Practice line');
  await screen.until('CONNECT');
  screen.type(KEYS.f4);
  await screen.until('The modem has hung up');
  await screen.pick(' Line ', 'Dial...');
  screen.enter('555-0199');
  await screen.until('The number is busy');
  screen.type(KEYS.f2);
  await screen.until(/ATDT555-0100\s+CONNECT/);
  await screen.pick('Set up as Blue');
  await screen.until('Recruit is done setting up');
});

it('types digits, signs and Enter from the keypad, and leaves it in numeric mode', async () => {
  const { screen, receives } = await terminal();
  expect(screen.terminal.modes.applicationKeypadMode).toBe(false);
  screen.type('\x1bOq\x1bOk\x1bOr\x1bOM');
  await receives('1+2\r');
});

it('sends a function key that has no macro, and any from the tools', async () => {
  const home = scratch();
  writeFileSync(join(home, 'stratego.macros'), 'AT\n');
  const { screen, receives } = await terminal([], { home });
  screen.type(KEYS.f5);
  await screen.pick('Terminal', 'Tools', 'Send a Key', '> F1');
  await receives(KEYS.f5 + KEYS.f1);
});

it('goes back to the board with the key that showed the terminal', async () => {
  const screen = new Screen(['--against', 'random', '--color', 'red']);
  await screen.until('SET UP');
  screen.type(KEYS.f2);
  await screen.until('Back to the Game');
  screen.type(KEYS.f2);
  await screen.until('SET UP');
});

it.each([
  ['Reset Terminal', ['Terminal', 'Reset Terminal'], () => true],
  ['reopening', [' Line ', 'Reopen the Line'], (screen) => screen.shows('Opened')],
])('is cured of line-drawing and invisible text by %s', async (_, picks, done) => {
  const { jack, screen } = await terminal();
  jack.write('kept\x1b(0lqq\x1b[8m\r\n');
  await screen.until('kept┌──');
  await screen.pick(...picks);
  await screen.until(() => !screen.shows(picks[1]) && done(screen));
  jack.write('are you there');
  await screen.until(/kept┌── *\nare you there/);
});

it('shows emoji, old and new, two columns wide', async () => {
  const { jack, screen, receives } = await terminal();
  jack.write('>');
  await screen.until(/^>/m);
  jack.write('a👍b❤️c👍🏽d🇫🇷e🥲f日g\x1b[6n');
  await receives('\x1b[1;21R');
  await screen.until(() =>
    ['👍', '❤️', '👍🏽', '🇫🇷', '🥲', '日'].every((glyph) => screen.output.includes(glyph)),
  );
});

it.each([
  ['an xterm', '\x1b[?1049h', '\x1b[?1049l'],
  ['a VT100', '\x1b[2J', '\r\n$ '],
])('shows all 24 rows of a full-screen program for %s', async (_, start, end) => {
  const { jack, screen } = await terminal();
  const rows = Array.from({ length: 24 }, (_, y) => `row ${y + 1}`);
  jack.write(start + rows.map((row, y) => `\x1b[${y + 1};1H${row}`).join(''));
  await screen.until(() => screen.lines.every((line, y) => line.trim() === rows[y]));
  screen.type(KEYS.menu);
  await screen.until(/Macros[\s\S]*Close the Line/);
  screen.type(KEYS.interrupt);
  await screen.until(/^row 1 /);
  jack.write(end);
  await screen.until(/Macros[\s\S]*Set up as Red/);
});

it('shows all 24 rows of a pager that only scrolls', async () => {
  const { jack, screen } = await terminal();
  jack.write(`$ less\r\n\x1b[?1h${Array.from({ length: 23 }, (_, y) => `row ${y + 1}\r\n`).join('')}:`);
  await screen.until(/^row 1 [\s\S]*row 23 *\n:/);
  jack.write('\x1b[?1l');
  await screen.until('Set up as Red');
});

it('speaks CP437 both ways, and changes its character set from the tools', async () => {
  const { jack, screen, receives } = await terminal(['--charset', 'cp437']);
  jack.write(Buffer.from('c9cdcdcdcdbb0d0aba20485120ba0d0ac8cdcdcdcdbc0d0a'.repeat(2), 'hex'));
  await screen.until(/(╔════╗ *\n║ HQ ║ *\n╚════╝ *\n){2}/);
  expect(screen.text).not.toContain('baud');
  screen.type('é');
  await screen.pick('Terminal', 'Tools', 'Character Set', 'latin1');
  screen.type('é');
  await receives('\x82\xe9');
});

it('clears the screen and homes the cursor as a BBS expects, in CP437 alone', async () => {
  const { jack, screen } = await terminal(['--charset', 'cp437']);
  for (const [clear, word] of [
    ['\x1b[2J', 'erased'],
    ['\f', 'fed'],
  ]) {
    jack.write(`\r\nold\r\nold${clear}${word}`);
    await screen.until(new RegExp(`^.*\n${word} *\n`));
    expect(screen.text).not.toContain('old');
  }
  await screen.pick('Terminal', 'Tools', 'Character Set', 'latin1');
  await screen.until('Character set: latin1');
  jack.write('\x1b[2Jhere\fbelow');
  await screen.until(/^.*\n {3}here *\n {7}below/);
});

it('shows and counts the bytes in both directions, but for a password', async () => {
  const { jack, screen } = await terminal();
  screen.enter('hi');
  await screen.until(/^hi/m);
  jack.write('\0Password:');
  await screen.until('Password:');
  screen.type('pw');
  await screen.pick('Terminal', 'Tools', 'Hex View');
  await screen.until(
    /5 bytes sent, 10 received *\n out +68 69 0d +hi\. *\n in +00 50 .* \.Password: *\n out +\*\* \*\* /,
  );
});

it('starts a log from the tools, and says when it cannot', async () => {
  const { jack, screen } = await terminal(['--log', 'nowhere/call.log'], { pty: true });
  await screen.until('Cannot write the log nowhere/call.log: there is no such folder.');
  await screen.pick('Terminal', 'Tools', 'Log to a File');
  screen.type(KEYS.enter);
  await screen.until('logging');
  jack.write('\x1b[1mWelcome\x1b[m\r\nlogin: ');
  await screen.until('login:');
  expect(readFileSync(join(screen.home, 'stratego.log'), 'utf8')).toBe('Welcome\nlogin: ');
});

it("puts a log that is named in the tools in the invocation's current folder", async () => {
  const { screen } = await terminal();
  await screen.pick('Terminal', 'Tools', 'Log to a File');
  screen.type(KEYS.enter);
  await screen.until('logging');
  expect(readFileSync(join(screen.home, 'stratego.log'), 'utf8')).toBe('');
});

it('keeps a log in a headless game', async () => {
  const home = scratch();
  const game = ['--player', 'random', '--against', 'random', '--max-plies', '2'];
  expect(await run(['--headless', ...game, '--log', 'call.log'], home).exited).toMatchObject({ code: 0 });
  expect(readFileSync(join(home, 'call.log'), 'utf8')).toMatch(/^#%\S+'$/m);
});

it('tells a telnet host its size, and a new one', async () => {
  let received = '';
  const server = createServer((socket) => {
    socket.on('error', () => {}).write(Buffer.of(255, 253, 31));
    socket.on('data', (bytes) => {
      received += bytes.toString('hex');
    });
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const screen = new Screen(['--connect', `127.0.0.1:${server.address().port}`]);
  await screen.until('Set up as Red');
  screen.resize(100, 42);
  await vi.waitFor(() => expect(received).toMatch(/^fffb1f.*fffa1f00640028fff0$/), { timeout: 60_000 });
});
