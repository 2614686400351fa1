import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { total } from '../../../src/base/numbers.js';
import { fullArmy } from '../../../src/games/stratego/variant.js';
import { makeVariant, parseVariant } from '../../../src/games/stratego/variant-file.js';
import { VARIANTS } from '../shipped.js';
import { anyVariant } from './arbitrary.js';

const TEXT = `variant 1
name tiny
about A small one
row bbb
row .~.
row rrr
piece 1/10 1 step Marshal
piece S 1/0 run Secret Agent
piece F 1 goal Flag
ranks 1 S
strike S beats 1
fixed blue S c2
`;

describe('a variant file', () => {
  it('gives the board, the armies and the strikes', () => {
    expect(parseVariant(TEXT).value).toEqual({
      name: 'tiny',
      description: 'A small one',
      width: 3,
      height: 3,
      sides: 'top-bottom',
      lakes: new Set([4]),
      homes: { red: [0, 1, 2], blue: [6, 7, 8] },
      kinds: [
        { name: 'Marshal', symbol: '1', modernSymbol: '10', movement: 'step', goal: false },
        { name: 'Secret Agent', symbol: 'S', modernSymbol: 'S', movement: 'run', goal: false },
        { name: 'Flag', symbol: 'F', modernSymbol: 'F', movement: 'still', goal: true },
      ],
      armies: { red: [1, 1, 1], blue: [1, 0, 1] },
      fixed: { red: [], blue: [{ square: 5, kind: 1 }] },
      survivors: [
        ['neither', 'attacker', 'attacker'],
        ['attacker', 'neither', 'attacker'],
        ['defender', 'defender', 'defender'],
      ],
      placingOrder: undefined,
      goalOnly: false,
    });
  });

  it('takes the square of a fixed piece out of the home zone', () => {
    expect(parseVariant(TEXT.replace('c2', 'c3')).value.homes.blue).toEqual([6, 7]);
  });

  it.each([
    ['comments and spacing', `# Mine\n\n${TEXT.replaceAll(' ', ' \t').replaceAll('\n', ' # so\r\n')}`],
    ['case', TEXT.replace('row rrr', 'ROW R r R').replace('tiny', 'Tiny').replace('S beats', 's BEATS')],
    ['the order of lines', `${TEXT.replace('name tiny\n', '')}name tiny`],
    ['the way strikes are put', TEXT.replace('1 S\nstrike S beats 1', 'S 1 F\nstrike 1 beats S F')],
  ])('has one canonical text, whatever %s', (_, text) => {
    expect(makeVariant(parseVariant(text).value)).toBe(TEXT);
  });

  it.each([
    ['variant 1', 'hello', 1, /starts with the line "variant 1"/],
    ['variant 1', 'variant 2', 1, /newer/],
    ['name tiny', 'name ../up', 2, /needs a name/],
    ['name tiny', '', undefined, /needs a name/],
    ['A small one', 'x'.repeat(73), 3, /72 characters/],
    ['about', 'abuot', 3, /"abuot" is unknown/],
    ['about', 'name', 3, /already given on line 2/],
    ['.~.', '.x.', 5, /"x" is no square/],
    ['.~.', '.~', 5, /2 squares, and the first has 3/],
    ['.~.', '~~~', 4, /cut the board in two/],
    ['row .~.', 'row ...\n'.repeat(25), 4, /3 by 27/],
    ['bbb\nrow .~.\nrow rrr', 'rrr\nrow .~.\nrow bbb', 4, /Red's home/],
    ['1/10 1', '1/10 3', 7, /Red has 5 pieces to place and 3 home squares/],
    ['1/10 1', '1/10 many', 7, /"many" is no count/],
    ['1/10 1', '10 1', 7, /"10" is no symbol/],
    ['step', 'fly', 7, /"fly" is no movement/],
    ['Marshal', '', 7, /piece 9 8 run Scout/],
    ['Marshal', 'Mar\x1b[2Jshal', 7, /"Mar\[2Jshal" is no name/],
    ['piece F', 'piece s', 9, /already stands for the Secret Agent/],
    ['ranks 1 S', 'ranks 1', 10, /leave out the Secret Agent/],
    ['ranks 1 S', 'ranks 1 S 1', 10, /named twice/],
    ['ranks 1 S', '', undefined, /order of rank is missing/],
    ['beats 1', 'eats 1', 11, /beats, loses or ties/],
    ['beats 1', 'beats Q', 11, /No piece has the symbol "Q"/],
    ['beats 1', 'loses F', 11, /is a goal/],
    ['strike S', 'strike F', 11, /never moves/],
    ['c2', 'b2', 12, /b2 is a lake/],
    ['c2', 'c2 c2', 12, /Two pieces/],
    ['c2', 'd2', 12, /no square of this board/],
    ['blue S', 'green S', 12, /fixed red/],
    ['fixed blue S c2', 'placing 1 S', 12, /leaves out the Flag/],
    ['fixed blue S c2', 'win fast', 12, /win goal/],
    [
      '1/10 1 step Marshal\npiece S 1/0',
      '1/10 0 step Marshal\npiece S 0',
      7,
      /Red has no piece that can move/,
    ],
    ['A small one', '#'.repeat(70_000), undefined, /64 KB/],
  ])('%#: names the line and the cause of a mistake in %j', (good, bad, line, reason) => {
    const result = parseVariant(TEXT.replace(good, bad));
    expect(result.reason).toMatch(reason);
    expect(result.line).toBe(line);
  });

  it('keeps nothing in its description that could steer a terminal', () => {
    expect(parseVariant(TEXT.replace('small', '\x1b \u202esm\x07all')).value.description).toBe('A small one');
  });

  it('comes back the same from its canonical text', () => {
    fc.assert(
      fc.property(anyVariant, (variant) => {
        expect(parseVariant(makeVariant(variant)).value).toEqual(variant);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('is refused or read soundly after any edit', () => {
    const edit = fc.tuple(
      fc.nat(TEXT.length),
      fc.nat(4),
      fc.string({ unit: fc.constantFrom(...'rb~.1SF/ \n#0é\0'), maxLength: 3 }),
    );
    fc.assert(
      fc.property(edit, ([at, cut, added]) => {
        const result = parseVariant(TEXT.slice(0, at) + added + TEXT.slice(at + cut));
        if (result.ok) expect(parseVariant(makeVariant(result.value))).toEqual(result);
        else expect(result.reason).toMatch(/^\P{Cc}+$/u);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('stays under 8 KB at every limit, and refuses a seventeenth kind', () => {
    const symbols = [...'ABCDEFGHIJKLMNOP'];
    const lines = [
      'variant 1',
      `name ${'n'.repeat(20)}`,
      `about ${'語'.repeat(72)}`,
      `ranks ${symbols.join(' ')}`,
    ];
    for (const [row, symbol] of symbols.entries()) {
      lines.push(
        `row ${'.'.repeat(16)}`,
        `piece ${symbol}/${symbol}${symbol} 0 step ${symbol}${'é'.repeat(15)}`,
      );
      for (const [column, other] of symbols.entries()) {
        lines.push(`strike ${symbol} ${['beats', 'loses', 'ties'][(row + column) % 3]} ${other}`);
        lines.push(`fixed ${row < 8 ? 'red' : 'blue'} ${other} ${other}${row + 1}`);
      }
    }
    expect(Buffer.byteLength(makeVariant(parseVariant(lines.join('\n')).value))).toBeLessThan(8192);
    expect(parseVariant([...lines, 'piece Q 0 step One More'].join('\n')).reason).toMatch(/16 kinds/);
  });
});

it.each([
  ['classic', 10, 10, 'top-bottom', 40, 40],
  ['barrage', 10, 10, 'top-bottom', 8, 8],
  ['duel', 10, 10, 'top-bottom', 10, 10],
  ['strathello', 14, 9, 'left-right', 36, 36],
  ['skirmish', 8, 8, 'top-bottom', 16, 16],
  ['river', 11, 10, 'top-bottom', 34, 34],
  ['siege', 12, 9, 'top-bottom', 24, 19],
])('ships %s', (name, ...expected) => {
  const variant = VARIANTS[name];
  const sizes = ['red', 'blue'].map((color) => total(fullArmy(variant, color)));
  expect([variant.width, variant.height, variant.sides, ...sizes]).toEqual(expected);
});
