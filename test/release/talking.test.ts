// Chat, whereabouts, either colour, clocks, draws and rematches, between the release and today's code.
import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { cable } from '../support/installation.js';
import { KEYS } from '../support/screen.js';
import { begin, move } from './board.js';
import { expectAgreement, it, release, today } from './versions.js';

const SHORT = '--headless --player recruit --max-plies 6';

describe.each([
  { one: release, other: today },
  { one: today, other: release },
])('$one.name and $other.name', ({ one, other }) => {
  async function startedGame(clock?: string) {
    const wire = cable();
    const red = one.screen(`-p ${wire.a} --color red ${clock ? `--clock ${clock}` : ''}`);
    const blue = other.screen(`-p ${wire.b} --color blue`);
    // A Blue that is done before it has seen the clock is asked again.
    if (clock) await blue.until(clock);
    await begin(red, blue);
    return { red, blue };
  }

  it('play with the clock of the one that insists on Red', async () => {
    const wire = cable();
    const red = one.run(`${SHORT} -p ${wire.a} --color red --clock 5+3`);
    const blue = other.run(`${SHORT} -p ${wire.b} --color any`);
    const games = await (one === release ? expectAgreement(red, blue) : expectAgreement(blue, red));
    for (const { record } of Object.values(games))
      expect(readFileSync(record, 'utf8')).toMatch(/^clock 5\+3;.*^time red \d.*^time blue \d/ms);
  });

  it('agree on a loss on time', async () => {
    const { red, blue } = await startedGame('0.05+0');
    await blue.until('YOU WIN');
    for (const screen of [red, blue]) await screen.until(/out of time|on time/);
  });

  it('mend a clash of colours, tell of the terminal, and play a rematch with no chat lost', async () => {
    const wire = cable();
    const first = one.screen(`-p ${wire.a} --color red --clock 10+5`);
    const second = other.screen(`-p ${wire.b} --color red`);
    await second.until('You both chose Red');
    second.enter('mine?');
    second.type(KEYS.f8);
    await first.until('Blue: mine?');
    second.type(KEYS.f2);
    await first.until('Blue is in the terminal');
    second.type(KEYS.f2);
    await second.until('10+5');
    await begin(first, second);
    first.enter('/concede');
    await second.until('YOU WIN');

    first.enter('/again');
    await second.until('Red asks for a rematch');
    second.enter('gladly');
    second.type(KEYS.f8);
    await first.until(/Blue +SET UP/);
    await first.until(/: gladly/);
    await begin(second, first);
    await move(second, 'a4 a5', first);
    for (const screen of [first, second]) expect(screen.text).toMatch(/\b(9|10):\d\d/);
  });

  it('play on after a declined draw, and agree to a later one', async () => {
    const { red, blue } = await startedGame();
    red.enter('/draw');
    await blue.until('Red offers a draw');
    blue.type(KEYS.f8);
    await red.until('Blue: No draw, thank you.');
    await move(red, 'a4 a5', blue);
    await move(blue, 'j7 j6', red);
    for (const screen of [red, blue]) expect(screen.prose).not.toContain('drawn');

    red.enter('/draw');
    await blue.pick('Accept F7');
    for (const screen of [red, blue]) {
      await screen.until('The game is drawn: both agreed.');
      screen.enter('/reveal');
    }
    for (const screen of [red, blue]) await screen.until('Verified');
  });
});

it('the release is asked for no takeback, and accepts a draw although its own offer was declined', async () => {
  const wire = cable();
  const old = release.screen(`-p ${wire.a} --color red`);
  const current = today.screen(`-p ${wire.b} --color blue`);
  await begin(old, current);
  current.enter('/takeback');
  await current.until('too old for takebacks');

  old.enter('/draw');
  await current.until('Red offers a draw');
  current.type(KEYS.f8);
  await old.until('Blue: No draw, thank you.');
  current.enter('/draw');
  await old.until('Blue offers a draw');
  expect(current.prose).not.toContain('drawn');
  old.enter('/draw');
  for (const screen of [old, current]) {
    await screen.until('The game is drawn: both agreed.');
    screen.enter('/reveal');
  }
  for (const screen of [old, current]) await screen.until('Verified');
});
