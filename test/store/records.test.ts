import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findFolders } from '../../src/store/folders.js';
import { practicePathOf, RecordFile, readRecord } from '../../src/store/records.js';
import { listGames, listRecords } from '../../src/store/saved-games.js';
import { spyOnBuiltin } from '../support/builtins.js';
import { Duel, pausedAt } from '../support/duel.js';

const TEXT = fs.readFileSync(new URL('../fixtures/records/version-1.game', import.meta.url), 'utf8');
const LINES = TEXT.trimEnd().split('\n');
/** What the fixture's lines become when they are written again: the last one gains a seal. */
const unsealed = (path) => fs.readFileSync(path, 'utf8').replace(/ #\w{8};\n$/, ';\n');
const UNFINISHED = LINES.slice(0, 40);

function freshFolders() {
  const home = fs.mkdtempSync(join(tmpdir(), 'stratego-records-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  return findFolders(home);
}

function save(folders, lines: string[]): string {
  const file = RecordFile.create(folders, 'red');
  expect(file.append(lines).ok).toBe(true);
  file.close();
  return file.path;
}

describe('a record file', () => {
  it('appears with its first lines, private to the user, under a name of its own', () => {
    const folders = freshFolders();
    RecordFile.create(folders, 'red').close();
    expect(fs.readdirSync(folders.data)).toEqual([]);
    const path = save(folders, LINES);
    expect(unsealed(path)).toBe(TEXT);
    expect([path, dirname(path)].map((name) => fs.statSync(name).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(save(folders, LINES)).not.toBe(path);
  });

  it.each([
    ['a torn last line', (text) => `${text}step a4-`],
    ['no final newline', (text) => text.trimEnd()],
    ['UTF-16 and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('is added to after %s', (_, change) => {
    const folders = freshFolders();
    const path = save(folders, UNFINISHED);
    fs.writeFileSync(path, change(fs.readFileSync(path, 'utf8')));
    const file = RecordFile.reopen(path, folders);
    file.append(LINES.slice(UNFINISHED.length));
    file.close();
    expect(unsealed(path)).toBe(TEXT.replace('record 1', 'record 3'));
  });

  it('reports a full disk, and writes all that it held back once there is room', () => {
    const file = RecordFile.create(freshFolders(), 'red');
    const real = fs.writeSync;
    const writeSync = spyOnBuiltin(fs, 'writeSync');
    writeSync.mockImplementationOnce((descriptor, bytes) => real(descriptor, bytes.subarray(0, 100)));
    writeSync.mockImplementationOnce(() => {
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    });
    expect(file.append(UNFINISHED).reason).toMatch(/the disk is full/);
    expect(file.unsaved).toBe(`${UNFINISHED.join('\n')}\n`);
    expect(file.append(LINES.slice(UNFINISHED.length)).ok).toBe(true);
    expect(file.unsaved).toBe('');
    file.close();
    expect(unsealed(file.path)).toBe(TEXT);
  });

  it('is locked until it is closed, apart from its practice record, and leaves no lock behind', () => {
    const folders = freshFolders();
    const path = save(folders, UNFINISHED);
    const files = [RecordFile.reopen(path, folders), new RecordFile(practicePathOf(path, folders), folders)];
    expect(files[1].append(UNFINISHED).ok).toBe(true);
    // A refused attempt must leave the lock as it was.
    for (let tries = 0; tries < 2; tries++)
      expect(() => RecordFile.reopen(path, folders)).toThrow('Another copy');
    for (const file of [...files, ...files]) file.close();
    RecordFile.reopen(path, folders).close();
    expect(fs.readdirSync(join(folders.data, 'locks'))).toEqual([]);
  });

  it('reports a folder that cannot be made', () => {
    const folders = freshFolders();
    fs.writeFileSync(join(folders.data, 'games'), '');
    expect(RecordFile.create(folders, 'red').append(LINES).reason).toMatch(/^Cannot save .*games/);
  });

  it('that is damaged is refused with its name and line', () => {
    const path = save(freshFolders(), LINES.with(2, 'seat'));
    expect(() => readRecord(path)).toThrow(`${path}, line 3: `);
  });
});

describe('the list of games', () => {
  it('is empty at first', () => {
    expect(listGames(freshFolders())).toEqual([]);
  });

  it('has the newest first, and names what it cannot read', () => {
    const folders = freshFolders();
    const paths = [LINES, UNFINISHED, LINES.slice(0, -1), ['nonsense']].map((lines) => save(folders, lines));
    for (const [index, path] of paths.entries()) fs.utimesSync(path, 1000 + index, 1000 + index);
    fs.mkdirSync(join(dirname(paths[0]), 'folder.game'));
    const game = {
      color: 'red',
      game: 'stratego',
      variant: 'duel',
      plies: 15,
      standing: 'verified',
      assisted: false,
      ending: { winner: 'red', reason: 'concede' },
    };
    expect(listGames(folders)).toEqual([
      { ...game, path: paths[2], date: new Date(1_002_000), finished: false },
      {
        ...game,
        path: paths[1],
        date: new Date(1_001_000),
        finished: false,
        plies: 6,
        ending: undefined,
        standing: undefined,
      },
      { ...game, path: paths[0], date: new Date(1_000_000), finished: true },
    ]);
    expect(listRecords(folders).damaged).toMatchObject([{ path: paths[3], problem: { line: 1 } }]);
  });
});

describe('one damaged byte', () => {
  function damaged(lines: string[], check: (folders, path: string, line: number, original: Buffer) => void) {
    const folders = freshFolders();
    const path = save(folders, lines);
    const whole = fs.readFileSync(path);
    // The last line may be lost unnoticed, as a crash would lose it.
    for (let at = 0; at < whole.length - lines.at(-1).length - 2; at += 7) {
      const bytes = Buffer.from(whole);
      bytes[at] = at % 2 ? 0xe9 : 0;
      fs.writeFileSync(path, bytes);
      check(folders, path, whole.subarray(0, at).toString().split('\n').length, bytes);
    }
  }

  it('anywhere in a finished game is named, or leaves its result as it was', () => {
    const duel = new Duel({ both: { maxPlies: 10, hasty: true } });
    duel.finish();
    damaged(duel.red.lines, (folders, path, line) => {
      const { games, damaged } = listRecords(folders);
      if (damaged.length > 0)
        expect(damaged).toMatchObject([{ path, problem: { line: expect.any(Number) } }]);
      else
        expect({ line, games }).toMatchObject({
          games: [{ ending: duel.red.state.ending, standing: 'verified' }],
        });
    });
  });

  it('that joins the last two lines is named', () => {
    const { lines } = pausedAt(2).red;
    const folders = freshFolders();
    save(folders, [...lines.slice(0, -2), lines.slice(-2).join('#')]);
    expect(listRecords(folders).damaged).toMatchObject([{ problem: { line: lines.length - 1 } }]);
  });

  it('after the header leaves a game that goes on from the line before, and the original', () => {
    const { lines } = pausedAt(10).red;
    const header = lines.findIndex((line) => line.startsWith('setup')) + 1;
    damaged(lines, (folders, path, line, original) => {
      if (line <= header) return;
      expect(listRecords(folders)).toMatchObject({
        games: [{ path, finished: false }],
        damaged: [{ problem: { line } }],
      });
      const file = RecordFile.reopen(path, folders);
      file.close();
      expect(file.repair).toContain(`${path}, line ${line}: `);
      expect(fs.readFileSync(path, 'utf8')).toBe(`${lines.slice(0, line - 1).join('\n')}\n`);
      expect(fs.readFileSync(join(dirname(path), /kept as (.*)\.$/.exec(file.repair)[1]))).toEqual(original);
    });
  });

  it.each(['setup', 'commit', 'game stratego'])(
    'that leaves a %s line well formed is found before it can spoil a proof',
    (keyword) => {
      const folders = freshFolders();
      const flip = (line: string) =>
        line.replace(new RegExp(`^(${keyword} )(.)`), (_, start, digit) => start + (digit === '0' ? 1 : 0));
      const path = save(folders, pausedAt(4).red.lines.map(flip));
      expect(listRecords(folders).damaged).toMatchObject([{ path, problem: { line: expect.any(Number) } }]);
    },
  );
});
