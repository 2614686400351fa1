import { expect, it } from 'vitest';
import { parsed, replayOf } from './replay-of.js';

const OPENING = `alice RED SETUP
FBBBBBB888
8877776666
5555444332
9199s99999
bob BLUE SETUP
92999F9999
1334445555
6666777788
888sBBBBBB
1 RED: 0 3 DOWN 3 BOTHDIE 9 9
1 BLU: 1 6 UP OK
2 RED: 1 3 DOWN OK
2 BLU: 1 5 UP 1 DIES 2 1
`;
const LOG = `${OPENING}3 RED: 5 3 DOWN 3 VICTORY_FLAG
Game ends on RED's turn - REASON: Captured the flag
alice RED VICTORY 3 146 137
`;

it('replays a log with every rank shown, Red at the bottom', () => {
  const { frames, game: _, grid: __, ...replay } = replayOf(LOG);
  expect(replay).toEqual({
    title: 'alice vs bob (UCC log)',
    unfinishedAgainstPerson: false,
    plies: 5,
    illegal: undefined,
    ending: { winner: 'red', reason: 'flag' },
  });
  expect(frames).toHaveLength(6);
  expect([frames[0].pieces[9].kind, frames[0].pieces[64].kind]).toEqual([11, 11]);
});

it.each([
  ['CRLF', LOG.replaceAll('\n', '\r\n')],
  ['stray spaces', LOG.replace('1 6 UP', ' 1  6 UP  ')],
  ["a player's stray CR", LOG.replace('UP OK', 'UP\r OK').replace('1 DIES', '1\n DIES')],
  ['no closing lines', LOG.slice(0, LOG.indexOf('Game ends'))],
])('reads a log with %s', (_, text) => {
  expect(replayOf(text)).toEqual(replayOf(LOG));
});

it.each([
  [
    'DIES 2 1',
    'KILLS 2 1',
    4,
    'the General takes the Marshal, but by the rules the General loses to the Marshal',
  ],
  ['DIES 2 1', 'DIES 3 1', 4, 'the Colonel loses to'],
  ['DIES 2 1', 'OK', 4, 'nothing is struck'],
  ['1 6 UP OK', '1 6 UP 2 OK', 2, 'The General moves one square at a time.'],
  ['1 6 UP OK', '1 9 DOWN OK', 2, 'The move leaves the board.'],
  ['1 BLU: 1 6 UP OK\n', '', 2, "It is Blue's turn."],
  ['alice RED VICTORY', 'bob BLUE VICTORY', 5, 'Blue wins, but by the rules Red wins'],
  ['5 3 DOWN 3 VICTORY_FLAG', '5 3 DOWN OK', 5, 'Red wins, but by the rules the game goes on'],
])('finds the ply when %j becomes %j', (good, bad, ply, reason) => {
  expect(replayOf(LOG.replace(good, bad)).illegal).toEqual({ ply, reason: expect.stringContaining(reason) });
});

it('does not believe in a win by attrition while the loser can move', () => {
  const log = `${OPENING}Game ends on RED's turn - REASON: Destroyed all mobile enemy pieces\nalice RED VICTORY 3 1 0`;
  expect(replayOf(log)).toMatchObject({ illegal: { ply: 4 }, ending: undefined });
});

it('plays by the rules that the user names', () => {
  expect(replayOf(LOG, { 'scout-strike': false })).toMatchObject({ plies: 5, illegal: { ply: 1 } });
});

it.each([
  ['3 RED: SURRENDER OK', 'This player has surrendered!', 'SURRENDER', 'blue', 'concede'],
  ['3 RED: NO_MOVE', 'Unintelligable response', 'ILLEGAL', 'blue', 'concede'],
  ['3 RED: ', 'Response timeout after 2.000000 seconds.', 'ILLEGAL', 'blue', 'time'],
  ['', 'Game declared a draw after 3 turns', 'DRAW_DEFAULT', null, 'draw'],
])('takes the ending after %j', (turn, cause, result, winner, reason) => {
  const log = `${OPENING}${turn}\nGame ends on RED's turn - REASON: ${cause}\nalice RED ${result} 3 146 137\n`;
  expect(replayOf(log)).toMatchObject({ plies: 4, illegal: undefined, ending: { winner, reason } });
});

it('gives both the illegal move and the forfeit', () => {
  expect(replayOf(`${OPENING}3 RED: 2 3 DOWN ILLEGAL\nalice RED ILLEGAL 3 146 137`)).toMatchObject({
    illegal: { ply: 5, reason: 'No piece can enter a lake.' },
    ending: { winner: 'blue' },
  });
});

it('reads a log that was cut off as far as it goes', () => {
  expect(replayOf(`${OPENING}3 RED: 5 3 DO`)).toMatchObject({
    plies: 4,
    illegal: undefined,
    ending: undefined,
  });
});

it.each([
  ['8877776666', '887777666', 3, /no row of 10 pieces/],
  ['FBBBBBB888', 'INVALID!', 2, /no game was played/],
  ['bob BLUE SETUP', '', undefined, /"BLUE SETUP" is missing/],
  ['1 6 UP OK', '1 6 SIDEWAYS OK', 12, /is no move/],
  ['FBBBBBB888', 'FBBBBBBB88', undefined, /Red's set-up is wrong.*1 Bomb too many/],
  ['1 BLU', `${'1 BLU: 1 6 UP OK\n'.repeat(20_000)}1 BLU`, undefined, /10000 moves/],
])('%#: refuses a log with a bad %j', (good, bad, line, reason) => {
  const result = parsed(LOG.replace(good, bad));
  expect(result.reason).toMatch(reason);
  expect(result.line).toBe(line);
});

it.each(['', 'hello', '<html></html>', 'stratego record 1'])('takes %j for no foreign record', (text) => {
  expect(parsed(text)).toBeUndefined();
});
