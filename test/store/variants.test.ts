import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { stratego } from '../../src/games/stratego/game.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants, loadVariant } from '../../src/store/variants.js';

const SHIPPED = ['classic', 'barrage', 'duel', 'river', 'siege', 'skirmish', 'strathello'];
const STRATHELLO = readFileSync(new URL('../../variants/strathello.txt', import.meta.url), 'utf8');

let folders;
beforeEach(() => {
  folders = findFolders(mkdtempSync(join(tmpdir(), 'stratego-variants-')));
  mkdirSync(join(folders.config, 'variants'));
  return () => rmSync(folders.config, { recursive: true });
});

function write(name, content) {
  const path = join(folders.config, 'variants', name);
  writeFileSync(path, content);
  return path;
}

const names = () => listVariants(stratego, folders).variants.map(({ name }) => name);

it("lists classic first, and the user's variants last", () => {
  write('a.txt', STRATHELLO.replace('name    strathello', 'name arena'));
  write('a.txt~', 'an editor left this');
  expect(names()).toEqual([...SHIPPED, 'arena']);
  expect(listVariants(stratego, folders).problems).toEqual([]);
});

it("gives an edited copy its file's name, and the edited army", () => {
  const edited = STRATHELLO.replace(/3( +step +Terminator)/, '2/3$1');
  write('Handicap.txt', Buffer.from(`\ufeff${edited.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { armies } = loadVariant(stratego, 'HANDICAP', folders).variant;
  expect([armies.red[4], armies.blue[4]]).toEqual([2, 3]);
});

it('reports a broken file, or one that would hide a shipped variant, and goes on', () => {
  const broken = write('broken.txt', 'variant 1\nname broken\nrow rx\n');
  const twin = write('strathello.txt', STRATHELLO);
  expect(names()).toEqual(SHIPPED);
  expect(listVariants(stratego, folders).problems).toEqual([
    expect.stringContaining(`${broken}, line 3: "x" is no square`),
    expect.stringContaining(`${twin}: The name "strathello" is taken`),
  ]);
  expect(() => loadVariant(stratego, 'broken', folders).variant).toThrow('line 3');
});

it('loads a file by its path', () => {
  expect(loadVariant(stratego, write('any name.txt', STRATHELLO), folders).variant.width).toBe(14);
  expect(() => loadVariant(stratego, join(folders.config, 'none.txt'), folders).variant).toThrow(
    'there is no such file',
  );
});

it('lists the choices for an unknown name', () => {
  expect(() => loadVariant(stratego, 'clasic', folders).variant).toThrow(
    expect.objectContaining({
      message: 'There is no variant "clasic".',
      advice: expect.stringContaining('barrage'),
    }),
  );
});
