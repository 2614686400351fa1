import { describe, expect, test, vi } from 'vitest';
import { MAX_CHECKS } from '../../src/link/repair.js';
import { runTrial, TRIALS } from './short-crc.js';
import { paired, rally, Station } from './station.js';

/** The line in which Red sends this, and a way to give Blue any text in its place. */
function intercepted(message = 'abc', seed = 1, options = {}) {
  const { red, blue, line } = paired({ down: true }, options, seed);
  red.say(message);
  line.runFor(1);
  const hear = (text: string) => blue.receive(Buffer.from(text, 'latin1'), line.now);
  return { sent: line.log[0].text, hear, blue };
}

const put = (text, at, chars) => text.slice(0, at) + chars + text.slice(at + 1);
const flip = (text, at, bit) => put(text, at, String.fromCharCode(text.charCodeAt(at) ^ (1 << bit)));
const drop = (text, at) => put(text, at, '');
const add = (text, at, char) => put(text, at, char + text[at]);

describe('one damaged copy', () => {
  test.each([
    ['a flipped bit', (line) => flip(line, 8, 1)],
    ['a bit flipped out of the alphabet', (line) => flip(line, 15, 6)],
    ['two such bits', (line) => flip(flip(line, 15, 6), 9, 5)],
    ['an added character', (line) => add(line, 14, 'Q')],
    ['a character lost from the header', (line) => drop(line, 3)],
    ['a lost start marker', (line) => drop(line, 1)],
    ['a lost end marker', (line) => drop(line, 17)],
    ['a flipped end marker and an added character', (line) => add(flip(line, 17, 3), 10, 'Q')],
  ])('is repaired after %s, and still counts as damaged', (_, damage) => {
    const { sent, hear, blue } = intercepted();
    expect(hear(damage(sent)).map(({ type }) => type)).toEqual(['damaged', 'message']);
    expect(blue.texts).toEqual(['abc']);
  });

  test('is only counted by a link that has not asked for repair', () => {
    const { sent, hear } = intercepted('abc', 1, { repair: undefined });
    expect(hear(flip(sent, 8, 1))).toEqual([{ type: 'damaged' }]);
  });

  test('is not made of talk that happens to hold a marker', () => {
    expect(intercepted().hear('<dave> YOU AND CAROL & ME\r\nIT IS $5 OR MORE, I THINK\r\n')).toEqual([]);
  });
});

test.each([
  ['a move', 'abc'],
  ['a full packet', 'x'.repeat(27)],
])('two copies of %s, each beyond repair, give one good packet', (_, message) => {
  const { sent, hear, blue } = intercepted(message);
  hear(drop(drop(sent, 14), 5));
  expect(blue.texts).toEqual([]);
  hear(put(drop(sent, 11), 8, '!'));
  expect(blue.texts).toEqual([message]);
});

test.each([
  [{ damage: 0.01 }, 0.86],
  [{ damage: 0.05, loss: 0.1 }, 0.5],
  [{ damage: 0.1 }, 0.35],
])('with %j, moves keep %f of their pace in simulated time', (noise, share) => {
  const [clean, noisy] = [{}, noise].map((each) => rally(paired({ baud: 2400, ...each }), 400));
  expect(clean / noisy).toBeGreaterThan(share);
});

describe('wrong acceptance', () => {
  /** Each check reads the CRC that the frame carries, which is its only little-endian number. */
  function checksOf(hear: () => void): number {
    const read = vi.spyOn(Buffer.prototype, 'readUInt32LE');
    hear();
    const checks = read.mock.calls.length;
    read.mockRestore();
    return checks;
  }

  test('is at most 1 in 10^8 with this many checks', () => {
    expect(MAX_CHECKS / 2 ** 32).toBeLessThanOrEqual(1e-8);
  });

  test('no frame gets more checks, even while other sessions are on offer', () => {
    const { hear, blue } = intercepted();
    const foreign = drop(intercepted('abc', 2).sent, 12);
    const alone = checksOf(() => hear(foreign));
    for (let count = 0; count < 6; count++) {
      const restarted = new Station('red');
      restarted.link.setGame('game', true);
      hear(String(restarted.tick(0)[0].bytes));
    }
    for (const checks of [alone, checksOf(() => hear(foreign))]) {
      expect(checks).toBeGreaterThan(MAX_CHECKS / 2);
      expect(checks).toBeLessThanOrEqual(MAX_CHECKS);
    }
    expect(blue.messages).toEqual([]);
  });

  test("a flood of another game's packets stops the guessing, and one of ours starts it again", () => {
    const { sent, hear } = intercepted();
    const foreign = intercepted('abc', 2).sent;
    hear(foreign.repeat(100));
    expect(checksOf(() => hear(foreign))).toBeLessThan(5);
    hear(sent);
    expect(checksOf(() => hear(foreign))).toBeGreaterThan(20);
  });

  test.each(Object.entries(TRIALS))('with a CRC of 8 bits is as the checks predict: %s', (_, trial) => {
    const { wrong, predicted, bound, mostChecks } = runTrial(trial, 8, 1500);
    expect(mostChecks).toBe(MAX_CHECKS);
    expect(predicted).toBeGreaterThan(50);
    expect(Math.abs(wrong - predicted)).toBeLessThan(3 * Math.sqrt(predicted));
    expect(wrong).toBeLessThan(bound);
  });
});
