import { expect, it } from 'vitest';
import { KEYS, Screen } from '../support/screen.js';
import { practice } from './table.js';

const PTY = { pty: true };

function expectRestored({ terminal, output }) {
  expect(terminal.buffer.active.type).toBe('normal');
  expect(terminal.modes).toMatchObject({
    mouseTrackingMode: 'none',
    bracketedPasteMode: false,
    wraparoundMode: true,
  });
  expect(output.lastIndexOf('\x1b[?25h')).toBeGreaterThan(output.lastIndexOf('\x1b[?25l'));
}

it('grows with the window, and says what it needs when that is too small', async () => {
  const screen = await practice([], PTY);
  screen.resize(160, 50);
  await screen.until(/Marshal▌/);
  screen.drag(screen.square('j1'), screen.square('a4'));
  await screen.until(() => screen.face('a4') === 'F');
  screen.resize(50, 10);
  await screen.until(/too small[\s\S]*80x24/);
  screen.resize(80, 24);
  await screen.until(() => screen.shows('SET UP') && screen.face('a4') === 'F');
});

it('asks before quitting a live game, and gives the terminal back', async () => {
  const screen = await practice([], PTY);
  screen.enter('/done');
  await screen.until('YOUR TURN');
  screen.type(KEYS.interrupt);
  await screen.until('Leave the game unfinished?');
  screen.type(KEYS.enter);
  await screen.until(() => !screen.shows('Leave the game'));
  screen.type(KEYS.interrupt, 'y');
  expect(await screen.exited).toMatchObject({ exitCode: 0 });
  expectRestored(screen);
});

it.each([
  ['SIGHUP', 129],
  ['SIGTERM', 143],
])('gives the terminal back on %s', async (signal, exitCode) => {
  const screen = await practice([], PTY);
  expect(await screen.kill(signal)).toMatchObject({ exitCode });
  expectRestored(screen);
});

it('exits in good order when its terminal is gone', async () => {
  const screen = await practice([], PTY);
  expect(await screen.hangUp()).toMatchObject({ exitCode: 129 });
});

it('does so too when only the terminal kept it running', async () => {
  const screen = new Screen([], PTY);
  await screen.until('Choose a line');
  expect(await screen.hangUp()).toMatchObject({ exitCode: 129 });
});

it.each([{ NO_COLOR: '1' }, { LANG: 'C' }, { TERM: 'vt100' }])(
  'plays in plain ASCII with %o',
  async (env) => {
    const screen = await practice([], { env });
    screen.enter('/done');
    await screen.until('YOUR TURN');
    screen.type(KEYS.up.repeat(3), KEYS.enter);
    await screen.until(() => screen.shows('> 1 <') && screen.face('a5') === '@');
    expect(screen.output).toMatch(/^[\0-\x7f]*$/);
    expect(screen.output).not.toMatch(/\x1b\[[\d;]*\b(38|48|[349][0-7])\b[\d;]*m/);
  },
);

it('takes no keys for a board that it cannot show, and fits its dialogs to the window', async () => {
  const screen = await practice();
  screen.resize(40, 12);
  await screen.until('too small');
  screen.enter('/done');
  screen.type(KEYS.menu, KEYS.left, KEYS.enter);
  await screen.until(/Move +click a piece and[\s\S]*e4 e5/);
  screen.type(KEYS.enter);
  screen.resize(80, 24);
  await screen.until('SET UP');
});

it.each(['TSTP', 'STOP'])('comes back whole after SIG%s and fg', async (signal) => {
  const screen = await practice([], { shell: true });
  process.kill(Number(/pid (\d+)/.exec(screen.output)[1]), `SIG${signal}`);
  await screen.until(() => screen.output.includes('Stopped'));
  // SIGSTOP gives the program no chance to tidy up.
  expect(screen.terminal.modes.mouseTrackingMode).toBe(signal === 'TSTP' ? 'none' : 'any');
  screen.enter("printf '\\033c'; echo cleared");
  await screen.until(/^cleared/);
  screen.enter('fg');
  await screen.until(() => screen.shows('SET UP') && screen.terminal.modes.mouseTrackingMode === 'any');
  // With no Enter, this arrives only in raw mode.
  screen.type(KEYS.menu);
  await screen.until('Done Setting Up');
});
