// Whole games on a cable, with the release at one end and today's code at the other.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { cable, PATIENTLY } from '../support/installation.js';
import { scratch } from '../support/screen.js';
import { expectAgreement, firstRelease, it, release, today } from './versions.js';

const RECRUIT = '--headless --player recruit --seed 1';

/** Damages one byte in every so many, which is a prime so that it hits each part of a packet in turn. */
function noise(period: number) {
  const counts = { a: 0, b: 0 };
  return (bytes, from) => bytes.map((byte) => (++counts[from] % period === 0 ? byte ^ 4 : byte));
}

describe.each([
  ['red', 'blue'],
  ['blue', 'red'],
])('the release as %s and today as %s', (oldColor, newColor) => {
  /** Only Red is told what to play, so Blue must learn it from the wire. */
  function play(wire, redOptions: string, bothOptions = '') {
    const words = (port, color) =>
      `${RECRUIT} -p ${port} --color ${color} ${bothOptions} ${color === 'red' ? redOptions : ''}`;
    // The release knows no names, and has to ignore this one.
    const named = `${words(wire.b, newColor)} --name Anna`;
    return expectAgreement(release.run(words(wire.a, oldColor)), today.run(named));
  }

  it('play a classic game on a clean line', async () => {
    const { old } = await play(cable(), '');
    expect(['flag', 'no-moves']).toContain(old.reason);
  });

  it('play a game on a noisy line', async () => {
    const { old, current } = await play(cable({ filter: noise(97) }), '--variant duel');
    expect(old.link.damaged).toBeGreaterThan(0);
    expect(current.link.damaged).toBeGreaterThan(0);
  });

  it("play Red's own variant and rules at a named table, to a limit of plies", async () => {
    const file = join(scratch(), 'mine.txt');
    const siege = readFileSync(join(release.folder, 'variants/siege.txt'), 'utf8');
    writeFileSync(file, siege.replace(/^name .*/m, 'name mine'));
    const rules = `--rules tournament ${newColor === 'red' ? '--rule last-pair-draw=off' : ''}`;
    const games = await play(cable(), `--variant ${file} ${rules}`, '--table den --max-plies 12');
    expect(games.old).toMatchObject({ plies: 12, reason: 'draw' });
    for (const { record } of Object.values(games))
      expect(readFileSync(record, 'utf8')).toMatch(/two-squares=on[\s\S]*name mine/);
  });

  it('play Backstab', async () => {
    const { old } = await play(cable(), '--game backstab --variant islands');
    expect(old.reason).toBe('pieces');
  });

  it('chat, ping, compare boards and agree a draw on their screens', async () => {
    const wire = cable();
    const screens = {
      [oldColor]: release.screen(`-p ${wire.a} --color ${oldColor}`),
      [newColor]: today.screen(`-p ${wire.b} --color ${newColor}`),
    };
    const { red, blue } = screens;
    for (const screen of [red, blue]) await screen.until('Linked with');
    for (const screen of [red, blue]) screen.enter('/done');
    await red.until('YOUR TURN');
    red.enter('/a4 a5');
    await blue.until('YOUR TURN');
    red.enter('Grüße 日本');
    await blue.until('Grüße 日本');
    red.enter('/ping');
    await red.until('Pong from');
    red.enter('/sanity');
    await red.until('the boards agree');
    red.enter('/draw');
    await blue.pick('Accept F7');
    for (const screen of [red, blue]) await screen.until('The game is drawn');
  });

  // With one of the two colours, the game is begun by the first release, and both players update.
  const beginner = oldColor === 'red' ? release : firstRelease;
  it(`finish a game that ${beginner.name} began on both sides, after each side is restarted`, async () => {
    // The cable goes dead after so many packets, so the game cannot end before a side is killed.
    let packetsLeft = 0;
    const filter = (bytes) => {
      if (packetsLeft <= 0) return Buffer.alloc(0);
      packetsLeft -= bytes.filter((byte) => byte === 0x0d).length;
      return bytes;
    };
    const wire = cable({ filter });
    const [oldHome, newHome] = [scratch(), scratch()];
    const words = (port, start) => `--headless --player random --seed 2 --max-plies 300 -p ${port} ${start}`;
    const steps = (home) => {
      const [name, ...others] = readdirSync(join(home, 'games')).filter((file) => file.endsWith('.game'));
      expect(others).toEqual([]);
      return readFileSync(join(home, 'games', name), 'utf8').match(/^step .*/gm) ?? [];
    };
    const playOn = async () => {
      packetsLeft = 100;
      await expect.poll(() => packetsLeft, PATIENTLY).toBeLessThanOrEqual(0);
      return steps(newHome);
    };

    let stayer = beginner.run(words(wire.a, `--color ${oldColor}`), oldHome);
    const leaver = beginner.run(words(wire.b, `--color ${newColor}`), newHome);
    const beforeUpgrade = await playOn();
    await leaver.kill();
    if (beginner !== release) {
      await stayer.kill();
      stayer = release.run(words(wire.a, '--resume'), oldHome);
    }
    const upgraded = today.run(words(wire.b, '--resume'), newHome);
    await expect.poll(upgraded.stderr, PATIENTLY).toContain('The line is up');
    const afterUpgrade = await playOn();
    await stayer.kill();
    packetsLeft = Infinity;
    await expectAgreement(release.run(words(wire.a, '--resume'), oldHome), upgraded);

    expect(beforeUpgrade.length).toBeGreaterThan(0);
    expect(afterUpgrade.length).toBeGreaterThan(beforeUpgrade.length);
    expect(steps(newHome).slice(0, beforeUpgrade.length)).toEqual(beforeUpgrade);
  });
});

it('the release refuses Last Pair Draw, and plays once Red has turned it off', async () => {
  const wire = cable();
  const red = today.screen(`-p ${wire.a} --color red --rules tournament`);
  const blue = release.screen(`-p ${wire.b} --color blue`);
  await blue.until('Red has chosen a rule');
  red.enter('/last-pair-draw');
  await blue.until('tournament rules');
  for (const screen of [red, blue]) screen.enter('/done');
  await red.until('YOUR TURN');
});
