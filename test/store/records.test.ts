import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findFolders } from '../../src/store/folders.js';
import { RecordFile, readRecord } from '../../src/store/records.js';
import { listGames } from '../../src/store/saved-games.js';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, writeSync: vi.fn(real.writeSync) };
});

const TEXT = fs.readFileSync(new URL('../fixtures/records/version-1.game', import.meta.url), 'utf8');
const LINES = TEXT.trimEnd().split('\n');
const UNFINISHED = LINES.slice(0, 40);

function freshFolders() {
  const home = fs.mkdtempSync(join(tmpdir(), 'stratego-records-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  return findFolders(home);
}

function save(folders, lines: string[]): string {
  const file = RecordFile.create(folders, 'red');
  expect(file.append(lines)).toBeUndefined();
  file.close();
  return file.path;
}

describe('a record file', () => {
  it('appears with its first lines, private to the user, under a name of its own', () => {
    const folders = freshFolders();
    RecordFile.create(folders, 'red').close();
    expect(fs.readdirSync(folders.data)).toEqual([]);
    const path = save(folders, LINES);
    expect(fs.readFileSync(path, 'utf8')).toBe(TEXT);
    expect([path, dirname(path)].map((name) => fs.statSync(name).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(save(folders, LINES)).not.toBe(path);
  });

  it.each([
    ['a torn last line', (text) => `${text}step a4-`],
    ['no final newline', (text) => text.trimEnd()],
    ['UTF-16 and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('is added to after %s', (_, change) => {
    const path = save(freshFolders(), UNFINISHED);
    fs.writeFileSync(path, change(fs.readFileSync(path, 'utf8')));
    const file = RecordFile.reopen(path);
    file.append(LINES.slice(UNFINISHED.length));
    file.close();
    expect(fs.readFileSync(path, 'utf8')).toBe(TEXT);
  });

  it('reports a full disk, and writes all that it held back once there is room', () => {
    const file = RecordFile.create(freshFolders(), 'red');
    const writeSync = vi.mocked(fs.writeSync);
    const real = writeSync.getMockImplementation();
    writeSync.mockImplementationOnce((descriptor, bytes) => real(descriptor, bytes.subarray(0, 100)));
    writeSync.mockImplementationOnce(() => {
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    });
    expect(file.append(UNFINISHED)).toMatch(/the disk is full/);
    expect(file.append(LINES.slice(UNFINISHED.length))).toBeUndefined();
    file.close();
    expect(fs.readFileSync(file.path, 'utf8')).toBe(TEXT);
  });

  it('reports a folder that cannot be made', () => {
    const folders = freshFolders();
    fs.writeFileSync(join(folders.data, 'games'), '');
    expect(RecordFile.create(folders, 'red').append(LINES)).toMatch(/^Cannot save the game/);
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

  it('has the newest first, and leaves out what it cannot read', () => {
    const folders = freshFolders();
    const paths = [LINES, UNFINISHED, LINES.slice(0, -1), ['nonsense']].map((lines) => save(folders, lines));
    for (const [index, path] of paths.entries()) fs.utimesSync(path, 1000 + index, 1000 + index);
    fs.mkdirSync(join(dirname(paths[0]), 'folder.game'));
    const game = {
      color: 'red',
      game: 'stratego',
      variant: 'duel',
      plies: 15,
      ending: { winner: 'red', reason: 'concede' },
    };
    expect(listGames(folders)).toEqual([
      { ...game, path: paths[2], date: new Date(1_002_000), finished: false },
      { ...game, path: paths[1], date: new Date(1_001_000), finished: false, plies: 6, ending: undefined },
      { ...game, path: paths[0], date: new Date(1_000_000), finished: true },
    ]);
  });
});
