import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { pausedAt } from '../support/duel.js';
import { KEYS, run, runProcess, Screen, scratch } from '../support/screen.js';
import { cable, resultOf } from './table.js';

const HEADLESS = ['--headless', '--player', 'recruit'];
const WAIT = { timeout: 60_000, interval: 20 };

/** A new home that holds this record. */
function homeWith(lines: string[]) {
  const home = scratch();
  const path = join(home, 'games', 'a.game');
  mkdirSync(join(home, 'games'));
  writeFileSync(path, `${lines.join('\n')}\n`);
  return { home, path };
}

const listed = (home: string) => resultOf(run(['games', '--json'], home));
const before = (keyword: string, lines: string[]) =>
  lines.slice(
    0,
    lines.findIndex((line) => line.startsWith(keyword)),
  );

/** Red resumes on screen, and Blue headless, each from its own lines. */
function resumed(redLines: string[], blueLines: string[]) {
  const wire = cable();
  const blue = run([...HEADLESS, '-p', wire.b, '--resume'], homeWith(blueLines).home);
  return { red: new Screen(['-p', wire.a, '--resume'], homeWith(redLines)), blue };
}

it('asks a player whose record has lost an offer of a draw, and accuses nobody', async () => {
  const duel = pausedAt(4);
  duel.command('red', { type: 'draw' });
  duel.runFor(2000);
  duel.command('blue', { type: 'draw' });
  const { red, blue } = resumed(before('offer', duel.red.lines), duel.blue.lines);
  await red.until('Does your offer stand?');
  await red.pick('Agree');
  await red.until('Verified: Blue played fair.');
  red.enter('/reveal');
  expect(await resultOf(blue)).toMatchObject({ winner: null, reason: 'draw', standing: 'verified' });
  expect((await listed(red.home)).scoreboard).toMatchObject([{ player: 'you', draws: 1, disputed: 0 }]);
});

it.each([
  ['agree', 'unproved'],
  ['dispute', 'disputed'],
])("shows a player the moves that only the opponent's record has, to %s", async (answer, standing) => {
  const duel = pausedAt(8, { both: { maxPlies: 8 } });
  const { red } = resumed(before('step', duel.red.lines), before('settled', duel.blue.lines));
  await red.until('has 4 moves of yours');
  expect(red.prose).toContain(/^step (.*);/m.exec(duel.red.lines.join('\n'))[1]);
  expect((await listed(red.home)).games).toMatchObject([{ plies: 0, standing: null }]);
  red.enter(`/${answer}`);
  await red.until(new RegExp(`${standing}:`, 'i'));
  expect((await listed(red.home)).games).toMatchObject([{ standing }]);
});

it('takes lost moves back when headless, and is then unproved, but takes no concession', async () => {
  const duel = pausedAt(8, { both: { maxPlies: 12 } });
  const play = (redLines: string[], blueLines: string[]) => {
    const wire = cable();
    run([...HEADLESS, '-p', wire.b, '--resume'], homeWith(blueLines).home);
    return run([...HEADLESS, '-p', wire.a, '--resume'], homeWith(redLines).home);
  };
  const shortened = play(before('step', duel.red.lines), duel.blue.lines);
  expect(await resultOf(shortened)).toMatchObject({ plies: 12, verified: false, standing: 'unproved' });
  const { code, stderr } = await play(duel.red.lines, [...duel.blue.lines, 'concede red;']).exited;
  expect([code, stderr]).toEqual([1, expect.stringContaining("Blue's record says that you conceded")]);
});

it('lists a game that the opponent has only accused as disputed, and as no draw', async () => {
  const duel = pausedAt(4);
  const { red } = resumed(duel.red.lines, [...duel.blue.lines, 'accuse blue "no fair";']);
  await red.until('Disputed:');
  expect(await listed(red.home)).toMatchObject({
    games: [{ winner: null, standing: 'disputed' }],
    scoreboard: [{ wins: 0, losses: 0, draws: 0, disputed: 1 }],
  });
  expect((await run(['games'], red.home).exited).stdout).toMatch(/moves +disputed/);
});

it('refuses to resume a game that a live copy has, even a suspended one, but not after a kill', async () => {
  const { home } = homeWith(pausedAt(4).red.lines);
  let sent = '';
  const resume = () => {
    sent = '';
    const wire = cable({
      filter: (bytes) => {
        sent += bytes;
      },
    });
    return runProcess([...HEADLESS, '-p', wire.a, '--resume'], home);
  };
  // The file is there a moment before it is locked. Only a packet shows that the game has been opened.
  const holds = () =>
    vi.waitFor(() => {
      expect(first.stderr()).toContain('The line is up');
      expect(sent).toContain('#');
      expect(readdirSync(join(home, 'locks'))).toHaveLength(1);
    }, WAIT);
  let first = resume();
  await holds();
  process.kill(first.pid, 'SIGSTOP');
  expect(await resume().exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another copy of Serial Stratego is playing'),
  });
  await first.kill();
  first = resume();
  await holds();
  await first.kill('SIGTERM');
  expect(readdirSync(join(home, 'locks'))).toEqual([]);
});

it('names a damaged line in the list and on resuming, and plays on', async () => {
  const duel = pausedAt(8, { both: { maxPlies: 12 } });
  const line = duel.red.lines.length - 2;
  const { home, path } = homeWith(duel.red.lines.with(line - 1, 'st?p'));
  expect(await listed(home)).toMatchObject({
    games: [{ finished: false }],
    damaged: [{ record: path, line }],
  });
  expect((await run(['games'], home).exited).stdout).toContain(`${path}, line ${line}: `);
  const wire = cable();
  run([...HEADLESS, '-p', wire.b, '--resume'], homeWith(duel.blue.lines).home);
  const red = run([...HEADLESS, '-p', wire.a, '--resume'], home);
  expect(await resultOf(red)).toMatchObject({ plies: 12 });
  expect(red.stderr()).toContain(`${path}, line ${line}: `);
  expect(readdirSync(join(home, 'games'))).toEqual(['a.game', expect.stringContaining('a.game.damaged')]);

  writeFileSync(path, duel.red.lines.with(2, 'seat r?d;').join('\n'));
  const lost = await run([...HEADLESS, '-p', wire.a, '--resume'], home).exited;
  expect(lost).toMatchObject({ code: 1, stderr: expect.stringContaining(`${path}, line 3: `) });
});

/** A home where no record can be written, even by root, until `makeRoom` is called. */
function fullDisk() {
  const home = scratch();
  writeFileSync(join(home, 'games'), '');
  return { home, makeRoom: () => rmSync(join(home, 'games')) };
}

it('ends a headless run that could not be saved with exit 1, and prints what is missing', async () => {
  const { home } = fullDisk();
  const { code, stdout, stderr } = await run([...HEADLESS, '--against', 'recruit', '--max-plies', '6'], home)
    .exited;
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { plies: 6, verified: true }]);
  expect(stderr).toMatch(/Cannot save .*Play goes on/);
  expect(stderr).toMatch(/The end of the game is unsaved[\s\S]*serial-stratego record 3;[\s\S]*\nsettled /);
});

it.each(['Try Again', 'Save Elsewhere'])(
  'warns a player who leaves an unsaved game, who can %s',
  async (way) => {
    const { home, makeRoom } = fullDisk();
    const screen = new Screen(['--against', 'random', '--color', 'red', '--think', '0'], { home });
    await screen.until('SET UP');
    screen.enter('/done');
    for (const text of ['Play goes on.', 'YOUR TURN']) await screen.until(text);
    screen.enter('/concede');
    await screen.until('you conceded');
    screen.enter('/quit');
    await screen.until('The Game Is Not Saved');
    const elsewhere = join(scratch(), 'copy.game');
    if (way === 'Try Again') makeRoom();
    await screen.pick(way);
    if (way === 'Save Elsewhere') {
      await screen.until('another disk');
      screen.type('\x15', elsewhere, KEYS.enter);
    }
    expect((await screen.exited).exitCode).toBe(0);
    const saved = way === 'Try Again' ? join(home, 'games', readdirSync(join(home, 'games'))[0]) : elsewhere;
    expect(readFileSync(saved, 'utf8')).toMatch(/^serial-stratego record[\s\S]*\nconcede red;/);
  },
);
