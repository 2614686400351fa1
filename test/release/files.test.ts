// What a user stored with either release opens whole.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { program } from '../players/last-pair-game.js';
import { cable, PATIENTLY } from '../support/installation.js';
import { scratch } from '../support/screen.js';
import { firstRelease, it, release, today, todaysJson } from './versions.js';

const PRACTICE = '--headless --player recruit --against random --seed 1';

/** The pieces of the record's own set-up, without the salt. */
function armyIn(record: string) {
  return /^setup \w+ (.*);/m.exec(readFileSync(record, 'utf8'))[1];
}

describe.each([firstRelease, release])('from $name', (earlier) => {
  it('lists, checks and adds to the records and the scoreboard', async () => {
    const home = scratch();
    const games = ['', '--variant strathello --max-plies 30', '--game backstab --color blue'];
    await Promise.all(games.map((words) => earlier.json(`${PRACTICE} ${words}`, home)));
    await earlier.json('fastplay recruit random --games 1 --variant duel --records kept --json', home);
    expect(existsSync(join(home, 'scores.jsonl'))).toBe(earlier === firstRelease);
    const before = await earlier.json('games --json', home);
    expect(before.scoreboard).toHaveLength(games.length);
    expect(await todaysJson('games --json', home)).toMatchObject(before);

    const kept = readdirSync(join(home, 'kept')).map((name) => join('kept', name));
    for (const record of [...before.games.map(({ record }) => record), ...kept]) {
      const check = ['replay', record, '--check'];
      const [old, current] = await Promise.all([earlier.json(check, home), todaysJson(check, home)]);
      expect(current).toMatchObject(old);
    }

    await todaysJson(`${PRACTICE} --max-plies 2`, home);
    const scoreboard = before.scoreboard.map((row) =>
      row.variant === 'classic' ? { ...row, draws: row.draws + 1 } : row,
    );
    expect(await todaysJson('games --json', home)).toMatchObject({ scoreboard });
  });

  it('keeps the result of a game whose last movable pieces fell together', async () => {
    const wire = cable();
    const play = (color, ...more) =>
      earlier.json(['--headless', '--color', color, '--player', program(color), ...more]);
    const games = await Promise.all([
      play('red', '-p', wire.a, '-b', '115200'),
      play('blue', '-p', wire.b, '-b', '115200'),
    ]);
    expect(games.map(({ winner }) => winner)).toEqual(['red', 'red']);
    for (const { record, winner, plies } of games)
      expect(await todaysJson(['replay', record, '--check'])).toMatchObject({ legal: true, winner, plies });
  });

  it('resumes a practice game, and replays it on the screen', async () => {
    const home = scratch();
    const old = earlier.screen('--against recruit --color red --max-plies 30', home);
    await old.until('SET UP');
    old.enter('/done');
    await old.until('YOUR TURN');
    old.enter('/a4 a5');
    await old.until(/move 2 +YOUR TURN/);
    await old.kill();
    const before = await earlier.json('games --json', home);
    expect(await todaysJson('games --json', home)).toMatchObject(before);

    const [{ record }] = before.games;
    await today.screen(['replay', record], home).until(/move 1 of 1/);
    expect(await todaysJson('--headless --player random --resume', home)).toMatchObject({
      record,
      verified: true,
    });
    expect(readFileSync(record, 'utf8')).toContain('step a4-a5;');
  });

  it("loads set-ups from a slot, by name, and in the Amiga's form", async () => {
    const home = scratch();
    const names = ['2', 'wall', 'setup1.data'];
    const editor = earlier.screen('setup', home);
    await editor.until('set-up editor');
    editor.enter('/shuffle');
    for (const name of names) editor.enter(`/save ${name}`);
    await expect.poll(() => readdirSync(home), PATIENTLY).toContain('setup1.data');

    const army = async (json, name) =>
      armyIn((await json(`${PRACTICE} --max-plies 1 --setup ${name}`, home)).record);
    const saved = await army(earlier.json.bind(earlier), names[0]);
    for (const name of names) expect(await army(todaysJson, name)).toBe(saved);
  });

  it('goes on from a board that was saved in mid-game, against the release', async () => {
    const wire = cable();
    const start = (red, blue, more = '', homes = [scratch(), scratch()]) => [
      red.screen(`-p ${wire.a} --color red ${more}`, homes[0]),
      blue.screen(`-p ${wire.b} --color blue ${more}`, homes[1]),
    ];
    const begin = async (screens) => {
      for (const screen of screens) await screen.until('Linked with');
      for (const screen of screens) screen.enter('/done');
    };
    const first = start(earlier, earlier);
    await begin(first);
    await first[0].until('YOUR TURN');
    first[0].enter('/a4 a5');
    await first[1].until('YOUR TURN');
    for (const screen of first) {
      screen.enter('/save 3');
      await screen.until('Saved in');
    }
    await Promise.all(first.map((screen) => screen.kill()));

    const [red, blue] = start(
      release,
      today,
      '--setup 3',
      first.map(({ home }) => home),
    );
    await begin([red, blue]);
    await blue.until('YOUR TURN');
    blue.enter('/a7 a6');
    await red.until('YOUR TURN');
    red.enter('/a5 a6');
    await blue.until(/Marshal.*takes/);
  });

  it('keeps to every choice in choices.json', async () => {
    const home = scratch();
    const choices = (folder) => JSON.parse(readFileSync(join(folder, 'choices.json'), 'utf8'));
    // Each option steps on from its stored value, so a version that missed the value ends on another.
    const changeEverything = async (version, folder, variant: string) => {
      const board = version.screen('--against random --color red', folder);
      await board.until(variant);
      await board.until('SET UP');
      for (const command of [
        '/variant barrage',
        '/two-squares',
        '/modern',
        '/aids',
        '/sounds',
        '/bell',
        'all sent',
      ])
        board.enter(command);
      await board.until('all sent');
      await board.kill();
      const terminal = version.screen(`-p ${cable().a}`, folder);
      for (const option of ['Local Echo', 'Incoming CR Means', 'Enter Sends', 'Backspace Sends']) {
        const before = choices(folder);
        await terminal.pick('Terminal', option);
        await expect.poll(() => choices(folder), PATIENTLY).not.toEqual(before);
        await terminal.until(new RegExp(`${option}: \\S+\\.`));
      }
      await terminal.kill();
      return choices(folder);
    };
    expect(await changeEverything(earlier, home, 'Classic')).toMatchObject({
      ...{ variants: { stratego: 'barrage' }, switches: { 'two-squares': true } },
      ...{ modernRanks: true, memoryAids: false, sounds: expect.any(Boolean), bell: false },
    });
    const copy = scratch();
    cpSync(home, copy, { recursive: true });
    const [{ version, ...old }, current] = await Promise.all([
      changeEverything(earlier, home, 'Barrage'),
      changeEverything(today, copy, 'Barrage'),
    ]);
    expect(current).toMatchObject(old);
  });

  it("loads the user's variants, prefs and macros", async () => {
    const home = scratch();
    const siege = readFileSync(join(earlier.folder, 'variants/siege.txt'), 'utf8');
    mkdirSync(join(home, 'variants'));
    writeFileSync(join(home, 'variants/mine.txt'), siege.replace(/^name .*/m, 'name mine'));
    for (const name of ['stratego.prefs', 'stratego.macros'])
      cpSync(join(earlier.folder, name), join(home, name));
    const [old, current] = await Promise.all(
      [earlier, today].map(async (version) => {
        const { record } = await version.json(`${PRACTICE} --max-plies 1 --variant mine`, home);
        const variant = readFileSync(record, 'utf8').match(/^variant .*/gm);
        return { variant, config: await version.json('config --json', home) };
      }),
    );
    expect(old.variant).toContain('variant "name mine";');
    expect(current).toMatchObject(old);
  });
});

// The first release has neither a phone book nor guesses.
it("calls an entry that the release saved in its phone book, and keeps the game's guesses", async () => {
  const wire = cable();
  const old = release.screen(`-p ${wire.a} -b 9600 --table den --color red`);
  const blue = release.screen(`-p ${wire.b} --table den --color blue`);
  for (const screen of [old, blue]) await screen.until('Linked with');
  for (const screen of [old, blue]) screen.enter('/done');
  await old.until('YOUR TURN');
  old.enter('/guess j7 5 or stronger');
  await old.until('5↑?');
  old.enter('/phonebook Bob');
  await old.until('Saved in');
  await old.kill();

  const current = today.screen('--call bob --resume', old.home);
  await current.until(/YOUR TURN.*9600/s);
  expect(current.face('j7')).toBe('5↑?');
  current.enter('/a4 a5');
  await blue.until('YOUR TURN');
});
