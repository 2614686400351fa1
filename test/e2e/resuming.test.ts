// Which saved game goes on, when there are several.
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { textToAppend } from '../../src/game-log/record.js';
import { countedMoves } from '../../src/games/move-count.js';
import { pausedAt } from '../support/duel.js';
import { PATIENTLY } from '../support/installation.js';
import { run, Screen, scratch } from '../support/screen.js';
import { cable, resultOf } from './table.js';

const HEADLESS = ['--headless', '--player', 'recruit', '--resume'];

const unfinished = (seed: number, options = {}) =>
  pausedAt(2 * seed, { seed, both: { maxPlies: 20 }, ...options });

/** A home with these records, the oldest first. Two seats are a game on the practice line. */
function homeWith(...games) {
  const home = scratch();
  const paths = games.map((seats, index) =>
    [seats].flat().map(({ lines }, far) => {
      const folder = join(home, far ? 'practice' : 'games');
      const path = join(folder, `${index}.game`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(path, textToAppend('', lines));
      utimesSync(path, index + 1, index + 1);
      return path;
    }),
  );
  return { home, paths: paths.map(([own]) => own) };
}

describe('a game against the computer', () => {
  const friends = unfinished(1);
  const practice = unfinished(2, { red: { player: 'you', opponent: 'random' }, blue: { player: 'random' } });

  it('is left alone by --resume on a real line', async () => {
    const wire = cable();
    const { home, paths } = homeWith(friends.red, practice.seats);
    const before = readFileSync(paths[1], 'utf8');
    run([...HEADLESS, '-p', wire.b], homeWith(friends.blue).home);
    expect(await resultOf(run([...HEADLESS, '-p', wire.a], home))).toMatchObject({ record: paths[0] });
    for (const line of [
      ['-p', wire.a],
      ['--listen', '0'],
      ['--exec', 'cat'],
    ]) {
      const { code, stderr } = await run([...HEADLESS, ...line], home).exited;
      expect([code, stderr]).toEqual([1, expect.stringContaining('no unfinished game to resume on a line')]);
    }
    expect(readFileSync(paths[1], 'utf8')).toBe(before);
  });

  it('is the one that --against resumes, although a game with a friend came later', async () => {
    const { home, paths } = homeWith(practice.seats, friends.red);
    expect(await resultOf(run([...HEADLESS, '--against', 'random'], home))).toMatchObject({
      record: paths[0],
    });
  });

  it("is not in a real line's menu", async () => {
    const screen = new Screen(['-p', cable().a], homeWith(friends.red, practice.seats));
    await screen.until('You have an unfinished game');
    await screen.pick('Setup', 'Resume a Game');
    await screen.until('Red vs ');
    expect(screen.text.match(/\d+ moves?/g)).toEqual([countedMoves(friends.red.state.view.plies)]);
  });
});

describe('two friends whose latest games were with others', () => {
  const [shared, carols, daves] = [1, 2, 3].map((seed) => unfinished(seed));

  it('find the game that they share, on screen and headless', async () => {
    const wire = cable();
    const [anns, bobs] = [homeWith(shared.red, carols.red), homeWith(shared.blue, daves.red)];
    const ann = new Screen(['-p', wire.a, '--resume', '--player', 'recruit', '--think', '0'], anns);
    const bob = await resultOf(run([...HEADLESS, '-p', wire.b], bobs.home));
    expect(bob).toMatchObject({ record: bobs.paths[0], color: 'blue', verified: true });
    await ann.until('The game is drawn');
  });

  it('find it over TCP too', async () => {
    const [anns, bobs] = [homeWith(shared.red, carols.red), homeWith(shared.blue, daves.blue)];
    const ann = run([...HEADLESS, '--listen', '0'], anns.home);
    await expect.poll(ann.stderr, PATIENTLY).toContain('listening on');
    const [address] = /127\.0\.0\.1:\d+/.exec(ann.stderr());
    const bob = run([...HEADLESS, '--connect', address], bobs.home);
    expect(await Promise.all([ann, bob].map(resultOf))).toMatchObject(
      [anns, bobs].map(({ paths }) => ({ record: paths[0], verified: true })),
    );
  });

  it('chat when they share none', async () => {
    const wire = cable();
    const ann = new Screen(['-p', wire.a, '--resume'], homeWith(carols.red));
    const bob = new Screen(['-p', wire.b, '--resume'], homeWith(daves.blue));
    await ann.until('share no');
    ann.enter('start afresh?');
    await bob.until('start afresh?');
  });
});
