import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeEach, describe, expect, it } from 'vitest';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { groupedSetup } from '../../src/games/stratego/setup.js';
import { findFolders } from '../../src/store/folders.js';
import { listSetups, loadSetup, saveSetup, setupPath } from '../../src/store/setups.js';
import { VARIANTS } from '../games/shipped.js';
import { placed } from '../games/stratego/positions.js';

const { classic, barrage, siege } = VARIANTS;
const rulesetOf = (variant) => strategoRuleset(variant, PRESETS[1994]);
const ruleset = rulesetOf(classic);
const TYPED = '1233444555\n5666677778\n8888999999\n99S******F\n';
const MODERN = 'X988777666\n6555544443\n3333222222\n221BBBBBBF\n';
const grouped = groupedSetup(classic, 'red');
const midGame = { pieces: placed(classic, '9e6 Fa1'), saved: { enemy: [99, 20], turn: 'blue' } };

const spaced = (text, numbers) => [...text].map((char) => numbers[char] ?? char).join(' ');
const numbered = (numbers) => numbers.map((number, row) => `${number}: ${TYPED.split('\n')[row]}`).join('\n');

let folders;
beforeEach(() => {
  folders = findFolders(mkdtempSync(join(tmpdir(), 'stratego-setups-')));
  return () => rmSync(folders.data, { recursive: true });
});

const fileNamed = (name) => join(folders.data, name);

function load(content, color = 'red', rules = ruleset) {
  writeFileSync(fileNamed('typed.txt'), content);
  return loadSetup(fileNamed('typed.txt'), rules, color, folders);
}

function saved(name, setup, color = 'red') {
  return readFileSync(saveSetup(fileNamed(name), ruleset, color, setup, folders), 'latin1');
}

describe('slots and names', () => {
  it('are kept for each variant, privately', () => {
    const path = saveSetup('2', ruleset, 'red', grouped, folders);
    saveSetup('my wall', ruleset, 'red', grouped, folders);
    expect(path).toBe(join(folders.data, 'setups/classic/2.txt'));
    expect(statSync(path).mode & 0o077).toBe(0);
    expect(listSetups(ruleset, 'red', folders)).toEqual(['2', 'my wall']);
    expect(listSetups(rulesetOf(barrage), 'red', folders)).toEqual([]);
    expect(loadSetup('2', ruleset, 'blue', folders)).toEqual(groupedSetup(classic, 'blue'));
  });

  it('are kept for each colour where the armies differ', () => {
    for (const color of ['red', 'blue'])
      saveSetup('1', rulesetOf(siege), color, groupedSetup(siege, color), folders);
    for (const color of ['red', 'blue'])
      expect(loadSetup('1', rulesetOf(siege), color, folders)).toEqual(groupedSetup(siege, color));
  });

  it('give way to a path or an existing file', () => {
    for (const name of ['setup1.data', 'some/where', 'LICENSE']) {
      expect(setupPath(name, ruleset, 'red', folders)).toBe(resolve(name));
    }
  });

  it('say when they are empty, or no name at all', () => {
    expect(() => loadSetup('3', ruleset, 'red', folders)).toThrow('No classic set-up is saved as "3".');
    expect(() => setupPath('', ruleset, 'red', folders)).toThrow('is no name');
  });
});

describe('a typed set-up', () => {
  it.each([
    ['four lines', TYPED],
    ['a version line and comments', `# Mine\nSetup 1\n\n${TYPED.replace('\n', ' # front\n')}`],
    ['B for a bomb, and lower case', TYPED.replaceAll('*', 'b').toLowerCase()],
    ['modern numbers', MODERN],
    ['modern numbers, 10 and S', MODERN.replace('X', '10').replace('21', '2s')],
    ['modern numbers between spaces', [...MODERN].join(' ').replace('X', '10')],
    ['spaces and commas', [...TYPED].join(', ')],
    ['10, 11 and 12 after the old numbers', spaced(TYPED, { S: 10, '*': 11, F: 12 })],
    ['a fence, a separator line and wide digits', `\`\`\`csv\nsep=;\n${TYPED.replace('1', '１')}\`\`\``],
    ['numbered rows', numbered([1, 2, 3, 4])],
    ["Blue's headings", `${numbered([7, 8, 9, 10])}\n--------\nJ I H G F E D C B A`],
    ['CRLF and UTF-16', Buffer.from(`\ufeff${TYPED.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('is read with %s', (_, content) => {
    expect(load(content)).toEqual(grouped);
  });

  it.each([
    [
      TYPED.replace('S*', '99'),
      'typed.txt: The army is missing 1 Spy and 1 Bomb, and has 2 Scouts too many.',
    ],
    [TYPED.replace('S', '.'), 'The army is missing 1 Spy.'],
    [TYPED.replace('S', 'X'), 'typed.txt, line 4: "X" is no piece. Use 1 2 3 4 5 6 7 8 9 S * F or'],
    [TYPED.replace('1', '10 '), 'line 1: "0" is no piece.'],
    [MODERN.replace('X', '9'), 'The army is missing 1 Marshal, and has 1 General too many.'],
    [MODERN.replace('X', '10').replace('22', '2'), 'line 3: This row has 9 squares, and needs 10.'],
    [
      '8,10,7,8,7,7,11,10,6,6,4,8,4,10,9,14,6,4',
      'typed.txt, line 1: This is no classic set-up, which has 4 rows of 10',
    ],
    [numbered([10, 9, 8, 7]), 'line 1: By their numbers, these rows are not drawn from your seat.'],
    ['Dear Bob, how are you?', 'This is no classic set-up'],
    ['x\ny', 'line 1: "x" is no piece.'],
    [Buffer.from([8, 2, 5, 3, 9, 2, 0, 3, 10, 1]), 'typed.txt: This is not a text file'],
    [TYPED.replace('66', '6'), 'line 2: This row has 9 squares, and needs 10.'],
    [TYPED.slice(11), 'line 3: A classic set-up has 4 rows, and this has 3.'],
    [`${TYPED}1`, 'line 5: A classic set-up has 4 rows, and this is one more.'],
    [`setup 2\n${TYPED}`, 'line 1: This program reads "setup 1"'],
    ['saved 1\n..........', 'line 2: A saved game needs "turn mine" or "turn theirs"'],
    ['', 'has 4 rows, and this has 0.'],
    [TYPED.repeat(1000), 'too large'],
  ])('%#: is refused with the cause', (content, message) => {
    expect(() => load(content)).toThrow(message);
  });

  it.each(['headings.txt', 'quoted.csv', 'flag-12.txt', 'flag-0.txt'])('is the same in setup-%s', (name) => {
    const read = (file) => load(readFileSync(`test/fixtures/typed/setup-${file}`));
    expect(read(name)).toEqual(read('typed.expected.txt'));
  });

  it('keeps a first column that only looks like the numbers of the rows', () => {
    const rows = '4 4 5 6 6 6 6 7 7 *\n3 3 4 5 5 5 7 7 8 *\n2 8 8 8 8 9 9 9 9 *\n1 9 9 9 9 S * * * F';
    expect(saved('out.txt', load(rows.replaceAll('*', '11')))).toBe(`setup 1\n${rows}\n`);
  });

  it('is told to be in modern numbers by its counts, in a small army too', () => {
    const read = (front) => load(`${front}\n${'..........\n'.repeat(3)}`, 'red', rulesetOf(barrage));
    expect(read('X93221BF..')).toEqual(read('12899S*F..'));
  });

  it('is refused with a piece outside the home zone', () => {
    const text = '.....\n'.repeat(3);
    expect(() => load(text, 'blue', rulesetOf(siege))).toThrow('needs 6');
    expect(() => load('saved 1\nturn mine\n'.concat('..1.......\n'.repeat(10)))).toThrow(
      'line 7: No piece can be placed on square 3',
    );
  });
});

describe('saving', () => {
  it("keeps a mid-game board whole, in its owner's view", () => {
    const text = saved('game.txt', midGame);
    expect(text.split('\n').slice(0, 3)).toEqual(['saved 1', 'turn theirs', '. . . . . . . . . ?']);
    expect(load(text)).toEqual(midGame);
  });

  it('refuses an unfinished army, and keeps the old file', () => {
    const before = saved('a.txt', grouped);
    expect(() => saved('a.txt', { pieces: grouped.pieces.slice(1) })).toThrow('missing 1 Marshal');
    expect(readFileSync(fileNamed('a.txt'), 'latin1')).toBe(before);
  });

  it('replaces a set-up, but no other file', () => {
    saved('a.txt', grouped);
    expect(saved('a.txt', midGame)).toMatch(/^saved 1/);
    writeFileSync(fileNamed('letter.txt'), 'Dear Bob');
    expect(() => saved('letter.txt', grouped)).toThrow('exists and is no classic set-up');
    expect(() => saved('letter.txt/a.txt', grouped)).toThrow('Cannot save');
  });
});

describe("the Amiga's setupN.data", () => {
  it('is written for a name that ends in .data, and read under any name', () => {
    const text = saved('setup1.data', grouped);
    expect(text).toMatch(/^( 13 \n){40}( 14 \n 14 \n 0 \n 0 \n){2}.* 1 \n 2 \n 3 \n.* 11 \n 12 \n-1\n$/s);
    expect(load(text, 'blue')).toEqual(groupedSetup(classic, 'blue'));
  });

  it('holds a saved game and whose turn it is', () => {
    const text = saved('setup2.data', midGame);
    expect(text.endsWith(' 14 \n 0 \n')).toBe(true);
    expect(load(text)).toEqual(midGame);
  });

  it.each([
    [/-1\n$/, '', 'has 101 numbers, and this has 100'],
    [/-1\n$/, '2', 'line 101: The last number'],
    [' 13 ', '15', 'line 1: A square is a number from 0 to 14'],
    [' 13 ', '0', 'line 1: The lakes are out of place'],
  ])('is refused with %s as "%s"', (good, bad, message) => {
    expect(() => load(saved('setup1.data', grouped).replace(good, bad))).toThrow(message);
  });

  it('is for the classic variant only', () => {
    const setup = groupedSetup(barrage, 'red');
    expect(() => saveSetup(fileNamed('b.data'), rulesetOf(barrage), 'red', setup, folders)).toThrow(
      'classic',
    );
  });

  const originals = fileURLToPath(new URL('../../../shared/amiga/files/', import.meta.url));
  it.skipIf(!existsSync(originals)).each([
    ['setup1.data', 'red'],
    ['midgame-red.data', 'red'],
    ['midgame-blue.data', 'blue'],
  ])(
    "writes the original's %s back byte for byte (skipped where ../shared/amiga is absent)",
    (name, color) => {
      const path = join(originals, name);
      expect(saved(name, loadSetup(path, ruleset, color, folders), color)).toBe(readFileSync(path, 'latin1'));
    },
  );
});
