import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { orFail } from '../../src/base/failure.js';
import { parseRecord } from '../../src/game-log/record.js';
import { replayRecord } from '../../src/game-log/restore.js';
import { stratego } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { withFrames } from '../formats/replay-of.js';
import { Contestant, Duel, pausedAt, rulesetOf } from '../support/duel.js';

/** Written by the first release. Every later one must open it. */
const TEXT = readFileSync(new URL('../fixtures/records/version-1.game', import.meta.url), 'utf8');

function replay(text: string, overrides = {}) {
  const record = parseRecord(text);
  const replayed = record.ok ? replayRecord([stratego], record.value, overrides) : record;
  return replayed.ok ? { ...replayed, value: withFrames(replayed.value) } : replayed;
}

const hidden = ({ pieces }) => pieces.filter((piece) => piece && !('kind' in piece)).length;

describe('a record', () => {
  it('of version 1 gives its game, with every rank once the opponent has revealed', () => {
    const ending = { winner: 'red', reason: 'concede' };
    expect(parseRecord(TEXT).value).toMatchObject({
      color: 'red',
      dialect: 'modern',
      settled: { plies: 15, ending },
    });
    const { frames, ...rest } = replay(TEXT).value;
    expect(rest).toMatchObject({ plies: 15, illegal: undefined, ending });
    expect(frames.map(({ plies }) => plies)).toEqual([...Array(16).keys()]);
    expect(frames.map(hidden)).toEqual(frames.map(() => 0));
    expect(hidden(replay(TEXT.replace(/proof.*/s, '')).value.frames[0])).toBe(10);
  });

  it.each(['classic', 'strathello'])('of a whole %s game replays to its ending on both seats', (variant) => {
    const duel = new Duel({ both: { ruleset: rulesetOf(variant, PRESETS.tournament), maxPlies: 300 } });
    duel.finish();
    for (const { lines, state } of duel.seats) {
      expect(replay(lines.join('\n')).value).toMatchObject({ plies: state.view.plies, ending: state.ending });
    }
  });

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR alone', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['half a million blank lines', (text) => text.replace('\n', '\n'.repeat(500_000))],
    ['blank lines and spaces', (text) => `\n${text.replaceAll('\n', ' \t\n\n  ')}`],
    ['capitals', (text) => text.replace(/^(?!variant).*/gm, (line) => line.toUpperCase())],
    ['no final newline', (text) => text.trimEnd()],
  ])('reads the same with %s', (_, change) => {
    expect(replay(change(TEXT))).toEqual(replay(TEXT));
    expect(parseRecord(change(TEXT)).value.settled).toBeDefined();
  });

  it('cut at any byte loses only its last line', () => {
    const entries = (text: string) => parseRecord(text).value?.lines;
    for (let length = 0; length < TEXT.length; length++) {
      const torn = TEXT.slice(0, length);
      const whole = torn.endsWith(';') ? torn : torn.slice(0, torn.lastIndexOf('\n') + 1);
      expect(entries(torn)).toEqual(entries(whole));
    }
    expect(entries(`${TEXT}step e4-e\0\0\0`)).toEqual(entries(TEXT));
  });

  it('names its first illegal ply, also under other rules', () => {
    const { illegal, plies, frames } = replay(TEXT.replace('f7-f6', 'f7-d5')).value;
    expect([illegal.ply, plies, frames.length]).toEqual([4, 15, 4]);
    const duel = pausedAt(80, { both: { ruleset: rulesetOf('classic', PRESETS.tournament) } });
    expect(replay(duel.red.lines.join('\n'), PRESETS[1994]).value.illegal).toBeDefined();
  });

  it.each([
    ['record 1', 'record 4', /newer Serial Stratego/, 1],
    ['seat red;', 'seat red', /damaged/, 3],
    ['seat red', 'seat green', /not understood/, 3],
    ['game stratego', 'game chess', /"chess"/, 2],
    ['a1=7', 'a1=1', /missing 1 Flag/, 30],
    ['step e4-e5', 'step e4-z9', /not understood/, 33],
    ['e7=5', 'e7=4', /committed to/, 55],
  ])('with %j changed to %j is refused with the cause', (from, to, reason, line) => {
    const result = replay(TEXT.replace(from, to));
    expect([result.reason, result.line]).toEqual([expect.stringMatching(reason), line]);
  });

  it('that cannot be played on is refused by the match', () => {
    const lines = TEXT.replace('f7-f6', 'f7-d5').split('\n');
    expect(() => new Contestant('red', 1, { lines })).toThrow(/line 37/);
    expect(() => orFail(parseRecord('1. e4 e5'), 'notes.txt')).toThrow('not a Serial Stratego game record');
  });

  it('never throws, however it is mangled', () => {
    const mangled = (at: number, cut: number, text: string) =>
      TEXT.slice(0, at) + text + TEXT.slice(at + cut);
    const property = fc.property(fc.nat(TEXT.length), fc.nat(60), fc.string(), (at, cut, text) => {
      expect(replay(mangled(at, cut, text)).ok).toBeTypeOf('boolean');
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

it('says that a record was edited, rather than blame the opponent', () => {
  expect(replay(TEXT.replace('a second Bomb', 'a 2nd Bomb')).reason).toMatch(/^The record has been changed/);
});
