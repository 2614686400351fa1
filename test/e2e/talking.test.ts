import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { KEYS, run, Screen } from '../support/screen.js';
import { cable, play, practice, resultOf, startedGame } from './table.js';

const F8 = '\x1b[19~';

it('mends a colour clash with one key, and keeps the army and the chat', async () => {
  const wire = cable();
  const [ann, ben] = [wire.a, wire.b].map((port) => new Screen(['-p', port, '--color', 'red']));
  for (const screen of [ann, ben]) await screen.until('You both chose Red. F8 makes you Blue');
  ben.enter('/a1 j4');
  await ben.until(() => ben.face('j4') === '9');
  ann.enter('you or me?');
  await ann.until('You: you or me? (not yet delivered)');

  ben.type(F8);
  await ben.until('Red: you or me?');
  expect(ben.face('a7')).toBe('9');
  await ann.until(() => !ann.shows('not yet delivered'));
  await ann.until('Blue is setting up');
  expect(ann.prose).not.toContain('chose Red too');
  ben.enter('/done');
  await ann.until('Blue is ready');
});

it('says where the opponent is, from the terminal to a rematch and a goodbye', async () => {
  const { red, blue } = await startedGame();
  blue.type(KEYS.f2);
  await red.until('Blue is in the terminal');
  red.enter('still there?');
  await blue.until('Red: still there?');
  blue.enter('ATS0=1');
  blue.enter('back in a minute');
  await red.until('[line] back in a minute');
  expect(red.text).not.toContain('ATS0');
  blue.type(KEYS.f2);
  await red.until(() => !red.shows('in the terminal'));

  red.enter('/concede');
  await blue.until('YOU WIN');
  red.type(F8);
  await blue.until('Red asks for a rematch: /again accepts.');
  red.enter('one more?');
  await blue.until('Red: one more?');
  blue.type(F8);
  await red.until(/Blue +SET UP[\s\S]*Red is setting up/);
  await blue.until(/Red +SET UP[\s\S]*Red: one more\?/);

  blue.enter('/quit');
  await red.until('Red has gone');
  red.enter('bye');
  red.enter('/quit');
  await red.until('Leave with 1 message not delivered?');
});

it('settles the colours of two headless runs, and keeps their clocks in the records', async () => {
  const wire = cable();
  const words = [
    '--headless',
    '--player',
    'recruit',
    '--max-plies',
    '6',
    '--color',
    'any',
    '--clock',
    '10+5',
  ];
  const results = await Promise.all([wire.a, wire.b].map((port) => resultOf(run(['-p', port, ...words]))));
  expect(results.map(({ color }) => color).sort()).toEqual(['blue', 'red']);
  for (const { color, record, verified } of results) {
    expect([verified, record]).toEqual([true, expect.stringContaining(`-${color}-`)]);
    expect(readFileSync(record, 'utf8')).toMatch(/^clock 10\+5;[\s\S]*^time red \d+;[\s\S]*^time blue \d+;/m);
  }
});

it('takes a clock from the menu, and the computer wins when it runs out', async () => {
  const red = await practice();
  red.enter('/clock 25');
  red.enter('/clock soon');
  await red.until('A clock is MINUTES+SECONDS');
  await red.pick('Game', 'Clock: 25+0');
  red.enter('\x150.05+0');
  red.enter('/done');
  await red.until('Recruit wins: you ran out of time.');
  red.type(F8);
  await red.until(/Blue +SET UP[\s\S]*0\.05\+0 clock/);
});

it('resumes a game with its clocks', async () => {
  const game = await startedGame(['--clock', '10+600']);
  await play(game, 'a4a5');
  await game.blue.until(/Red +(19|20):\d\d/);
  await game.blue.kill();
  const resumed = new Screen(['-p', game.wire.b, '--resume'], { home: game.blue.home });
  await resumed.until(/Red +(19|20):\d\d.*\n.*>Blue +9:/);
});

it('offers once to always reveal, and keeps the last game open for a player in the terminal', async () => {
  const { red, blue } = await startedGame();
  red.type(KEYS.f6);
  await blue.until('Red: I took a hint from the computer.');
  blue.enter('/concede');
  await red.until('Assisted, so no clean win.');
  await blue.until('after every game? /always');
  blue.type(KEYS.f2);
  await red.until('Blue is in the terminal');
  red.type(F8);
  await red.until('You offer a rematch');

  blue.type(KEYS.f2);
  blue.enter('/always');
  await red.until('Verified: Blue played fair.');
  blue.type(F8);
  for (const screen of [red, blue]) {
    await screen.until('SET UP');
    screen.enter('/done');
  }
  await blue.until('YOUR TURN');
  blue.enter('/concede');
  await red.until('Verified: Red played fair.');
  expect(red.prose).not.toContain('/always');
});
